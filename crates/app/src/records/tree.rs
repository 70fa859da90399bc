//! Between a record and the flat tree that the page edits.

use std::time::Duration;

use riverrook_records::limits::TAGS;
use riverrook_records::{AnyRecord, Evaluation, GameResult, Limit, NodeId, Notes, Ply, Record, Unread, with_record};
use riverrook_rules::{Color, Game, GameKind, Notation, WhiteScore, with_game};
use serde::{Deserialize, Serialize};

use crate::api::{ErrorCode, Failure};
use crate::{millis, position};

/// A game with its variations and comments.
#[derive(Debug, Serialize, Deserialize, ts_rs::TS, utoipa::ToSchema)]
pub struct GameRecord {
    pub game: GameKind,
    pub chess960: bool,
    pub start_fen: String,
    /// Name and value, in the file's order.
    pub tags: Vec<(String, String)>,
    pub result: GameResult,
    /// The comment on the start position.
    pub comment: Option<String>,
    /// A parent comes before its children. Among siblings the first is the main line.
    pub nodes: Vec<RecordNode>,
    /// Derived from the comments, which keep it as `[%unread …]`, and so ignored in a record sent to the server.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub unread: Option<Vec<Unread>>,
}

/// One move of a record. The server ignores `text`, `fen`, `check` and `captured` in a record sent to it.
#[derive(Debug, Serialize, Deserialize, ts_rs::TS, utoipa::ToSchema)]
pub struct RecordNode {
    /// An index into `nodes`, or `null` for a move from the start position.
    pub parent: Option<u32>,
    #[serde(flatten)]
    pub ply: Ply,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub comment: Option<String>,
    /// A comment that stands before the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub preface: Option<String>,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub glyphs: Option<Vec<u8>>,
    /// The mover's remaining time, in milliseconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub clock: Option<u64>,
    /// The time that the move took, in milliseconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub spent: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub score: Option<WhiteScore>,
    /// The depth of the search behind `score`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub depth: Option<u32>,
}

impl GameRecord {
    pub fn new(record: &AnyRecord, notation: Option<Notation>) -> Result<Self, Failure> {
        with_record!(record, record => flatten(record, notation))
    }

    /// Sets a tag, or with an empty value removes it.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), Failure> {
        if name == "Result" {
            self.result = value.parse().map_err(Failure::bad_request)?;
        }
        match self.tags.iter_mut().find(|(own, _)| own == name) {
            Some((_, own)) => *own = value.into(),
            None => self.tags.push((name.into(), value.into())),
        }
        self.tags.retain(|(own, value)| own != name || !value.is_empty());
        Ok(())
    }

    pub fn into_record(self) -> Result<AnyRecord, Failure> {
        with_game!(self.game, G => build::<G>(self).map(AnyRecord::from))
    }
}

fn flatten<G: Game>(record: &Record<G>, notation: Option<Notation>) -> Result<GameRecord, Failure> {
    let notation = position::notation::<G>(notation)?;
    let text = |text: &str| (!text.is_empty()).then(|| text.to_owned());
    let mut places = vec![None; record.move_count() + 1];
    let nodes = (0..).zip(record.walk()).map(|(place, (id, before))| {
        places[id.index()] = Some(place);
        let notes = record.notes(id);
        RecordNode {
            parent: record.parent(id).and_then(|parent| places[parent.index()]),
            ply: Ply::new(&before, record.move_at(id), notation),
            comment: text(&notes.comment),
            preface: text(&notes.comment_before),
            glyphs: (!notes.glyphs.is_empty()).then(|| notes.glyphs.clone()),
            clock: notes.clock.map(millis),
            spent: notes.elapsed.map(millis),
            score: notes.evaluation.map(|evaluation| WhiteScore::new(evaluation.score)),
            depth: notes.evaluation.and_then(|evaluation| evaluation.depth),
        }
    });
    Ok(GameRecord {
        game: G::KIND,
        chess960: record.start().is_chess960(),
        start_fen: record.start().explicit_fen(),
        tags: record.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
        result: record.result,
        comment: text(&record.notes(NodeId::ROOT).comment),
        nodes: nodes.collect(),
        unread: Unread::list(record.unread()),
    })
}

fn build<G: Game>(tree: GameRecord) -> Result<Record<G>, Failure> {
    if tree.tags.len() > TAGS {
        return Err(Limit::Tags.into());
    }
    let start = G::from_fen_with(&tree.start_fen, tree.chess960)?;
    let mut record = Record::new(start.clone());
    record.result = tree.result;
    tree.tags.into_iter().for_each(|(name, value)| record.tags.set(&name, value));
    record.notes_mut(NodeId::ROOT).comment = tree.comment.unwrap_or_default();

    // The root comes first, so a node's place here is one more than in the tree.
    let mut built = vec![(NodeId::ROOT, start)];
    for (place, node) in tree.nodes.into_iter().enumerate() {
        let here = |failure: Failure| failure.at(format_args!("node {place}"));
        let parent = built.get(node.parent.map_or(0, |parent| (parent as usize).saturating_add(1)));
        let (parent, before) =
            parent.ok_or_else(|| here(Failure::new(ErrorCode::BadRecord, "its parent must come before it")))?;
        let (mv, next) = position::read_move(before, &node.ply.r#move, G::DEFAULT_NOTATION).map_err(here)?;
        let id = record.add(*parent, mv)?;
        *record.notes_mut(id) = Notes {
            comment: node.comment.unwrap_or_default(),
            comment_before: node.preface.unwrap_or_default(),
            glyphs: node.glyphs.unwrap_or_default(),
            clock: node.clock.map(Duration::from_millis),
            elapsed: node.spent.map(Duration::from_millis),
            evaluation: node.score.map(|score| Evaluation { score: score.for_side(Color::White), depth: node.depth }),
        };
        built.push((id, next));
    }
    Ok(record)
}
