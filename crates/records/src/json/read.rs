//! Reads the JSON that [`GameJson`](super::GameJson) writes, one game at a time. Derived fields are passed over.

use std::time::Duration;

use riverrook_rules::{Game, GameKind, with_game};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::pgn::{is_space, read_move};
use crate::record::after;
use crate::stream::count_lines;
use crate::text_formats::{Content, Piece, Window};
use crate::warning::{Faults, Rest};
use crate::{AnyRecord, Entry, Evaluation, GameResult, NodeId, Notes, Problem, Record, Score, Tags};

#[derive(Deserialize)]
struct StoredGame {
    game: GameKind,
    #[serde(default)]
    tags: Tags,
    #[serde(default)]
    chess960: bool,
    start_fen: String,
    moves: Vec<String>,
    #[serde(default)]
    result: String,
    #[serde(default)]
    comment: String,
    #[serde(default)]
    tree: Vec<StoredMove>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct StoredMove {
    parent: Option<usize>,
    r#move: String,
    comment_before: String,
    comment: String,
    glyphs: Vec<u8>,
    clock: Option<f64>,
    elapsed: Option<f64>,
    score: Option<Score>,
    depth: Option<u32>,
}

/// The text after `parts`, if it starts with them. White space may precede each.
fn after_parts<'a>(text: &'a str, parts: &[&str]) -> Option<&'a str> {
    parts.iter().try_fold(text, |text, part| text.trim_start_matches(is_space).strip_prefix(part))
}

fn after_list_start(text: &str) -> Option<&str> {
    after_parts(text, &["{", "\"games\"", ":", "["])
}

pub fn is_document(text: &str) -> bool {
    after_list_start(text).is_some() || is_object(after_parts(text, &["["]).unwrap_or(text))
}

/// Tells an object from a comment of PGN that starts with a quotation.
fn is_object(text: &str) -> bool {
    let key_end = after_parts(text, &["{", "\""])
        .map(|key| key.trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '_' || c.is_ascii_digit()));
    key_end.and_then(|rest| after_parts(rest, &["\"", ":"])).is_some()
}

#[derive(Default)]
pub struct Games {
    is_in_list: bool,
}

impl Games {
    pub fn is_start(&self, text: &str) -> bool {
        self.is_in_list || is_document(text)
    }

    pub fn next_piece(&mut self, Window { text, line, is_complete }: Window) -> Option<Piece> {
        let punctuation = if self.is_in_list {
            after_parts(text, &["]", "}"]).or_else(|| after_parts(text, &["]"]))
        } else {
            after_list_start(text).or_else(|| after_parts(text, &["["]))
        };
        if let Some(rest) = punctuation {
            self.is_in_list = !self.is_in_list;
            return Some(Piece { length: text.len() - rest.len(), content: Content::Nothing });
        }
        // The comma before a game counts as a space.
        let object = text.trim_start_matches(is_space);
        let line = line + count_lines(&text[..text.len() - object.len()]);
        let mut values = serde_json::Deserializer::from_str(object).into_iter::<IgnoredAny>();
        let (problem, lines) = match values.next() {
            Some(Ok(_)) => {
                let (object, rest) = object.split_at(values.byte_offset());
                return Some(Piece::game(text.len() - rest.len(), line, || read(object, line)));
            }
            Some(Err(error)) if !error.is_eof() => (malformed(&error), error.line().max(1)),
            _ if is_complete => (Problem::Truncated, usize::MAX),
            _ => return None,
        };
        // Each game is written on a line of its own, so the next may be whole.
        let length = text.len() - object.len() + object.split_inclusive('\n').take(lines).map(str::len).sum::<usize>();
        self.is_in_list &= is_object(&text[length..]);
        Some(Piece::game(length, line, || Entry::refused(Some(line), problem)))
    }
}

fn malformed(error: &serde_json::Error) -> Problem {
    let cause: String = error.to_string().chars().filter(|c| !c.is_control()).take(200).collect();
    Problem::Malformed(format!("this JSON is not a game as `convert --json` writes it: {cause}"))
}

fn read(object: &str, line: usize) -> Entry {
    let mut faults = Faults::default();
    let record = serde_json::from_str::<StoredGame>(object)
        .map_err(|error| malformed(&error))
        .and_then(|stored| with_game!(stored.game, G => build::<G>(stored, &mut faults).map(AnyRecord::from)))
        .map_err(|problem| faults.add(0, problem));
    faults.into_entry(record.ok(), Some((object, line)))
}

/// What became of a move of the list.
enum Fate<G> {
    Read {
        id: NodeId,
        position: G,
        is_variation: bool,
    },
    /// It is part of the unread text with this index.
    Left(usize),
}

fn main_line(tree: &[StoredMove]) -> Vec<&str> {
    let (mut line, mut last) = (Vec::new(), None);
    for (index, stored) in tree.iter().enumerate() {
        if stored.parent == last {
            line.push(stored.r#move.as_str());
            last = Some(index);
        }
    }
    line
}

fn build<G: Game>(stored: StoredGame, faults: &mut Faults) -> Result<Record<G>, Problem> {
    if !stored.tree.is_empty() && main_line(&stored.tree) != stored.moves {
        faults.add(0, Problem::Malformed("`moves` differs from the main line of `tree`; it is left out".into()));
    }
    let mut record = Record::new(G::from_fen_with(&stored.start_fen, stored.chess960)?);
    record.tags = stored.tags;
    record.result = GameResult::from_field(&stored.result, record.start().turn(), &mut record.tags);
    record.notes_mut(NodeId::ROOT).add_comment(&stored.comment);
    let bare = |(index, r#move): (usize, _)| StoredMove { parent: index.checked_sub(1), r#move, ..Default::default() };
    let moves =
        if stored.tree.is_empty() { stored.moves.into_iter().enumerate().map(bare).collect() } else { stored.tree };

    // The start position comes first, so a move's place here is one more than in the list.
    let mut fates = vec![Fate::Read { id: NodeId::ROOT, position: record.start().clone(), is_variation: false }];
    let (mut cuts, mut texts) = (Vec::new(), Vec::<String>::new());
    for stored in moves {
        let place = stored.parent.map_or(0, |parent| parent.saturating_add(1));
        let out_of_order = || Problem::Malformed("a move of the tree comes before its parent".into());
        let fate = match fates.get(place).ok_or_else(out_of_order)? {
            Fate::Left(index) => Fate::Left(*index),
            Fate::Read { id: parent, position, is_variation } => {
                let (parent, is_variation) = (*parent, *is_variation || record.first_child(*parent).is_some());
                match read_move(position, &stored.r#move, Default::default()) {
                    Ok(mv) => Fate::Read { id: record.add(parent, mv)?, position: after(position, mv), is_variation },
                    Err(problem) => {
                        cuts.push((position.clone(), problem, parent, is_variation));
                        texts.push(String::new());
                        // An alternative to a bad move of the game would pass for the move that was played.
                        if !is_variation {
                            fates[place] = Fate::Left(texts.len() - 1);
                        }
                        Fate::Left(texts.len() - 1)
                    }
                }
            }
        };
        match fate {
            Fate::Read { id, .. } => *record.notes_mut(id) = stored.into_notes(),
            Fate::Left(index) => texts[index] += &stored.into_text(),
        }
        fates.push(fate);
    }
    for ((position, problem, after, is_variation), text) in cuts.into_iter().zip(texts) {
        faults.end_line(0, &position, problem, Rest { after, is_variation, text: &text });
    }
    Ok(record)
}

impl StoredMove {
    fn into_notes(self) -> Notes {
        let time =
            |seconds: Option<f64>| seconds.map(|seconds| Duration::from_millis((seconds * 1000.0).round() as u64));
        Notes {
            comment: self.comment,
            comment_before: self.comment_before,
            glyphs: self.glyphs,
            clock: time(self.clock),
            elapsed: time(self.elapsed),
            evaluation: self.score.map(|score| Evaluation { score, depth: self.depth }),
        }
    }

    fn into_text(mut self) -> String {
        let mut text = std::mem::take(&mut self.r#move) + " ";
        let notes = self.into_notes();
        text.extend(notes.glyphs.iter().map(|glyph| format!("${glyph} ")));
        let comments = [notes.comment_before.as_str().into(), notes.comment_with_commands()];
        text.extend(comments.iter().filter(|comment| !comment.is_empty()).map(|comment| format!("{{{comment}}} ")));
        text
    }
}
