//! The line being searched: its positions, what the search notes about each, and the rules that depend on the path.

use arrayvec::ArrayVec;
use riverrook_rules::{History, Move, Placed, Role, zobrist};

use super::history::Slot;
use crate::network::{Accumulators, Kernel};
use crate::value::MAX_PLY;
use crate::{EngineGame, Network, Value};

/// What the search notes about one ply.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    /// The corrected static evaluation; `None` in check.
    pub evaluation: Option<Value>,
    /// A quiet move that caused a cutoff in a sibling.
    pub killer: Move,
    /// The cutoffs at this ply since the grandparent was entered.
    pub cutoffs: u32,
    /// The plies by which the move into this node was reduced.
    pub reduction: i32,
    /// The piece and target of the move into this node.
    pub arrival: Slot,
    pub arrived_quietly: bool,
    /// Keys of parts of the position: the pawns, White's other pieces, Black's other pieces.
    pub part_keys: [u64; 3],
    /// How far back a repetition could lie.
    reversible_plies: usize,
}

impl Frame {
    #[inline]
    fn toggle(&mut self, placed: Placed) {
        let part = if placed.0.role() == Role::Pawn { 0 } else { 1 + placed.0.color().index() };
        self.part_keys[part] ^= zobrist::placed(placed);
    }
}

/// Blank frames around the real ones, so that looking a few plies up or down needs no test.
const MARGIN: usize = 4;

pub(super) struct Path<G> {
    /// The end of the game so far, as far back as a repetition could reach, and then the line.
    positions: Vec<G>,
    /// The positions' keys again, close together for scanning.
    keys: Vec<u64>,
    moves: Vec<Move>,
    /// The root's index in `positions`.
    root: usize,
    ply: usize,
    frames: Box<[Frame; MAX_PLY + 2 * MARGIN]>,
    /// The best line found below each ply.
    variations: Vec<ArrayVec<Move, MAX_PLY>>,
    accumulators: Accumulators,
}

impl<G: EngineGame> Path<G> {
    pub fn new() -> Self {
        Self {
            positions: Vec::new(),
            keys: Vec::new(),
            moves: Vec::new(),
            root: 0,
            ply: 0,
            frames: Box::new([Frame::default(); _]),
            variations: vec![ArrayVec::new(); MAX_PLY + 2],
            accumulators: Accumulators::default(),
        }
    }

    pub fn reset(&mut self, history: &History<G>, network: &Network<G>) {
        (self.root, self.ply) = (history.reversible_plies().min(G::MOVE_LIMIT.into()), 0);
        let first = history.moves().len() - self.root;
        history.positions()[first..].clone_into(&mut self.positions);
        history.moves()[first..].clone_into(&mut self.moves);
        self.keys.clear();
        self.keys.extend(self.positions.iter().map(G::key));
        self.accumulators.reset(network, history.position(), MAX_PLY);

        self.frames.fill(Frame::default());
        let root = &mut self.frames[MARGIN];
        root.reversible_plies = self.root;
        history.position().pieces().for_each(|placed| root.toggle(placed));
    }

    #[inline]
    pub fn ply(&self) -> usize {
        self.ply
    }

    #[inline]
    pub fn position(&self) -> &G {
        &self.positions[self.root + self.ply]
    }

    /// The frame of the present node (0), of an ancestor (negative) or of a descendant (positive).
    #[inline]
    pub fn frame(&self, offset: isize) -> &Frame {
        &self.frames[(MARGIN + self.ply).wrapping_add_signed(offset)]
    }

    #[inline]
    pub fn frame_mut(&mut self, offset: isize) -> &mut Frame {
        &mut self.frames[(MARGIN + self.ply).wrapping_add_signed(offset)]
    }

    /// The move into the present node, below the root.
    #[inline]
    pub fn last_move(&self) -> Move {
        self.moves[self.moves.len() - 1]
    }

    #[inline]
    pub fn push(&mut self, mv: Move) {
        let top = self.root + self.ply;
        // Positions beyond the present one stay in place, so that copying onto them moves the bytes only once.
        if top + 1 == self.positions.len() {
            self.positions.extend_from_within(top..);
        }
        let [parent, position] = self.positions.get_disjoint_mut([top, top + 1]).expect("both exist");
        position.clone_from(parent);
        let effect = position.play_unchecked(mv);
        self.accumulators.push::<G>(effect);

        let quiet_plies = position.quiet_plies().into();
        let reversible_plies = (self.frame(0).reversible_plies + 1).min(quiet_plies);
        let frame = self.descend(mv, reversible_plies);
        frame.arrival = Slot::new::<G>(effect.lifted.0, mv.to());
        frame.arrived_quietly = effect.also_lifted.is_none();
        effect.for_each(|placed| frame.toggle(placed));
    }

    /// Passes the turn, which the side to move must not be in check for.
    pub fn push_null(&mut self) {
        let passed = self.position().pass().expect("not in check");
        match self.positions.get_mut(self.root + self.ply + 1) {
            Some(next) => *next = passed,
            None => self.positions.push(passed),
        }
        let frame = self.descend(Move::NULL, 0);
        (frame.arrival, frame.arrived_quietly) = (Slot::NONE, false);
    }

    #[inline]
    fn descend(&mut self, mv: Move, reversible_plies: usize) -> &mut Frame {
        self.ply += 1;
        self.moves.push(mv);
        self.keys.push(self.position().key());
        let part_keys = self.frame(-1).part_keys;
        let frame = self.frame_mut(0);
        (frame.part_keys, frame.reversible_plies, frame.reduction) = (part_keys, reversible_plies, 0);
        frame
    }

    #[inline]
    pub fn pop(&mut self) {
        if self.moves.pop().is_some_and(|mv| !mv.is_null()) {
            self.accumulators.pop();
        }
        self.keys.pop();
        self.ply -= 1;
    }

    #[inline]
    pub fn evaluate(&mut self, network: &Network<G>, kernel: Kernel) -> Value {
        kernel.evaluate(network, &mut self.accumulators, &self.positions[self.root + self.ply])
    }

    /// The score if the game ends here by repetition, the move limit or lack of material.
    #[inline]
    pub fn verdict(&self) -> Option<Value> {
        let position = self.position();
        if let Some(first) = self.repetition() {
            return Some(self.ruling(first));
        }
        if position.quiet_plies() >= G::MOVE_LIMIT {
            return Some(if position.count_moves() == 0 { self.score_without_moves() } else { Value::DRAW });
        }
        position.is_dead().then_some(Value::DRAW)
    }

    /// Where the cycle begins, if this is a position's third occurrence. Inside the tree the second is enough: what
    /// was best once will be best again.
    #[inline]
    fn repetition(&self) -> Option<usize> {
        let (now, reach) = (self.root + self.ply, self.frame(0).reversible_plies);
        let (mut distance, mut seen) = (4, false);
        while distance <= reach {
            if self.keys[now - distance] == self.keys[now] {
                if seen || distance < self.ply {
                    return Some(now - distance);
                }
                seen = true;
            }
            distance += 2;
        }
        None
    }

    fn ruling(&self, first: usize) -> Value {
        match G::judge_repetition(&self.positions[first..=self.root + self.ply], &self.moves[first..]).winner {
            None => Value::DRAW,
            Some(winner) if winner == self.position().turn() => Value::ruling_at(self.ply),
            Some(_) => -Value::ruling_at(self.ply),
        }
    }

    /// The score of the present position, given that it has no legal move.
    pub fn score_without_moves(&self) -> Value {
        if G::STALEMATE_LOSES || self.position().in_check() { -Value::mate_at(self.ply) } else { Value::DRAW }
    }

    /// The best line found from the root.
    pub fn root_variation(&self) -> &[Move] {
        &self.variations[0]
    }

    #[inline]
    pub fn clear_variation(&mut self) {
        self.variations[self.ply].clear();
    }

    /// Makes this node's best line `mv`, followed by the best line of the child that was just searched.
    pub fn extend_variation(&mut self, mv: Move) {
        let [own, child] = self.variations.get_disjoint_mut([self.ply, self.ply + 1]).expect("both exist");
        own.clear();
        own.push(mv);
        own.extend(child.iter().copied());
    }
}
