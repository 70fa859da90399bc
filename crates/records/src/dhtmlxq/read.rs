use std::collections::BTreeMap;

use riverrook_rules::notation::excerpt;
use riverrook_rules::{Game, Move, Setup, Xiangqi};

use super::block::{Block, Field};
use super::{LINE_BREAK, TAG_FIELDS};
use crate::pgn::standard_start;
use crate::text_formats::{Content, Piece, Window};
use crate::warning::{Faults, Rest};
use crate::{GameResult, Limit, NodeId, Problem, Record, Tags, html, limits, slots};

/// The fields that are no tags: the game itself, and what tells a page how to show it.
const OTHER_FIELDS: [&str; 9] =
    ["movelist", "binit", "fen", "result", "ver", "init", "generator", "firstnum", "length"];

/// In a web page, the words between fields are the page's own.
pub fn next_piece(Window { text, line, is_complete }: Window, is_page: bool) -> Option<Piece> {
    let block = Block::scan(text, is_complete)?;
    let (text, length) = (&text[..block.length], block.length);
    let stray_text = block.stray_text.filter(|_| !is_page);
    // A page may merely mention the format.
    if block.fields.is_empty() {
        return Some(Piece {
            length,
            content: if stray_text.is_some() { Content::OtherText } else { Content::Nothing },
        });
    }
    Some(Piece::game(length, line, || {
        let mut faults = Faults::default();
        if let Some(stray) = stray_text {
            faults.add(stray.start, Problem::skipped(&text[stray]));
        }
        if block.is_truncated {
            faults.add(length, Problem::Truncated);
        }
        let fields = Fields::sort(block.fields, &mut faults);
        let record = read_record(fields, &mut faults).map_err(|problem| faults.add(0, problem));
        faults.into_entry(record.ok().map(Into::into), Some((text, line)))
    }))
}

#[derive(Default)]
struct Fields<'a> {
    named: BTreeMap<&'a str, Field<'a>>,
    /// By the line that they leave, the ply that they replace, and their own number.
    variations: BTreeMap<(u32, u32, u32), Field<'a>>,
    /// By line and ply.
    comments: BTreeMap<(u32, u32), Field<'a>>,
}

impl<'a> Fields<'a> {
    fn sort(all: Vec<Field<'a>>, faults: &mut Faults) -> Self {
        let mut fields = Self::default();
        for field in all.into_iter().filter(|field| !field.value.is_empty()) {
            if let Some(old) = fields.insert(field).filter(|old| old.value != field.value) {
                faults.add(field.offset, Problem::RepeatedTag { name: field.name.into(), dropped: old.value.into() });
            }
        }
        fields
    }

    /// Returns the field that it replaces.
    fn insert(&mut self, field: Field<'a>) -> Option<Field<'a>> {
        let numbers =
            |prefix| field.name.strip_prefix(prefix)?.split('_').map(|n| n.parse().ok()).collect::<Option<Vec<_>>>();
        match (numbers("move_").as_deref(), numbers("comment").as_deref()) {
            (Some(&[parent, ply, number]), _) => self.variations.insert((parent, ply, number), field),
            (_, Some(&[ply])) => self.comments.insert((0, ply), field),
            (_, Some(&[line, ply])) => self.comments.insert((line, ply), field),
            _ => self.named.insert(field.name, field),
        }
    }

    fn value(&self, name: &str) -> Option<&'a str> {
        self.named.get(name).map(|field| field.value)
    }

    fn start(&self) -> Result<Xiangqi, Problem> {
        let setup = match (self.value("fen"), self.value("binit")) {
            (Some(fen), _) => Setup::from_fen::<Xiangqi>(fen)?,
            (None, Some(digits)) if digits.len() == 64 && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                slots::setup(&std::array::from_fn(|slot| {
                    slots::square_from_digits(&digits.as_bytes()[2 * slot..][..2])
                }))
            }
            (None, Some(other)) => {
                return Err(Problem::Malformed(format!("binit is {}, not 64 digits", excerpt(other))));
            }
            (None, None) => standard_start::<Xiangqi>().to_setup(),
        };
        let first_move =
            moves(self.value("movelist").unwrap_or_default()).first().and_then(|digits| decode(digits).ok());
        Ok(slots::position(setup, first_move)?)
    }

    /// A field without a tag of its own becomes one under its own name.
    fn tags(&self) -> Result<Tags, Limit> {
        if self.named.len() > limits::TAGS {
            return Err(Limit::Tags);
        }
        let is_known = |name: &str| OTHER_FIELDS.contains(&name) || TAG_FIELDS.iter().any(|&(field, _)| field == name);
        let unknown = self.named.keys().filter(|name| !is_known(name)).map(|&name| (name, name));
        let mut tags = Tags::default();
        for (field, tag) in TAG_FIELDS.into_iter().chain(unknown) {
            // `red` has the team and the name, and `redname` the name alone.
            let player = tag.strip_suffix("Name").filter(|&side| matches!(side, "Red" | "Black"));
            let tag = player.filter(|side| tags.get(side).is_none()).unwrap_or(tag);
            self.value(field).into_iter().for_each(|value| tags.set(tag, unescape(value)));
        }
        Ok(tags)
    }
}

fn read_record(mut fields: Fields, faults: &mut Faults) -> Result<Record<Xiangqi>, Problem> {
    let mut record = Record::new(fields.start()?);
    record.tags = fields.tags()?;
    let result = unescape(fields.value("result").unwrap_or_default());
    record.result = GameResult::from_field(&result, record.start().turn(), &mut record.tags);

    let main = fields.named.get("movelist").copied().unwrap_or(Field { offset: 0, name: "", value: "" });
    let mut pending = BTreeMap::from([((0, 0), (main, NodeId::ROOT, record.start().clone()))]);
    let mut is_whole = true;
    // Lines are added in the order of their numbers, which is that of the alternatives to a move.
    while let Some(((number, _), (field, mut node, mut position))) = pending.pop_first() {
        let moves = moves(field.value);
        for index in 0.. {
            let ply = record.ply(node) as u32;
            if let Some(comment) = fields.comments.remove(&(number, ply)) {
                record.notes_mut(node).add_comment(&unescape(&comment.value.replace(LINE_BREAK, "\n")));
            }
            let checked = moves.get(index).map(|digits| Ok::<_, Problem>(slots::check(&position, decode(digits)?)?));
            let next = match checked.transpose() {
                Ok(next) => next,
                Err(problem) => {
                    let rest = Rest { after: node, is_variation: number > 0, text: &moves[index..].join(" ") };
                    faults.end_line(field.offset, &position, problem, rest);
                    is_whole = false;
                    break;
                }
            };
            let branches = (number, ply + 1, 0)..=(number, ply + 1, u32::MAX);
            for ((.., branch), field) in fields.variations.extract_if(branches, |_, _| true) {
                pending.insert((branch, field.offset), (field, node, position.clone()));
            }
            let Some(mv) = next else { break };
            (node, position) = (record.add(node, mv)?, position.after(mv));
        }
    }

    let unattached = Vec::from_iter(fields.variations.values().chain(fields.comments.values()));
    if let Some(first) = unattached.first() {
        let lines = Vec::from_iter(unattached.iter().map(|field| format!("{}: {}", field.name, field.value)));
        let after = record.main_line().last().unwrap_or(NodeId::ROOT);
        let rest = Rest { after, is_variation: true, text: &lines.join("\n") };
        faults.keep(&record.final_position(), &Problem::Unattached, rest);
        // After a bad move, what hung on the rest of its line needs no warning of its own.
        if is_whole {
            faults.add(first.offset, Problem::Unattached);
        }
    }
    Ok(record)
}

/// Four digits each. Mail and forums wrap long lines, so white space may stand anywhere among them.
fn moves(digits: &str) -> Vec<String> {
    let digits = Vec::from_iter(digits.chars().filter(|c| !c.is_whitespace()));
    digits.chunks(4).map(String::from_iter).collect()
}

fn decode(digits: &str) -> Result<Move, Problem> {
    let malformed = || Problem::Malformed(format!("{} is not a move of four digits on the board", excerpt(digits)));
    slots::move_from_digits(digits.as_bytes()).ok_or_else(malformed)
}

/// Values are HTML, since a page shows them as they are.
fn unescape(value: &str) -> String {
    html::unescape(&["<br>", "<br/>", "<br />"].iter().fold(value.to_owned(), |value, tag| value.replace(tag, "\n")))
}
