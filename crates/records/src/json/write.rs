//! A game as JSON. Scripts rely on these shapes: add fields, but change none.

use riverrook_rules::notation::write_moves;
use riverrook_rules::{Game, GameKind, Notation};
use serde::Serialize;

use crate::{Evaluation, GameResult, NodeId, Opening, Record, Tags, Unread};

/// A game as `convert --json` prints it.
#[derive(Debug, Serialize)]
pub struct GameJson<'a> {
    game: GameKind,
    tags: &'a Tags,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    chess960: bool,
    start_fen: String,
    /// The main line in coordinates.
    moves: Vec<String>,
    /// The main line in the chosen notation.
    texts: Vec<String>,
    final_fen: String,
    result: GameResult,
    opening: Option<Opening>,
    #[serde(skip_serializing_if = "str::is_empty")]
    comment: std::borrow::Cow<'a, str>,
    /// Every move, if there are variations or notes. The list is flat, since JSON parsers limit nesting.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tree: Vec<MoveJson<'a>>,
    /// Derived from the comments, which keep it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unread: Vec<Unread>,
}

#[derive(Debug, Serialize)]
struct MoveJson<'a> {
    /// The index of the move before, or `null` for a first move. Of the moves with one parent, the first continues
    /// its line.
    parent: Option<usize>,
    #[serde(rename = "move")]
    coordinates: String,
    text: String,
    #[serde(skip_serializing_if = "str::is_empty")]
    comment_before: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    comment: &'a str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    glyphs: &'a [u8],
    /// In seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<f64>,
    /// In seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    elapsed: Option<f64>,
    #[serde(flatten)]
    evaluation: Option<Evaluation>,
}

impl<'a> GameJson<'a> {
    pub fn new<G: Game>(record: &'a Record<G>, notation: Notation) -> Self {
        let line = Vec::from_iter(record.main_line().map(|id| record.move_at(id)));
        let [moves, texts] =
            [Notation::Coordinate, notation].map(|notation| write_moves(record.start(), &line, notation));
        let is_bare = record.move_count() == moves.len() && record.main_line().all(|id| record.notes(id).is_empty());
        Self {
            game: G::KIND,
            tags: &record.tags,
            chess960: record.start().is_chess960(),
            start_fen: record.start().fen(),
            moves,
            texts,
            final_fen: record.final_position().fen(),
            result: record.result,
            opening: record.opening(),
            comment: record.notes(NodeId::ROOT).comment_with_commands(),
            tree: if is_bare { Vec::new() } else { tree(record, notation) },
            unread: record.unread(),
        }
    }
}

fn tree<G: Game>(record: &Record<G>, notation: Notation) -> Vec<MoveJson<'_>> {
    let mut indices = vec![None; record.move_count() + 1];
    let describe = |(index, (id, position)): (usize, (NodeId, G))| {
        indices[id.index()] = Some(index);
        let notes = record.notes(id);
        MoveJson {
            parent: record.parent(id).and_then(|parent| indices[parent.index()]),
            coordinates: position.write_move(record.move_at(id), Notation::Coordinate),
            text: position.write_move(record.move_at(id), notation),
            comment_before: &notes.comment_before,
            comment: &notes.comment,
            glyphs: &notes.glyphs,
            clock: notes.clock.map(|clock| clock.as_secs_f64()),
            elapsed: notes.elapsed.map(|elapsed| elapsed.as_secs_f64()),
            evaluation: notes.evaluation,
        }
    };
    record.walk().enumerate().map(describe).collect()
}
