//! From the recorder's visits to nodes and steps.

use riverrook_engine::WhiteScore;
use riverrook_rules::{self as rules, Color, Notation};

use super::recorder::Visit;
use super::{Bound, MoveLabel, Note, Reason, Recorder, Step, Tree, TreeNode};
use crate::position::Position;
use crate::value::{Line, Value, Window};
use crate::{Algorithm, Run};

impl Tree {
    pub(crate) fn new(
        recorder: Recorder,
        root: &impl Position,
        algorithm: Algorithm,
        notation: Notation,
        run: Run,
        finished: bool,
    ) -> Self {
        let mut replay = Replay { prunes: algorithm.prunes(), notation, nodes: Vec::new(), steps: Vec::new() };
        for visit in &recorder.roots {
            replay.visit(visit, root, None);
        }
        let (Replay { nodes, steps, .. }, shown_plies) = (replay, recorder.last_ply.map(|ply| ply as u32));
        Self { run, finished, max_nodes: recorder.max_nodes, shown_plies, nodes, steps }
    }
}

struct Replay {
    prunes: bool,
    notation: Notation,
    nodes: Vec<TreeNode>,
    steps: Vec<Step>,
}

/// A node in the middle of its search, from its mover's side.
struct State {
    id: usize,
    best: Value,
    window: Window,
}

impl Replay {
    /// Adds a node and all below it, and returns its id.
    fn visit(&mut self, visit: &Visit, position: &impl Position, from: Option<(usize, MoveLabel)>) -> usize {
        let (id, turn, (parent, label)) = (self.nodes.len(), position.turn(), from.unzip());
        let arrival = arrival(visit, position, parent.is_none());
        let is_open = matches!(arrival, Reason::Start | Reason::Enter);
        let skipped = visit.skipped.iter().flatten().filter(|_| is_open);
        let (r#move, text) = label.map(|label| (label.r#move, label.text)).unzip();
        self.nodes.push(TreeNode {
            parent,
            r#move,
            text,
            fen: position.fen(),
            turn,
            ply: parent.map_or(0, |parent| self.nodes[parent].ply + 1),
            depth: visit.depth,
            value: visit.value.and_then(|value| for_white(value, turn)),
            bound: bound(visit, arrival, turn),
            best: None,
            nodes: visit.counts.nodes,
            leaves: visit.counts.leaves,
            skipped: skipped.map(|&mv| position.label(mv, self.notation)).collect(),
        });
        let state =
            State { id, best: visit.value.filter(|_| !is_open).unwrap_or(Line::WORST.value), window: visit.window };
        self.step(arrival, &state, None);
        if is_open {
            self.children(visit, position, state);
        }
        id
    }

    fn children(&mut self, visit: &Visit, position: &impl Position, mut state: State) {
        if let Some(Note::StandPat(value)) = visit.note {
            self.raise(&mut state, value);
            self.step(Reason::StandPat, &state, None);
        }
        let mut last = None;
        for child in &visit.children {
            debug_assert_eq!(child.window, state.window.flipped(), "the replay has left the search");
            let label = position.label(child.mv, self.notation);
            last = Some(self.visit(child, &position.after(child.mv), Some((state.id, label))));
            let Some(value) = child.value.map(|value| -value) else { return };
            let reason = match state.best {
                best if best == Line::WORST.value => Reason::First,
                best if value > best => Reason::Better,
                _ => Reason::NoBetter,
            };
            if reason != Reason::NoBetter {
                self.nodes[state.id].best = last;
                self.raise(&mut state, value);
            }
            self.step(reason, &state, last);
        }
        debug_assert!(visit.value.is_none_or(|value| value == state.best), "the replay has left the search");
        match (visit.value, &visit.skipped) {
            (None, _) => {}
            (_, Some(_)) => self.step(Reason::CutOff, &state, last),
            (_, None) => self.step(Reason::Done, &state, self.nodes[state.id].best),
        }
    }

    fn raise(&self, state: &mut State, best: Value) {
        state.best = best;
        if self.prunes {
            state.window.alpha = state.window.alpha.max(best);
        }
    }

    fn step(&mut self, reason: Reason, state: &State, child: Option<usize>) {
        let turn = self.nodes[state.id].turn;
        let [own, others] = [state.window.alpha, state.window.beta].map(|bound| for_white(bound, turn));
        let (alpha, beta) = turn.pick((own, others), (others, own));
        self.steps.push(Step { reason, node: state.id, child, value: for_white(state.best, turn), alpha, beta });
    }
}

/// What the search made of a node on coming to it.
fn arrival(visit: &Visit, position: &impl Position, is_root: bool) -> Reason {
    if visit.value.is_none() || !visit.children.is_empty() {
        return if is_root { Reason::Start } else { Reason::Enter };
    } else if visit.counts.nodes > 1 {
        return Reason::Folded;
    }
    match (position.ending(), visit.note) {
        (Some(outcome), _) if outcome.reason == rules::Reason::Checkmate => Reason::Checkmate,
        (Some(_), _) => Reason::Stalemate,
        (None, Some(Note::FromTable)) => Reason::Table,
        (None, Some(Note::StandPat(value))) if value >= visit.window.beta => Reason::StandPatCutOff,
        (None, _) => Reason::Evaluate,
    }
}

fn bound(visit: &Visit, arrival: Reason, turn: Color) -> Bound {
    match visit.value {
        _ if matches!(arrival, Reason::Evaluate | Reason::Checkmate | Reason::Stalemate) => Bound::Exact,
        Some(value) if value >= visit.window.beta => turn.pick(Bound::Lower, Bound::Upper),
        Some(value) if value <= visit.window.alpha => turn.pick(Bound::Upper, Bound::Lower),
        _ => Bound::Exact,
    }
}

fn for_white(value: Value, turn: Color) -> Option<WhiteScore> {
    value.score().map(|score| score.for_white(turn))
}
