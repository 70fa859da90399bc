//! Asking an outside engine for its best lines, and checking them.

use std::collections::BTreeMap;

use riverrook_engine::{Limits, Score, Signals};
use riverrook_rules::notation::coordinate;
use riverrook_rules::{Game, History, Move, Setup};
use web_time::Instant;

use super::OutsideEngine;
use super::connection::Connection;
use super::output::Info;
use super::process::excerpt;
use super::search::Request;
use crate::adviser::Opinion;
use crate::player::{Failure, Turn};
use crate::spec::Effort;

/// How many forced moves are played for an engine that answers them without searching.
const MOST_FORCED_MOVES: u32 = 16;

impl OutsideEngine {
    pub fn analyse<G: Game>(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        signals: &Signals,
        progress: &mut dyn FnMut(&Opinion),
    ) -> Result<Opinion, Failure> {
        self.analyse_within(MOST_FORCED_MOVES, history, limits, signals, progress)
    }

    fn analyse_within<G: Game>(
        &mut self,
        forced_moves: u32,
        history: &History<G>,
        limits: &Limits,
        signals: &Signals,
        progress: &mut dyn FnMut(&Opinion),
    ) -> Result<Opinion, Failure> {
        let (position, legal) = (history.position(), history.position().legal_moves());
        if legal.is_empty() {
            let is_lost = history.outcome().is_some_and(|outcome| outcome.winner.is_some());
            let score = if is_lost { Score::Mate(0) } else { Score::Cp(0) };
            return Ok(Opinion { lines: vec![(score, Vec::new())], ..Opinion::default() });
        }
        // Some engines give no move where they hold the game to be over, though its players went on.
        let answer = match history.outcome() {
            None => self.consult(history.clone(), limits, signals, progress),
            Some(_) => Err(Failure::ClaimedDraw),
        };
        let opinion = match answer {
            Err(Failure::ClaimedDraw) => self.consult(without_past(position), limits, signals, progress)?,
            answer => answer?,
        };
        match legal[..] {
            _ if !opinion.lines.is_empty() || signals.is_stopped() => Ok(opinion),
            [forced] if forced_moves > 0 => {
                let mut next = history.clone();
                next.push(forced).expect("the move is legal");
                let limits = Limits { lines: 1, root_moves: None, ..limits.clone() };
                let mut opinion = self.analyse_within(forced_moves - 1, &next, &limits, signals, &mut |_| {})?;
                for (score, moves) in &mut opinion.lines {
                    *score = for_mover(*score);
                    moves.insert(0, forced);
                }
                Ok(opinion)
            }
            _ => Err(Failure::BadAnalysis("a move without a score; if it has an opening book, turn that off".into())),
        }
    }

    fn consult<G: Game>(
        &mut self,
        history: History<G>,
        limits: &Limits,
        signals: &Signals,
        progress: &mut dyn FnMut(&Opinion),
    ) -> Result<Opinion, Failure> {
        let turn = Turn::untimed(history);
        self.effort = Effort { depth: limits.depth, nodes: limits.nodes, movetime: limits.movetime };
        let request = Request { turn: &turn, effort: self.effort, allowance: self.allowance(&turn) };
        let connection = match &mut self.connection {
            Some(connection) => connection,
            None => self.reconnect(turn.history.start())?,
        };
        let opinion = connection.analyse(request, limits, signals, progress);
        if opinion.as_ref().is_err_and(Failure::is_fault) {
            self.disconnect();
        }
        opinion
    }
}

fn without_past<G: Game>(position: &G) -> History<G> {
    History::new(G::from_setup(&Setup { quiet_plies: 0, ..position.to_setup() }).unwrap_or_else(|_| position.clone()))
}

fn for_mover(score: Score) -> Score {
    match score {
        Score::Cp(cp) => Score::Cp(-cp),
        Score::Mate(moves @ ..=0) => Score::Mate(1 - moves),
        Score::Mate(moves) => Score::Mate(-moves),
    }
}

impl Connection {
    fn analyse<G: Game>(
        &mut self,
        request: Request<'_, G>,
        limits: &Limits,
        signals: &Signals,
        progress: &mut dyn FnMut(&Opinion),
    ) -> Result<Opinion, Failure> {
        let (position, first_rank) = (request.turn.history.position(), self.dialect.first_rank);
        let allowed = limits.moves_in(position);
        let offered = |count: &usize| self.declarations.check("MultiPV", &count.to_string()).is_ok();
        let count = (1..=limits.lines.min(allowed.len())).rev().find(offered);
        if let Some(count) = count {
            self.process.send(&self.dialect.set_option("MultiPV", &count.to_string()));
        }
        let (count, restriction) = (count.unwrap_or(1), self.dialect.restriction(position, &allowed));
        let mut heard = Heard { started: Instant::now(), depth: 0, nodes: 0, lines: BTreeMap::new() };
        let answer = self.converse(request, restriction, signals, &mut |info| {
            if info.rank < count && heard.note(info, position, first_rank) && info.rank + 1 == count {
                progress(&heard.opinion());
            }
        });
        match answer {
            // A score without a line is that of the move.
            Ok(mv) => heard.lines.entry(0).and_modify(|best| best.moves.extend(best.moves.is_empty().then_some(mv))),
            Err(Failure::Resigned) => heard.lines.entry(0),
            Err(failure) => return Err(failure),
        };
        match heard.lines.values().find_map(|line| line.fault.as_ref()) {
            Some(fault) => Err(Failure::BadAnalysis(format!("{fault}, in {}", position.fen()))),
            None => Ok(heard.opinion()),
        }
    }
}

/// What an engine has said in one search.
struct Heard {
    started: Instant,
    depth: u32,
    nodes: u64,
    /// The latest of each rank.
    lines: BTreeMap<usize, HeardLine>,
}

struct HeardLine {
    score: Score,
    /// As far as they are legal.
    moves: Vec<Move>,
    fault: Option<String>,
}

impl Heard {
    /// Says whether a line has changed.
    fn note<G: Game>(&mut self, info: &Info<'_>, position: &G, first_rank: usize) -> bool {
        self.nodes = info.nodes.unwrap_or(self.nodes);
        let Some(score) = info.score else { return false };
        let line = HeardLine::read(score, &info.pv, position.clone(), first_rank);
        // A bound, or a score alone, says less than the whole line that the same move had.
        let says_less = |old: &HeardLine| {
            info.pv.is_empty() && !old.moves.is_empty() || info.is_bound && old.moves.first() == line.moves.first()
        };
        if self.lines.get(&info.rank).is_some_and(says_less) {
            return false;
        }
        self.depth = info.depth.filter(|_| info.rank == 0).unwrap_or(self.depth);
        self.lines.insert(info.rank, line);
        true
    }

    fn opinion(&self) -> Opinion {
        let mut lines: Vec<(Score, Vec<Move>)> = Vec::new();
        for HeardLine { score, moves, .. } in self.lines.values().filter(|line| !line.moves.is_empty()) {
            // A move that has risen is still at its old rank, until the engine gets to that.
            if lines.iter().all(|(_, better)| better[0] != moves[0]) {
                lines.push((*score, moves.clone()));
            }
        }
        // A search that breaks off leaves lines of two depths.
        lines.sort_by_key(|&(score, _)| match score {
            Score::Mate(moves @ 1..) => (0, moves),
            Score::Cp(cp) => (1, -cp),
            Score::Mate(moves) => (2, moves),
        });
        Opinion { depth: self.depth, nodes: self.nodes, elapsed: self.started.elapsed(), lines }
    }
}

impl HeardLine {
    fn read<G: Game>(score: Score, words: &[&str], mut position: G, first_rank: usize) -> Self {
        let fault = (score == Score::Mate(0)).then(|| "a mate in 0 where there are legal moves".to_owned());
        let mut line = Self { score, moves: Vec::new(), fault };
        // Other fields may follow the moves.
        let is_move = |word: &&&str| matches!(word.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', ..]);
        for word in words.iter().take_while(is_move) {
            let Some(mv) = coordinate::read(&position, &word.to_ascii_lowercase(), first_rank) else {
                line.fault = Some(format!("a line with the illegal move {}", excerpt(word)));
                break;
            };
            position.play_unchecked(mv);
            line.moves.push(mv);
        }
        line
    }
}
