//! Counts what a line wins, and finds the capture that wins it.

use riverrook_engine::{EngineGame, exchange};
use riverrook_rules::{Move, Role};

use super::board::worth;
use super::claim::Fact;
use super::variation::Variation;

/// The least that counts as winning something.
pub(super) const PAWN: i32 = 100;
/// Further on, a line is too uncertain to count on and too long to follow.
pub(super) const HORIZON: usize = 12;

/// The material along a line.
#[derive(Debug)]
pub(super) struct Ledger<'a, G> {
    line: &'a Variation<G>,
    /// Whether the move that led to the line is counted too.
    with_move: bool,
}

/// Material that the attacker wins and keeps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Win {
    /// The ply of the capture that does it, if there is one such.
    pub capture: Option<usize>,
    /// The ply at which the dust has settled.
    pub settled: usize,
    pub amount: i32,
}

impl<'a, G: EngineGame> Ledger<'a, G> {
    pub fn new(line: &'a Variation<G>, with_move: bool) -> Self {
        Self { line, with_move }
    }

    /// The attacker's gain when the line has gone as far as it can be trusted.
    pub fn final_balance(&self) -> i32 {
        self.balance(self.quiet_plies(0).last().unwrap_or(0))
    }

    pub fn win(&self) -> Option<Win> {
        let total = self.final_balance();
        let mut exchanges = Vec::from_iter(self.exchanges().filter(|&(_, net)| net >= PAWN));
        // The first that accounts for half of the gain, and failing that the greatest.
        exchanges.sort_by_key(|&(ply, net)| if 2 * net >= total { (0, ply) } else { (total - net, ply) });
        let captures = exchanges.into_iter().map(|(ply, _)| Some(ply)).chain([None]);
        captures.filter(|_| total >= PAWN).find_map(|capture| {
            let lasts = |&ply: &usize| {
                let least = PAWN.max(self.balance(ply) - PAWN);
                2 * self.balance(ply) >= total && self.quiet_plies(ply).all(|later| self.balance(later) >= least)
            };
            let settled = self.quiet_plies(capture.map_or(1, |ply| ply + 1)).find(lasts)?;
            // A piece is not won if its like is lost on another square.
            let victim = capture.and_then(|ply| self.line.positions[ply].captured(self.line.moves[ply]));
            let [won, _] = self.spoils(settled);
            let is_paid_for = |victim| won.iter().all(|&role| worth::<G>(victim) - worth::<G>(role) >= PAWN);
            if victim.is_some_and(is_paid_for) {
                return None;
            }
            Some(Win { capture, settled, amount: self.balance(settled) })
        })
    }

    pub fn tally(&self, until: usize) -> Fact {
        let [won, given] = self.spoils(until);
        Fact::Material { won, given, with_move: self.with_move }
    }

    /// What the attacker has taken by a ply and what it has lost, less like for like, the dearest first.
    pub fn spoils(&self, until: usize) -> [Vec<Role>; 2] {
        let Variation { positions, moves, .. } = self.line;
        let taken = |first| (first..until).step_by(2).filter_map(|ply| positions[ply].captured(moves[ply]));
        let paid = self.counted_move().and_then(|(position, mv)| position.captured(*mv));
        let (mut won, mut given): (Vec<Role>, Vec<Role>) = (taken(0).collect(), taken(1).chain(paid).collect());
        won.retain(|role| given.iter().position(|other| other == role).map(|like| given.remove(like)).is_none());
        [won, given].map(|mut roles| {
            roles.sort_by_key(|&role| (-worth::<G>(role), role));
            roles
        })
    }

    fn counted_move(&self) -> Option<&(G, Move)> {
        self.line.previous.as_ref().filter(|_| self.with_move)
    }

    fn balance(&self, ply: usize) -> i32 {
        let paid = self.counted_move().map_or(0, |(position, mv)| exchange::gain(position, *mv));
        (0..ply).map(|ply| self.line.gain(ply)).sum::<i32>() - paid
    }

    /// The plies at which no capture is under way.
    fn quiet_plies(&self, first: usize) -> impl Iterator<Item = usize> {
        let Variation { positions, moves, .. } = self.line;
        let is_calm = |ply: usize| match (&positions[ply], moves.get(ply)) {
            (position, Some(&mv)) => !position.is_noisy(mv),
            (position, None) => !position.legal_moves().into_iter().any(|mv| exchange::at_least(position, mv, 1)),
        };
        (first..=moves.len().min(HORIZON))
            .filter(move |&ply| is_calm(ply) && (!positions[ply].in_check() || ply < moves.len() && is_calm(ply + 1)))
    }

    /// Each run of captures on one square: the ply of the attacker's first, and what the run nets.
    fn exchanges(&self) -> impl Iterator<Item = (usize, i32)> {
        let line = self.line;
        let plies = Vec::from_iter(0..line.moves.len().min(HORIZON));
        let runs = plies.chunk_by(|&one, &next| line.capture_square(one) == line.capture_square(next));
        let exchanges = runs.filter_map(|run| {
            let square = line.capture_square(run[0])?;
            let paid = if run[0] == 0 && line.previous_capture() == Some(square) { self.balance(0) } else { 0 };
            let net = run.iter().map(|&ply| line.gain(ply)).sum::<i32>() + paid;
            Some((*run.iter().find(|ply| ply.is_multiple_of(2))?, net))
        });
        Vec::from_iter(exchanges).into_iter()
    }
}
