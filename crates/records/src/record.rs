//! The game tree.
//!
//! Nodes live in one vector and refer to each other by index, so nothing here recurses, not even dropping a tree.

use std::iter::successors;
use std::num::NonZeroU32;

use riverrook_rules::{Chess, Color, Game, GameKind, History, Move, Notation, Xiangqi};

use crate::{GameResult, Limit, Notes, Opening, Tags, Unread, limits, opening, pgn};

/// A move of a [`Record`], and the position after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The start position, before any move.
    pub const ROOT: Self = Self(NonZeroU32::MIN);

    /// Nodes are numbered from 0, the root, in the order in which they were added.
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Debug, Default)]
struct Node {
    mv: Move,
    ply: u16,
    /// How many variations enclose the move.
    nesting: u16,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    notes: Option<Box<Notes>>,
}

/// One game with its variations. A node's first child continues its line, and the others are alternatives to that.
#[derive(Clone, Debug)]
pub struct Record<G> {
    pub tags: Tags,
    pub result: GameResult,
    start: G,
    nodes: Vec<Node>,
}

impl<G: Game> Record<G> {
    pub fn new(start: G) -> Self {
        Self { tags: Tags::default(), result: GameResult::Unfinished, start, nodes: vec![Node::default()] }
    }

    /// A game without variations. Its result is the history's outcome, if it has one.
    pub fn from_history(history: &History<G>) -> Result<Self, Limit> {
        let mut record = Self::new(history.start().clone());
        history.moves().iter().try_fold(NodeId::ROOT, |parent, &mv| record.add(parent, mv))?;
        record.result = history.outcome().map_or(GameResult::Unfinished, GameResult::from);
        Ok(record)
    }

    pub fn start(&self) -> &G {
        &self.start
    }

    /// Names a player, under `White` or `Red` as the game has it.
    pub fn set_player(&mut self, color: Color, name: impl Into<String>) {
        self.tags.set(G::KIND.side_name(color), name);
    }

    /// Adds a move after `parent`, as a variation if there is one already. The caller knows it to be legal there, or a
    /// null move out of check.
    pub fn add(&mut self, parent: NodeId, mv: Move) -> Result<NodeId, Limit> {
        let &Node { ply, nesting, last_child, .. } = self.node(parent);
        let nesting = nesting + u16::from(last_child.is_some());
        if ply >= limits::LINE_PLIES {
            return Err(Limit::LinePlies);
        } else if nesting > limits::NESTING {
            return Err(Limit::Nesting);
        } else if self.move_count() >= limits::TREE_MOVES {
            return Err(Limit::TreeMoves);
        }
        let id = NodeId(NonZeroU32::MIN.saturating_add(self.nodes.len() as u32));
        self.nodes.push(Node { mv, ply: ply + 1, nesting, parent: Some(parent), ..Node::default() });
        self.nodes[parent.index()].last_child = Some(id);
        match last_child {
            Some(sibling) => self.nodes[sibling.index()].next_sibling = Some(id),
            None => self.nodes[parent.index()].first_child = Some(id),
        }
        Ok(id)
    }

    pub(crate) fn reserve(&mut self, moves: usize) {
        self.nodes.reserve(moves.min(limits::TREE_MOVES));
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    /// The move that leads to a node. The root has the null move.
    pub fn move_at(&self, id: NodeId) -> Move {
        self.node(id).mv
    }

    /// The number of moves from the start position to a node.
    pub fn ply(&self, id: NodeId) -> usize {
        self.node(id).ply.into()
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).parent
    }

    pub fn first_child(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).first_child
    }

    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).next_sibling
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.first_child(id), |&child| self.next_sibling(child))
    }

    /// Whether a move is an alternative to the one that continues its parent's line.
    pub fn starts_variation(&self, id: NodeId) -> bool {
        self.parent(id).is_some_and(|parent| self.first_child(parent) != Some(id))
    }

    pub fn notes(&self, id: NodeId) -> &Notes {
        static NONE: Notes = Notes::NONE;
        self.node(id).notes.as_deref().unwrap_or(&NONE)
    }

    pub fn notes_mut(&mut self, id: NodeId) -> &mut Notes {
        self.nodes[id.index()].notes.get_or_insert_default()
    }

    /// The number of moves in all lines.
    pub fn move_count(&self) -> usize {
        self.nodes.len() - 1
    }

    /// The number of lines, the main line included.
    pub fn line_count(&self) -> usize {
        self.nodes.iter().filter(|node| node.first_child.is_none()).count()
    }

    /// The moves of the game as it was played.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        successors(self.first_child(NodeId::ROOT), |&id| self.first_child(id))
    }

    /// The start position, and the one after each move of the main line.
    pub fn positions(&self) -> impl Iterator<Item = G> {
        let mut line = self.main_line();
        successors(Some(self.start.clone()), move |position| Some(after(position, self.move_at(line.next()?))))
    }

    pub fn final_position(&self) -> G {
        let mut position = self.start.clone();
        self.main_line().for_each(|id| advance(&mut position, self.move_at(id)));
        position
    }

    /// The main line, from which play can go on.
    pub fn history(&self) -> History<G> {
        let mut history = History::new(self.start.clone());
        self.main_line().for_each(|id| history.push(self.move_at(id)).expect("a record's moves are legal"));
        history
    }

    /// Every move with the position before it: a move, then all that follows it, then its next alternative.
    pub fn walk(&self) -> impl Iterator<Item = (NodeId, G)> {
        let mut pending = Vec::from_iter(self.first_child(NodeId::ROOT).map(|first| (first, self.start.clone())));
        std::iter::from_fn(move || {
            let (id, before) = pending.pop()?;
            pending.extend(self.next_sibling(id).map(|sibling| (sibling, before.clone())));
            pending.extend(self.first_child(id).map(|child| (child, after(&before, self.move_at(id)))));
            Some((id, before))
        })
    }

    /// What could not be read of the game's text: first what cuts the game short, then the ends of variations.
    pub fn unread(&self) -> Vec<Unread> {
        let comments = self.nodes.iter().filter_map(|node| Some(node.notes.as_ref()?.comment.as_str()));
        let mut unread = Vec::from_iter(comments.filter(|comment| !comment.is_empty()).flat_map(Unread::all_in));
        unread.sort_by_key(|unread| unread.variation);
        unread
    }

    /// A copy without the moves that `is_removed` picks, nor any that follow them. Its nodes are numbered anew.
    pub fn without(&self, is_removed: impl Fn(NodeId) -> bool) -> Self {
        let mut copy = Self { tags: self.tags.clone(), result: self.result, ..Self::new(self.start.clone()) };
        let mut pending = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((id, copied)) = pending.pop() {
            copy.nodes[copied.index()].notes.clone_from(&self.node(id).notes);
            for child in self.children(id).filter(|&child| !is_removed(child)) {
                pending.push((child, copy.add(copied, self.move_at(child)).expect("the copy is no larger")));
            }
        }
        copy
    }

    /// The last named position of the main line.
    pub fn opening(&self) -> Option<Opening> {
        opening::of_line(self.positions())
    }

    /// The game as PGN, ending in a blank line. A [`Writer`](crate::Writer) also tells what PGN cannot hold.
    pub fn to_pgn(&self, notation: Notation) -> String {
        let mut text = String::new();
        pgn::write(self, notation, &mut text);
        text
    }
}

/// Plays a move of a record, which may be a null move.
#[inline]
pub(crate) fn advance<G: Game>(position: &mut G, mv: Move) {
    if mv.is_null() {
        *position = position.pass().expect("a record has no null move in check");
    } else {
        position.play_unchecked(mv);
    }
}

pub(crate) fn after<G: Game>(position: &G, mv: Move) -> G {
    let mut next = position.clone();
    advance(&mut next, mv);
    next
}

/// A record of either game. [`with_record!`](crate::with_record) gets at the typed one.
#[derive(Clone, Debug)]
pub enum AnyRecord {
    Chess(Record<Chess>),
    Xiangqi(Record<Xiangqi>),
}

/// Evaluates an expression with a name bound to the [`Record`] inside an [`AnyRecord`].
#[macro_export]
macro_rules! with_record {
    ($any:expr, $record:pat => $body:expr) => {
        match $any {
            $crate::AnyRecord::Chess($record) => $body,
            $crate::AnyRecord::Xiangqi($record) => $body,
        }
    };
}

impl AnyRecord {
    pub fn kind(&self) -> GameKind {
        match self {
            Self::Chess(_) => GameKind::Chess,
            Self::Xiangqi(_) => GameKind::Xiangqi,
        }
    }

    pub fn tags(&self) -> &Tags {
        with_record!(self, record => &record.tags)
    }

    pub fn result(&self) -> GameResult {
        with_record!(self, record => record.result)
    }

    pub fn move_count(&self) -> usize {
        with_record!(self, record => record.move_count())
    }

    /// See [`Record::unread`].
    pub fn unread(&self) -> Vec<Unread> {
        with_record!(self, record => record.unread())
    }

    /// The game as PGN, by default in its game's usual notation.
    pub fn to_pgn(&self, notation: Option<Notation>) -> String {
        with_record!(self, record => record.to_pgn(notation.unwrap_or(Notation::default_for(self.kind()))))
    }

    /// The typed record, if it is of the game `G`.
    pub fn into_game<G: Game>(self) -> Option<Record<G>> {
        with_record!(self, record => cast(record))
    }
}

/// Generic code needs no bound beyond [`Game`] for this.
impl<G: Game> From<Record<G>> for AnyRecord {
    fn from(record: Record<G>) -> Self {
        let any = match G::KIND {
            GameKind::Chess => cast(record).map(Self::Chess),
            GameKind::Xiangqi => cast(record).map(Self::Xiangqi),
        };
        any.expect("each kind of game has one position type")
    }
}

fn cast<From: Game, To: Game>(record: Record<From>) -> Option<Record<To>> {
    let slot: &mut dyn std::any::Any = &mut Some(record);
    slot.downcast_mut::<Option<Record<To>>>()?.take()
}
