//! Says what a move allowed and what it missed.
//!
//! The engine's lines say what happens: a mate, a draw, or material that changes hands and stays there. Only then is
//! the board asked how, so a fork is named only if the line goes on to take one of the forked pieces. Where the lines
//! win nothing, `strategy` looks for a feature of the position that sets them apart.

mod board;
mod claim;
mod defence;
mod features;
mod forcing;
mod material;
mod rulings;
mod scales;
mod story;
mod strategy;
mod tactics;
#[cfg(test)]
mod tests;
mod trades;
mod variation;

use riverrook_engine::{EngineGame, exchange};
use riverrook_rules::{Bitboard, Game, History, Move, Role, Square};
use serde::Serialize;

use crate::analyst::Finding;
use crate::formulas::{limited_cp, win_percent};
use crate::review::Step;
use board::Board;
pub use claim::Claim;
pub(crate) use claim::{Branch, Fact, OnFile, Spot};
pub(crate) use features::Kind;
use material::{HORIZON, Ledger, PAWN, Win};
pub(crate) use story::Story;
use strategy::Contrast;
pub(crate) use trades::Upshot;
use variation::Variation;

/// The plies of a line that are shown, unless its claims need more.
const SHOWN_PLIES: usize = 6;

/// An arrow, or without `to` a ring.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct Mark {
    pub from: String,
    pub to: Option<String>,
}

impl Mark {
    fn new<G: Game>(from: Square, to: Option<Square>) -> Self {
        Self { from: from.name::<G>(), to: to.map(Square::name::<G>) }
    }
}

/// A line, and what there is to say of it.
#[derive(Debug)]
pub(crate) struct Account<G> {
    pub branch: Branch,
    pub line: Variation<G>,
    pub story: Option<Story>,
}

/// What kind of move begins a line, for when it wins nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    LeaveCheck,
    StopMate,
    SavePiece,
    Exchange,
    Check,
    /// It gains or mends a feature.
    Plan(Kind),
    Quiet,
}

#[derive(Debug)]
pub(crate) struct Explanation<G> {
    pub refutation: Account<G>,
    pub best: Account<G>,
    /// What the move missed matters more than what it allowed.
    pub leads_with_miss: bool,
    /// The mover's Win% before and after, where the stories do not account for the fall.
    pub fall: Option<(f64, f64)>,
}

impl<G: EngineGame> Account<G> {
    /// What the best line achieves, with no other to compare it to.
    pub fn of_best(history: &History<G>, finding: &Finding) -> Self {
        let line = Variation::new(history.clone(), finding);
        // A pawn that falls later may be the opponent's gambit, which no hint can promise.
        let is_at_hand = |win: &Win| win.capture == Some(0) || win.amount > PAWN && win.capture <= Some(4);
        let won = || missed_win(&line, Ledger::new(&line, false).win().filter(is_at_hand)?);
        let story =
            Story::mate(&line).or_else(won).or_else(|| Story::in_between(&line, 0)).or_else(|| Story::pressure(&line));
        Self { branch: Branch::BestLine, line, story }
    }

    pub fn need(&self) -> Need {
        let (before, mv, after) = (&self.line.positions[0], self.line.moves[0], &self.line.positions[1]);
        let Some(if_passed) = before.pass() else { return Need::LeaveCheck };
        let pieces = before.by_color(before.turn()) & !before.by_role(Role::Pawn) & !before.by_role(Role::King);
        let is_saved = |square| !after.can_win_piece(if square == mv.from() { mv.to() } else { square }, 0);
        if before.mate_threat().is_some() {
            Need::StopMate
        } else if pieces.squares().any(|square| if_passed.can_win_piece(square, PAWN - 1) && is_saved(square)) {
            Need::SavePiece
        } else if before.captured(mv).is_some() {
            Need::Exchange
        } else if after.in_check() {
            Need::Check
        } else {
            strategy::aim(&self.line).map_or(Need::Quiet, Need::Plan)
        }
    }

    pub fn shown(&self) -> &[Move] {
        let last_ply = |(ply, fact): &(usize, Fact)| match fact {
            Fact::Fork { target, .. } => self.line.falls_at(target.at, *ply).unwrap_or(*ply),
            _ => *ply,
        };
        let needed = self.facts().map(last_ply).max().map_or(0, |ply| ply + 1);
        &self.line.moves[..needed.max(SHOWN_PLIES).min(self.line.moves.len())]
    }

    /// The mate that is threatened at a ply, and the position in which it would be played.
    pub fn mate_threat(&self, ply: usize) -> Option<(G, Move)> {
        self.line.positions[ply].pass().zip(self.line.positions[ply].mate_threat())
    }

    fn facts(&self) -> impl Iterator<Item = &(usize, Fact)> {
        self.story.iter().flat_map(|story| &story.facts)
    }
}

impl<G: EngineGame> Explanation<G> {
    /// Explains a step that starts from the last position of `history`.
    pub fn new(history: &History<G>, step: &Step) -> Self {
        let mut played = history.clone();
        played.push(step.mv).expect("the move was played");
        let (best, refutation) = (Variation::new(history.clone(), &step.before), Variation::new(played, &step.after));
        let scores = [step.before.score, step.after.score_for_mover()];
        let drop = limited_cp(scores[0]) - limited_cp(scores[1]);
        let (lost, forgone) = material_at_stake(&refutation, &best, step.mv, drop);

        let (mated, mating) = (Story::mate(&refutation), Story::mate(&best));
        let (drawn, drawing) = (rulings::ruling(&refutation, &best), rulings::ruling(&best, &refutation));
        let amount = |win: Option<Win>| win.map_or(0, |win| win.amount);
        let is_decided = mated.is_some() || mating.is_some() || drawn.is_some();
        let mut leads_with_miss =
            mated.is_none() && drawn.is_none() && (mating.is_some() || amount(forgone) > amount(lost));

        // Beside a mate, or a much greater sum, small change is not worth a sentence. A piece taken at once is.
        let greatest = amount(lost).max(amount(forgone)).max(if is_decided { 4 * PAWN } else { 0 });
        let is_worth_telling = |win: &Win| 2 * win.amount > greatest;
        // Where the point of the best move is to start the count again, what its line wins later is beside that point.
        let restarts = drawn.as_ref().is_some_and(|drawn| rulings::restart(&best, drawn).is_some());
        let is_the_point = |win: &Win| mated.is_none() && (!restarts || win.capture == Some(0));
        let forgone_story = forgone.filter(|win| is_the_point(win) && is_worth_telling(win));
        let missed = mating.or_else(|| missed_win(&best, forgone_story?));
        let lost_story = lost.filter(|win| is_worth_telling(win) || win.capture == Some(0) && win.amount > PAWN);
        let allowed = mated.or(drawn).or_else(|| allowed_win(&refutation, &best, lost_story?));
        let missed = missed.or_else(|| allowed.as_ref().map_or(drawing, |allowed| rulings::restart(&best, allowed)));

        let is_slight = |win: Win| win.amount <= PAWN && win.capture != Some(0);
        // Two stories at full length are more than anyone reads.
        let mut stories = match (allowed, missed) {
            // Beside a loss with a cause, a gain without one, or a pawn some moves away, is a distraction.
            (Some(allowed), Some(missed))
                if allowed.has_cause() && !is_decided && (!missed.has_cause() || forgone.is_some_and(is_slight)) =>
            {
                leads_with_miss = false;
                [Some(allowed), None]
            }
            (Some(allowed), Some(missed)) => [Some(allowed.abridged()), Some(missed.abridged())],
            one => one.into(),
        };

        let played = Variation::new(history.clone(), &step.after.preceded_by(step.mv));
        let contrasts = Contrast::both(&played, &best);
        if !stories.iter().flatten().any(Story::has_cause) {
            // Material that falls far down a line, for no cause that can be named, says less than a cause does.
            // More than a pawn that falls by the opponent's second move gives way only to a tactic in the same line.
            let falls_soon = lost_story.is_some_and(|win| win.amount > PAWN && matches!(win.capture, Some(0..=2)));
            let is_weighty = |cause: &Story| !falls_soon || !cause.facts[0].1.is_quiet();
            let [allowed, missed] = quiet_causes(&contrasts, &refutation, drop).map(|cause| cause.filter(is_weighty));
            if allowed.is_some() || missed.is_some() {
                let allowed = allowed.or(stories[0].take().filter(|_| falls_soon));
                (leads_with_miss, stories) = (allowed.is_none(), [allowed, missed]);
            }
        }
        for (story, contrast) in stories.iter_mut().zip(&contrasts) {
            let takes_at_once = |story: &&mut Story| matches!(&story.facts[0], (0, fact) if fact.is_weakness());
            if let Some(story) = story.as_mut().filter(takes_at_once)
                && let Some(sequel) = contrast.sequel(drop)
            {
                story.add_sequel(sequel);
            }
        }
        let has_reason = stories.iter().flatten().flat_map(|story| &story.facts).any(|(_, fact)| fact.is_quiet());
        let [allowed, missed] = stories;

        let is_accounted_for = is_decided || has_reason || 3 * (amount(lost) + amount(forgone)) >= drop;
        let is_told = allowed.is_some() || missed.is_some();
        Self {
            refutation: Account { branch: Branch::Refutation, line: refutation, story: allowed },
            best: Account { branch: Branch::BestLine, line: best, story: missed },
            leads_with_miss,
            fall: (!is_accounted_for || !is_told).then(|| scores.map(win_percent).into()),
        }
    }

    /// How much less material the move ends with than the best one does.
    pub fn material_cost(&self) -> i32 {
        Ledger::new(&self.best.line, false).final_balance() + Ledger::new(&self.refutation.line, true).final_balance()
    }

    /// For a refutation that begins by winning a piece.
    pub fn tell_only_the_capture(&mut self) {
        let Variation { positions, moves, .. } = &self.refutation.line;
        let story = Story { quoted: 1, ..Story::of(0, defence::weakness(&positions[0], moves[0])) };
        (self.refutation.story, self.fall) = (Some(story), None);
    }

    /// The more important first.
    pub fn accounts(&self) -> [&Account<G>; 2] {
        if self.leads_with_miss { [&self.best, &self.refutation] } else { [&self.refutation, &self.best] }
    }

    pub fn claims(&self) -> Vec<Claim> {
        let claims = self.accounts().map(|account| {
            account.facts().map(|(ply, fact)| Claim { line: account.branch, ply: *ply, fact: fact.clone() })
        });
        claims.into_iter().flatten().collect()
    }

    pub fn motifs(&self) -> Vec<&'static str> {
        without_repeats(self.claims().iter().map(Claim::motif))
    }

    /// The reply to the move, and those pieces of its story that already stand where it names them.
    pub fn refutation_marks(&self) -> Vec<Mark> {
        let Variation { positions, moves, .. } = &self.refutation.line;
        // Where the fault is a missed chance, the reply is beside the point.
        let matters = self.refutation.story.is_some() || self.best.story.is_none();
        let reply = moves.first().filter(|_| matters).map(|&mv| (mv.from(), positions[0].written_target(mv)));
        let rings = self.standing(&self.refutation).filter(|&square| reply.is_none_or(|(from, _)| from != square));
        let arrow = reply.map(|(from, to)| Mark::new::<G>(from, Some(to)));
        without_repeats(arrow.into_iter().chain(rings.map(|square| Mark::new::<G>(square, None))))
    }

    /// The same, and rings that show a missed chance.
    pub fn marks(&self) -> Vec<Mark> {
        let Variation { positions, moves, .. } = &self.best.line;
        let missed = self.best.story.as_ref().map(|_| positions[0].written_target(moves[0]));
        let rings = missed.into_iter().chain(self.standing(&self.best)).map(|square| Mark::new::<G>(square, None));
        without_repeats(self.refutation_marks().into_iter().chain(rings))
    }

    /// Where a story's pieces stand after the move, if that is where it names them.
    fn standing(&self, account: &Account<G>) -> impl Iterator<Item = Square> {
        let named = account.facts().flat_map(|(_, fact)| fact.pieces()).map(|(_, spot)| spot);
        let position = &self.refutation.line.positions[0];
        named.filter(|spot| position.piece_at(spot.at) == Some(spot.role.of(spot.side))).map(|spot| spot.at)
    }
}

/// Why the move is bad and why the best is good, where neither line shows how it wins anything.
fn quiet_causes<G: EngineGame>(
    contrasts: &[Contrast<G>; 2],
    refutation: &Variation<G>,
    drop: i32,
) -> [Option<Story>; 2] {
    let best = contrasts[1].line;
    let nets_a_pawn = |line: &Variation<G>| line.gain(0) + line.gain(1) >= PAWN;
    let took_back_at_once =
        best.previous_capture().is_some() && best.previous_capture() == refutation.previous_capture();
    let sharp = [
        rulings::known_ending(refutation)
            .or_else(|| Story::in_between(refutation, 0).filter(|_| nets_a_pawn(refutation))),
        rulings::known_ending(best).or_else(|| Story::in_between(best, 0).filter(|_| took_back_at_once)),
    ];
    if sharp.iter().any(Option::is_some) {
        return sharp;
    }
    let reasons = contrasts.each_ref().map(|contrast| contrast.reason(drop));
    let greatest = reasons.iter().flatten().map(|(worth, _)| *worth).max().unwrap_or(0);
    let [allowed, missed] = reasons.map(|reason| {
        reason
            .filter(
                |(worth, story)| if story.facts[0].1.is_quiet() { *worth == greatest } else { 2 * worth >= greatest },
            )
            .map(|it| it.1)
    });
    // An attack that the other line allows too does not set them apart.
    let pressure = |line: &Variation<G>, other: &Variation<G>| {
        Story::pressure(line).filter(|_| other.moves.get(1) != line.moves.first())
    };
    // Nor does a mate that both moves threaten.
    let is_same_threat = best
        .positions
        .get(1)
        .and_then(Board::mate_threat)
        .is_some_and(|mate| refutation.positions[0].mate_threat() == Some(mate));
    match [pressure(refutation, best), pressure(best, refutation).filter(|_| !is_same_threat)] {
        [None, None] => [allowed, missed],
        [first, second] => [
            allowed.filter(|it| !it.facts[0].1.is_quiet()).or(first),
            missed.filter(|it| !it.facts[0].1.is_quiet()).or(second),
        ],
    }
}

/// What the move loses and what it fails to win, where that is what sets it apart from the best move.
fn material_at_stake<G: EngineGame>(
    refutation: &Variation<G>,
    best: &Variation<G>,
    played: Move,
    drop: i32,
) -> (Option<Win>, Option<Win>) {
    let forgone = Ledger::new(best, false);
    let difference = forgone.final_balance() + Ledger::new(refutation, true).final_balance();
    // `same_piece` is where the victim stands at the start of the other line.
    let explains = |win: &Win, other: &Variation<G>, same_piece: Option<Square>| {
        let is_soon = win.capture.is_some_and(|ply| ply <= 2);
        let survives = || same_piece.is_some() && (0..HORIZON).all(|ply| other.victim(ply) != same_piece);
        let sets_apart = difference >= PAWN.max(win.amount / 2) || is_soon && win.amount > PAWN && survives();
        // A pawn that falls many moves later is not why a game is lost.
        let is_remote_pawn = win.amount <= PAWN && win.capture.is_none_or(|ply| ply >= SHOWN_PLIES - 1);
        sets_apart && (is_soon || 3 * win.amount >= drop && !is_remote_pawn)
    };
    let lost = refutation_ledger(refutation, best).win().filter(|win| {
        let victim = win.capture.and_then(|ply| refutation.victim(ply));
        explains(win, best, victim.map(|square| if square == played.to() { played.from() } else { square }))
    });
    let forgone = forgone.win().filter(|win| {
        let victim = win.capture.and_then(|ply| best.victim(ply));
        victim != Some(played.to()) && explains(win, refutation, victim)
    });
    (lost, forgone)
}

/// What a move took is set against what it loses, unless it was only taking back, or the best move takes as much.
fn refutation_ledger<'a, G: EngineGame>(refutation: &'a Variation<G>, best: &Variation<G>) -> Ledger<'a, G> {
    let took = refutation.previous_capture();
    let was_due = took.is_some() && [best.previous_capture(), best.capture_square(0)].contains(&took);
    Ledger::new(refutation, !was_due)
}

fn allowed_win<G: EngineGame>(refutation: &Variation<G>, best: &Variation<G>, win: Win) -> Option<Story> {
    let mut story = Story::material(refutation, &refutation_ledger(refutation, best), win)?;
    if let Some((target, (before, mv))) = retaken(refutation, win).zip(refutation.previous.as_ref())
        && let Some(took) = before.captured(*mv)
        && before.worth_at(mv.from()) - exchange::gain(before, *mv) >= PAWN
    {
        // That the piece is now loose goes without saying.
        story
            .facts
            .retain(|(_, fact)| matches!(fact, Fact::Material { with_move: true, .. } | Fact::CannonScreen { .. }));
        story.facts.insert(0, (0, Fact::BadExchange { target, took }));
    }
    Some(story)
}

fn missed_win<G: EngineGame>(best: &Variation<G>, win: Win) -> Option<Story> {
    match retaken(best, win) {
        Some(target) => Some(Story { quoted: 1, ..Story::of(0, Fact::Recapture { target }) }),
        None => Story::material(best, &Ledger::new(best, false), win),
    }
}

/// The piece that has just captured, if taking it at once is how the line wins.
fn retaken<G: EngineGame>(line: &Variation<G>, win: Win) -> Option<Spot> {
    let square = line.previous_capture().filter(|&square| win.capture == Some(0) && line.moves[0].to() == square)?;
    Some(Spot::new(&line.positions[0], square))
}

fn without_repeats<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut kept, item| {
        if !kept.contains(&item) {
            kept.push(item);
        }
        kept
    })
}
