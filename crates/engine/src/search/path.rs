//! The line being searched: its positions, what the search notes about each, and the rules that depend on the path.

use arrayvec::ArrayVec;
use riverrook_knowledge::{MAX_PLY, Slot, Threats};
use riverrook_rules::{History, Move, Placed, Role, zobrist};

use crate::network::{Accumulators, Kernel};
use crate::tuning::tuning;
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
    /// Whether that move came late in its own node's order.
    pub arrived_late: bool,
    /// Whether a move below this node was forbidden for going back to a position above it.
    pub is_in_cycle: bool,
    /// Keys of parts of the position: the pawns, White's other pieces, Black's other pieces, and the kings with the
    /// minor pieces.
    pub part_keys: [u64; 4],
    /// What the captures since the root take off the evaluation, in 1024ths.
    pub discount: i32,
    /// How far back a repetition could lie.
    reversible_plies: u8,
}

impl Frame {
    #[inline]
    fn toggle(&mut self, placed: Placed) {
        let (role, key) = (placed.0.role(), zobrist::placed(placed));
        self.part_keys[if role == Role::Pawn { 0 } else { 1 + placed.0.color().index() }] ^= key;
        self.part_keys[3] ^= key * u64::from(matches!(role, Role::King | Role::Knight | Role::Bishop | Role::Advisor));
    }
}

/// The root's place in the path's arrays. The game's last moves come before it and the line after it, and all places
/// fit a byte, so that no lookup needs a bounds check.
const ROOT: u8 = 124;
const PLACES: usize = 256;

pub(super) struct Path<G: EngineGame> {
    /// The place of the present position.
    top: u8,
    positions: Box<[G; PLACES]>,
    /// The positions' keys again, close together for scanning.
    keys: [u64; PLACES],
    /// The move played from each position.
    moves: [Move; PLACES],
    frames: [Frame; PLACES],
    /// The best line found below each ply.
    variations: Vec<ArrayVec<Move, MAX_PLY>>,
    accumulators: Accumulators<G>,
}

impl<G: EngineGame> Path<G> {
    pub fn new() -> Self {
        const { assert!(G::MOVE_LIMIT <= ROOT as u16 && ROOT as usize + MAX_PLY + 2 < PLACES) };
        Self {
            top: ROOT,
            positions: vec![G::start(); PLACES].try_into().expect("the length matches"),
            keys: [0; _],
            moves: [Move::NULL; _],
            frames: [Frame::default(); _],
            variations: vec![ArrayVec::new(); MAX_PLY + 2],
            accumulators: Accumulators::new(MAX_PLY),
        }
    }

    pub fn reset(&mut self, history: &History<G>, network: &Network<G>) {
        let (root, earlier) = (usize::from(ROOT), history.reversible_plies().min(G::MOVE_LIMIT.into()));
        let first = history.moves().len() - earlier;
        self.positions[root - earlier..=root].clone_from_slice(&history.positions()[first..]);
        self.moves[root - earlier..root].copy_from_slice(&history.moves()[first..]);
        (root - earlier..=root).for_each(|place| self.keys[place] = self.positions[place].key());
        self.accumulators.reset(network);

        self.top = ROOT;
        self.frames[root..].fill(Frame::default());
        self.frames[root].reversible_plies = earlier as u8;
        history.position().pieces().for_each(|placed| self.frames[root].toggle(placed));
    }

    #[inline(always)]
    pub fn ply(&self) -> usize {
        self.top.wrapping_sub(ROOT).into()
    }

    /// The place of the present node (0), of an ancestor (negative) or of a descendant (positive).
    #[inline(always)]
    fn place(&self, offset: i8) -> usize {
        self.top.wrapping_add_signed(offset).into()
    }

    #[inline(always)]
    pub fn position(&self) -> &G {
        &self.positions[self.place(0)]
    }

    /// The present position's key in the hash table. As the move limit nears it changes every few plies, so that the
    /// draws found there are not taken for the value of the same board with time in hand.
    #[inline(always)]
    pub fn table_key(&self) -> u64 {
        let urgency = self.position().quiet_plies().saturating_sub(G::MOVE_LIMIT / 2) / 8;
        self.position().key() ^ u64::from(urgency).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// The frame at an offset from the present node's. Those above the root are blank.
    #[inline(always)]
    pub fn frame(&self, offset: i8) -> &Frame {
        &self.frames[self.place(offset)]
    }

    #[inline(always)]
    pub fn frame_mut(&mut self, offset: i8) -> &mut Frame {
        &mut self.frames[self.place(offset)]
    }

    /// The move into the present node, below the root.
    #[inline]
    pub fn last_move(&self) -> Move {
        self.moves[self.place(-1)]
    }

    /// What that move added to its own side's evaluation, given the present node's. Neither side may be in check.
    #[inline]
    pub fn last_move_gain(&self, evaluation: Option<Value>) -> Option<i32> {
        Some(-evaluation? - self.frame(-1).evaluation?)
    }

    #[inline(always)]
    pub fn push(&mut self, mv: Move) {
        let places = [self.place(0), self.place(1)];
        let [parent, position] = self.positions.get_disjoint_mut(places).expect("the places differ");
        position.clone_from(parent);
        let effect = position.play_unchecked(mv);
        let reversible = position.quiet_plies() > 0;

        let frame = self.descend(mv, reversible);
        frame.arrival = Slot::new::<G>(effect.lifted.0, mv.to());
        frame.arrived_quietly = effect.lifted.0 == effect.dropped.0 && effect.also_lifted.is_none();
        effect.for_each(|placed| frame.toggle(placed));
        if let (Some((victim, _)), None) = (effect.also_lifted, effect.also_dropped) {
            let (tuning, worth) = (tuning::<G>(), G::WORTH[victim.role().index()]);
            frame.discount += tuning.trade_discount + tuning.trade_discount_slope * worth / 100;
        }
    }

    /// Passes the turn, which the side to move must not be in check for.
    pub fn push_null(&mut self) {
        self.positions[self.place(1)] = self.position().pass().expect("not in check");
        let frame = self.descend(Move::NULL, false);
        (frame.arrival, frame.arrived_quietly) = (Slot::NONE, false);
    }

    #[inline(always)]
    fn descend(&mut self, mv: Move, reversible: bool) -> &mut Frame {
        let Frame { part_keys, discount, reversible_plies, .. } = *self.frame(0);
        self.moves[self.place(0)] = mv;
        self.top += 1;
        self.accumulators.invalidate(self.ply());
        self.keys[self.place(0)] = self.position().key();
        let frame = self.frame_mut(0);
        frame.discount = discount;
        frame.reversible_plies = if reversible { reversible_plies + 1 } else { 0 };
        (frame.part_keys, frame.reduction, frame.arrived_late, frame.is_in_cycle) = (part_keys, 0, false, false);
        frame
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    #[inline(always)]
    pub fn evaluate(&mut self, network: &Network<G>, kernel: Kernel) -> Value {
        kernel.evaluate(network, &mut self.accumulators, &self.positions[ROOT.into()..=self.top.into()])
    }

    /// Finds the present position's threats, unless evaluating it has. Its children would soon need that work anyway.
    #[inline(always)]
    pub fn find_threats(&mut self, network: &Network<G>, kernel: Kernel) {
        if !self.accumulators.is_ready(self.ply()) {
            self.evaluate(network, kernel);
        }
    }

    /// The threats to the side to move at the present node (0) or at an ancestor (negative), once they are found.
    #[inline(always)]
    pub fn threats(&self, offset: i8) -> &Threats<G::Bits> {
        let ply = self.ply().wrapping_add_signed(offset.into());
        self.accumulators.threats(ply, !self.positions[self.place(offset)].turn())
    }

    /// The score if the game ends here by repetition, the move limit or lack of material.
    #[inline(always)]
    pub fn terminal_score(&mut self) -> Option<Value> {
        if let Some(first) = self.repetition() {
            return Some(self.ruling(first));
        }
        let position = self.position();
        if position.quiet_plies() >= G::MOVE_LIMIT {
            return Some(self.score_if_stuck().unwrap_or(Value::DRAW));
        }
        position.is_dead().then_some(Value::DRAW)
    }

    /// Where the cycle begins, if this is a position's third occurrence. Inside the tree the second is enough: what
    /// was best once will be best again.
    #[inline]
    fn repetition(&self) -> Option<usize> {
        let (now, reach) = (self.place(0), self.frame(0).reversible_plies.into());
        let (mut distance, mut latest) = (4, None);
        while distance <= reach {
            if self.keys[now - distance] == self.keys[now] && latest.replace(now - distance).is_some() {
                return latest;
            }
            distance += 2;
        }
        latest.filter(|&place| place > ROOT.into())
    }

    /// A forbidden cycle that lies wholly in the tree scores worse than any mate that follows from leaving it. Otherwise
    /// a side that is being mated would rather give perpetual check, and the mate would never be seen.
    #[cold]
    fn ruling(&mut self, first: usize) -> Value {
        let now = self.place(0);
        let Some(winner) = G::judge_repetition(&self.positions[first..=now], &self.moves[first..now]).winner else {
            return Value::DRAW;
        };
        let win = if first > ROOT.into() {
            self.frames[first + 1..now].iter_mut().for_each(|frame| frame.is_in_cycle = true);
            Value::mate_at(first + 1 - usize::from(ROOT))
        } else {
            Value::ruling_at(self.ply())
        };
        if winner == self.position().turn() { win } else { -win }
    }

    /// The score of the present position if it has no legal move.
    #[cold]
    pub fn score_if_stuck(&self) -> Option<Value> {
        (self.position().count_moves() == 0).then(|| self.score_without_moves())
    }

    /// The score of the present position, given that it has no legal move.
    pub fn score_without_moves(&self) -> Value {
        if G::STALEMATE_LOSES || self.position().in_check() { -Value::mate_at(self.ply()) } else { Value::DRAW }
    }

    /// The best line found from the root.
    pub fn root_variation(&self) -> &[Move] {
        &self.variations[0]
    }

    #[inline]
    pub fn clear_variation(&mut self) {
        let ply = self.ply();
        self.variations[ply].clear();
    }

    /// Makes this node's best line `mv`, followed by the best line of the child that was just searched.
    pub fn extend_variation(&mut self, mv: Move) {
        let plies = [self.ply(), self.ply() + 1];
        let [own, child] = self.variations.get_disjoint_mut(plies).expect("both exist");
        own.clear();
        own.push(mv);
        own.extend(child.iter().copied());
    }
}
