//! When the [searches for a mate](super::proof) run beside the main one, and with how many of its nodes.

use riverrook_rules::Color;

use super::proof::{Attack, Mate, ProofSearch};
use super::{Knowledge, Search, Stopped};
use crate::tuning::tuning;
use crate::{EngineGame, Value};

/// A shorter search has no nodes to spare for long mates.
const LEAST_NODES: u64 = 5000;
/// With a larger lead than this, the game looks decided.
const DECIDED: i32 = 600;
/// With this lead, half of the nodes can go to a mate without risk to the result.
const SAFELY_WON: i32 = 1200;

/// What has been done to find a mate from the root.
pub(super) struct Mates<G> {
    /// Each search starts when it is first given nodes.
    searches: [(Color, Attack, Option<ProofSearch<G>>); 3],
    proven: Option<Mate>,
    /// One that an earlier search found, with the depth of that search. A deeper one is believed over it, since the
    /// game may have come here by another path.
    recalled: Option<(Mate, i32)>,
}

impl<G> Mates<G> {
    /// The shortest that is known after an iteration of this depth.
    pub fn shortest(&self, depth: i32) -> Option<&Mate> {
        let recalled = self.recalled.iter().filter(|(_, found_at)| depth <= *found_at).map(|(mate, _)| mate);
        self.proven.iter().chain(recalled).max_by_key(|mate| mate.value.0.abs())
    }
}

impl<G: EngineGame> Search<'_, G> {
    pub(super) fn mates(&mut self) -> Mates<G> {
        let us = self.task.history.position().turn();
        let searches = [(us, Attack::Checks, None), (us, Attack::AnyMove, None), (!us, Attack::AnyMove, None)];
        Mates { searches, proven: None, recalled: if self.takes_any_mate() { self.recall_mate() } else { None } }
    }

    /// Whether this is a plain search for the best move, which a mate from elsewhere would answer.
    fn takes_any_mate(&self) -> bool {
        let has_own_way = matches!(self.task.knowledge, Knowledge::Less(_) | Knowledge::Solved(_));
        self.is_main && self.task.limits.lines <= 1 && !self.root.is_restricted() && !has_own_way
    }

    pub(super) fn looks_decided(&self, value: Value) -> bool {
        self.nodes >= LEAST_NODES && value.0.abs() > DECIDED
    }

    /// Lets each search for a mate catch up with its allowance.
    pub(super) fn search_mates(&mut self, mates: &mut Mates<G>, value: Value) -> Result<(), Stopped> {
        if !self.takes_any_mate() || mates.proven.is_some() {
            return Ok(());
        }
        let main_nodes = self.nodes - mates.searches.iter().flat_map(|it| &it.2).map(ProofSearch::visited).sum::<u64>();
        for (attacker, attack, search) in &mut mates.searches {
            let most = self.allowance(*attacker, *attack, main_nodes, value);
            if most == 0 {
                continue;
            }
            let search = search.get_or_insert_with(|| ProofSearch::new(self.task.history, *attacker, *attack));
            while !search.is_over() && search.visited() < most {
                if self.nodes >= self.next_poll {
                    self.poll()?;
                }
                let visited = search.visited();
                search.step(self.mating_moves);
                self.nodes += search.visited() - visited;
            }
            if let Some((mate, moves)) = search.mate() {
                if !self.is_mating() {
                    *self.mating_moves = moves;
                }
                mates.proven = Some(mate);
                break;
            }
        }
        Ok(())
    }

    /// The nodes that an attack may have had, once the main search has had `nodes` and come to `value`.
    fn allowance(&self, attacker: Color, attack: Attack, nodes: u64, value: Value) -> u64 {
        let is_ours = attacker == self.task.history.position().turn();
        let lead = if is_ours { value.0 } else { -value.0 };
        let is_only_hope = is_ours && lead < -DECIDED;
        let share = nodes * tuning::<G>().quiet_proof_share as u64 / 16;
        match attack {
            // Pieces may have been given up for this mate, so it is proven again before all else.
            Attack::Checks if self.is_mating() => u64::MAX,
            _ if nodes < LEAST_NODES || value.is_decisive() => 0,
            Attack::Checks if is_only_hope => nodes,
            Attack::Checks => nodes / 16,
            Attack::AnyMove if is_ours && self.task.limits.mate.is_some() => nodes,
            Attack::AnyMove if lead > SAFELY_WON => share,
            Attack::AnyMove if is_only_hope => share / 3,
            Attack::AnyMove => 0,
        }
    }

    /// Whether the root lies on a mate that an earlier search has proven.
    fn is_mating(&self) -> bool {
        self.mating_moves.contains_key(&self.task.history.position().key())
    }
}
