//! The state of one game and its search.

use riverrook_knowledge::{Knowledge, Slot, Tally, Value};
use riverrook_rules::{Move, Piece, Square};

use super::evaluation::{LEVELS, Seen};
use super::game::Course;
use super::line::Line;
use super::list::List;
use super::table::{Bound, Table};
use crate::sums::Rows;

pub(super) const MAX_PLY: usize = 24;

/// What a search does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Phase {
    NewGame = 0,
    /// The network has answered.
    Evaluated,
    /// The node has its score, and the parent is to hear it.
    Return,
    /// The search has ended.
    Move,
    Generate,
    Pick,
    Descend,
    Evaluate,
}

/// How a move is being searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Attempt {
    Full = 0,
    NullMove,
    Reduced,
    /// With an empty window, to the full depth.
    Scout,
}

/// Where a search is. It stays in registers during a launch.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(super) struct Cursor {
    pub phase: Phase,
    pub ply: u8,
    /// The root's place in the line.
    pub root: u8,
    pub iteration: u8,
    /// What is being returned, or the network's answer.
    pub score: Value,
    pub nodes: u32,
    /// Mixed into keys, so that a game sees none of the last one's hash entries.
    pub salt: u32,
}

impl Cursor {
    #[inline(always)]
    pub fn ply(&self) -> usize {
        self.ply.into()
    }

    /// The node's place in the line.
    #[inline(always)]
    pub fn place(&self) -> usize {
        usize::from(self.root) + self.ply()
    }

    #[inline(always)]
    pub fn give(&mut self, score: Value) {
        (self.phase, self.score) = (Phase::Return, score);
    }
}

/// What a recursive search would keep on its stack for a node.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(super) struct Frame {
    pub alpha: Value,
    pub beta: Value,
    pub best: Value,
    pub evaluation: Value,
    /// The hash table's score with its bound, and once the node is evaluated, the better guess of the two.
    pub estimate: Value,
    pub bound: Bound,
    pub hash_move: Move,
    pub best_move: Move,
    pub killer: Move,
    /// The move being searched, and how.
    pub mv: Move,
    pub attempt: Attempt,
    pub reduction: i8,
    /// Its place in the history, if it is quiet.
    pub slot: Slot,
    /// The node's moves are listed from `start` to `end`. Those before `next` are done with.
    pub start: u16,
    pub next: u16,
    pub end: u16,
    pub depth: i8,
    /// The moves counted so far.
    pub number: u8,
    /// The plies back that a repetition may reach.
    pub reach: u8,
    pub is_pv: bool,
    pub expects_cut: bool,
    pub in_check: bool,
    pub improving: bool,
    pub skips_quiets: bool,
}

impl Frame {
    pub const ROOT: Self = Self {
        alpha: Value(-Value::INFINITE.0),
        beta: Value::INFINITE,
        best: Value(-Value::INFINITE.0),
        evaluation: Value(-Value::INFINITE.0),
        estimate: Value::DRAW,
        bound: Bound::None,
        hash_move: Move::NULL,
        best_move: Move::NULL,
        killer: Move::NULL,
        mv: Move::NULL,
        attempt: Attempt::Full,
        reduction: 0,
        slot: Slot::NONE,
        start: 0,
        next: 0,
        end: 0,
        depth: 0,
        number: 0,
        reach: 0,
        is_pv: true,
        expects_cut: false,
        in_check: false,
        improving: false,
        skips_quiets: false,
    };
}

/// All zeros is a player about to begin a game.
#[derive(Debug)]
#[repr(C, align(128))]
pub struct Player<G: Knowledge> {
    pub(super) cursor: Cursor,
    pub(super) course: Course,
    pub(super) rows: Rows,
    pub(super) frames: [Frame; LEVELS],
    pub(super) seen: [Seen<G::Bits>; LEVELS],
    pub(super) line: Line<G>,
    pub(super) list: List,
    /// How well each quiet move has done, by its slot.
    pub(super) history: [Tally<8192>; Piece::COUNT * Square::MAX_COUNT],
    pub(super) table: Table,
}

impl<G: Knowledge> Player<G> {
    /// The position that the last tick evaluated, if any, with the network's answer.
    pub fn evaluated(&self) -> Option<(&G, Value)> {
        (self.cursor.phase == Phase::Evaluated).then(|| (self.line.at(self.cursor.place()), self.cursor.score))
    }
}
