//! What a report on many games needs of one review. Explanations take too long to derive for each game every time.

use std::time::Duration;

use riverrook_engine::EngineGame;
use riverrook_records::{Record, with_record};
use riverrook_rules::{Color, Game, GameKind, Role};
use serde::{Deserialize, Serialize};

use crate::review::Step;
use crate::{Judgement, Language, Report, Review};

/// The plies at the start of a game whose moves and losses are kept.
const EARLY_PLIES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

riverrook_rules::names!(Phase, "phase": Opening = "opening", Middlegame = "middlegame", Endgame = "endgame");

impl Phase {
    pub fn of<G: Game>(position: &G) -> Self {
        let is_fighter = |role| match role {
            Role::Knight | Role::Rook | Role::Queen | Role::Cannon => true,
            Role::Bishop => G::KIND == GameKind::Chess,
            Role::Pawn | Role::King | Role::Advisor => false,
        };
        match position.pieces().filter(|(piece, _)| is_fighter(piece.role())).count() {
            ..=6 => Self::Endgame,
            10.. if position.move_number() <= 10 => Self::Opening,
            _ => Self::Middlegame,
        }
    }
}

/// The time left after a move, as a share of the most that its player had in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TimeLeft {
    OverHalf,
    UnderHalf,
    UnderQuarter,
    UnderTenth,
}

riverrook_rules::names!(TimeLeft, "time left": OverHalf = "over-half", UnderHalf = "under-half",
    UnderQuarter = "under-quarter", UnderTenth = "under-tenth");

impl TimeLeft {
    fn of(left: Duration, most: Duration) -> Self {
        match left.div_duration_f64(most) {
            0.5.. => Self::OverHalf,
            0.25.. => Self::UnderHalf,
            0.1.. => Self::UnderQuarter,
            _ => Self::UnderTenth,
        }
    }
}

/// Moves are [`riverrook_rules::Move::to_bits`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Digest {
    /// By colour.
    pub sides: [SideDigest; 2],
    /// The first moves, each with the points of Win% that it lost. A game from a set-up position has none.
    pub opening: Vec<(u16, f32)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SideDigest {
    pub accuracy: Option<f64>,
    /// By [`Phase`].
    pub phases: [Moves; 3],
    /// By [`TimeLeft`].
    pub clocks: [Moves; 4],
    pub faults: Vec<Fault>,
}

/// A number of moves, and the sum of their accuracies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moves(pub u32, pub f32);

/// A move that the review explains.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    /// The number of moves before it.
    pub ply: u32,
    /// The position before it.
    pub fen: String,
    pub played: u16,
    pub best: Option<u16>,
    /// A piece that is thrown away in a decided game has none.
    pub judgement: Option<Judgement>,
    pub motifs: Vec<String>,
    pub phase: Phase,
    pub time_left: Option<TimeLeft>,
}

impl Digest {
    /// Raise it when the shape or the coach's verdicts change. Stored digests are then made again from their reviews.
    pub const VERSION: u32 = 1;
}

impl Review {
    /// Gives nothing until the review is done.
    #[doc(hidden)]
    pub fn digest(&self) -> Option<Digest> {
        let (judged, plies) = self.progress();
        if judged < plies {
            return None;
        }
        let report = self.report(Language::En, None);
        Some(with_record!(&self.record, record => digest(record, &self.survey.steps(&record.history()), &report)))
    }
}

fn digest<G: EngineGame>(record: &Record<G>, steps: &[Step], report: &Report) -> Digest {
    let game = record.history();
    let clocks = Vec::from_iter(record.main_line().map(|node| record.notes(node).clock));
    let side_digest = |side: Color| {
        let own_plies = || (0..steps.len()).filter(|&ply| game.positions()[ply].turn() == side);
        let most_time = own_plies().filter_map(|ply| clocks[ply]).max().filter(|time| !time.is_zero());
        let accuracy = side.pick(report.accuracy.white, report.accuracy.black);
        let mut digest = SideDigest { accuracy, ..SideDigest::default() };
        for ply in own_plies() {
            let (position, reviewed) = (&game.positions()[ply], &report.moves[ply]);
            let Some(accuracy) = reviewed.accuracy else { continue };
            let phase = Phase::of(position);
            let time_left = clocks[ply].zip(most_time).map(|(left, most)| TimeLeft::of(left, most));
            let count = |moves: &mut Moves| *moves = Moves(moves.0 + 1, moves.1 + accuracy as f32);
            count(&mut digest.phases[phase as usize]);
            if let Some(time_left) = time_left {
                count(&mut digest.clocks[time_left as usize]);
            }
            if reviewed.explanation.is_some() {
                digest.faults.push(Fault {
                    ply: ply as u32,
                    fen: position.explicit_fen(),
                    played: steps[ply].mv.to_bits(),
                    best: steps[ply].before.best().map(|best| best.to_bits()),
                    judgement: reviewed.judgement,
                    motifs: reviewed.motifs.iter().map(|&motif| motif.into()).collect(),
                    phase,
                    time_left,
                });
            }
        }
        digest
    };
    let has_usual_start = game.start().key() == G::start().key() && !game.start().is_chess960();
    let early = steps.iter().take(if has_usual_start { EARLY_PLIES } else { 0 });
    let opening = early.map(|step| (step.mv.to_bits(), (10.0 * step.loss().max(0.0)).round() as f32 / 10.0));
    Digest { sides: Color::ALL.map(side_digest), opening: opening.collect() }
}

#[cfg(test)]
mod tests {
    use riverrook_rules::{Chess, Xiangqi};

    use super::*;

    #[test]
    fn a_phase_goes_by_the_pieces_that_fight() {
        let chess = |fen| Phase::of(&Chess::from_fen(fen).unwrap());
        assert_eq!(chess("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 10"), Phase::Opening);
        assert_eq!(chess("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 11"), Phase::Middlegame);
        assert_eq!(chess("r1b1kb2/pppppppp/8/8/8/8/PPPPPPPP/R1B1KB1R w - - 0 1"), Phase::Middlegame);
        assert_eq!(chess("r1b1kb2/pppppppp/8/8/8/8/PPPPPPPP/R1B1KB2 w - - 0 1"), Phase::Endgame);
        assert_eq!(Phase::of(&Xiangqi::start()), Phase::Opening);
        let with_all_guards = Xiangqi::from_fen("rnbakab2/9/1c7/4p4/9/9/4P4/1C7/9/RNBAKAB2 w - - 0 30").unwrap();
        assert_eq!(Phase::of(&with_all_guards), Phase::Endgame);
    }
}
