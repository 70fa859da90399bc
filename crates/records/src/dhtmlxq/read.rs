use std::collections::BTreeMap;
use std::io::{self, Read};

use memchr::memmem;
use riverrook_rules::notation::excerpt;
use riverrook_rules::{Game, Move, Setup, Xiangqi};

use super::{LINE_BREAK, TAG_FIELDS, decode_square};
use crate::encoding::TextStream;
use crate::pgn::standard_start;
use crate::warning::Faults;
use crate::{Entry, GameResult, Limit, NodeId, Problem, Record, limits, slots};

const PREFIX: &str = "[DhtmlXQ";
const FIELD_START: &str = "[DhtmlXQ_";
const FIELD_END: &str = "[/DhtmlXQ";

pub fn first_field(text: &str) -> Option<usize> {
    memmem::find(text.as_bytes(), FIELD_START.as_bytes())
}

/// A game runs to the start of the next, not to its own closing mark: pages put fields outside their block too.
pub fn next_entry<R: Read>(stream: &mut TextStream<R>) -> io::Result<Option<Entry>> {
    loop {
        stream.skip_until(|text| memmem::find(text.as_bytes(), PREFIX.as_bytes()))?;
        let length = loop {
            let text = stream.text();
            match block_starts(text).nth(1) {
                None if !stream.is_complete() && text.len() <= limits::GAME_BYTES => {}
                next => break next.unwrap_or(text.len()),
            }
            stream.extend()?;
        };
        let (text, line) = (&stream.text()[..length], stream.line());
        if text.is_empty() {
            return Ok(None);
        }
        let is_too_large = length > limits::GAME_BYTES;
        let entry = if is_too_large { Some(Entry::refused(Some(line), Limit::GameBytes)) } else { read(text, line) };
        stream.consume(length);
        if is_too_large {
            stream.skip_until(|text| block_starts(text).next())?;
        }
        if entry.is_some() {
            return Ok(entry);
        }
    }
}

fn block_starts(text: &str) -> impl Iterator<Item = usize> {
    let is_start = |rest: &str| ["]", "HTML]", "iFrame]"].iter().any(|ending| rest.starts_with(ending));
    memmem::find_iter(text.as_bytes(), PREFIX).filter(move |start| is_start(&text[start + PREFIX.len()..]))
}

/// A value, and where it stands in the game's text.
#[derive(Clone, Copy)]
struct Field<'a> {
    offset: usize,
    value: &'a str,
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
    /// A value ends at any closing mark, because the names in those are often wrong.
    fn parse(text: &'a str) -> Self {
        let mut fields = Self::default();
        let mut next_offset = 0;
        for (index, piece) in text.split(FIELD_START).enumerate() {
            let offset = next_offset;
            next_offset += piece.len() + FIELD_START.len();
            let Some((name, rest)) = piece.split_once(']').filter(|_| index > 0) else { continue };
            let value = rest.split(FIELD_END).next().unwrap_or_default().trim();
            if !value.is_empty() {
                fields.insert(name, Field { offset, value });
            }
        }
        fields
    }

    fn insert(&mut self, name: &'a str, field: Field<'a>) {
        let numbers =
            |prefix| name.strip_prefix(prefix)?.split('_').map(|n| n.parse().ok()).collect::<Option<Vec<_>>>();
        match (numbers("move_").as_deref(), numbers("comment").as_deref()) {
            (Some(&[parent, ply, number]), _) => self.variations.insert((parent, ply, number), field),
            (_, Some(&[ply])) => self.comments.insert((0, ply), field),
            (_, Some(&[line, ply])) => self.comments.insert((line, ply), field),
            _ => self.named.insert(name, field),
        };
    }

    fn value(&self, name: &str) -> Option<&'a str> {
        self.named.get(name).map(|field| field.value)
    }

    fn start(&self) -> Result<Xiangqi, Problem> {
        let setup = match (self.value("fen"), self.value("binit")) {
            (Some(fen), _) => Setup::from_fen::<Xiangqi>(fen)?,
            (None, Some(digits)) if digits.len() == 64 && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                slots::setup(&std::array::from_fn(|slot| decode_square(&digits.as_bytes()[2 * slot..][..2])))
            }
            (None, Some(other)) => {
                return Err(Problem::Malformed(format!("binit is {}, not 64 digits", excerpt(other))));
            }
            (None, None) => standard_start::<Xiangqi>().to_setup(),
        };
        let first_move = moves(self.value("movelist").unwrap_or_default()).next().and_then(Result::ok);
        Ok(slots::position(setup, first_move)?)
    }
}

/// `None` for a block with nothing in it, such as a page's mention of the format.
fn read(text: &str, line: usize) -> Option<Entry> {
    first_field(text)?;
    let mut faults = Faults::default();
    let record = read_record(Fields::parse(text), &mut faults).map_err(|problem| faults.add(0, problem));
    Some(faults.into_entry(record.ok().map(Into::into), Some((text, line))))
}

fn read_record(mut fields: Fields, faults: &mut Faults) -> Result<Record<Xiangqi>, Problem> {
    let mut record = Record::new(fields.start()?);
    for (field, tag) in TAG_FIELDS {
        fields.value(field).into_iter().for_each(|value| record.tags.set(tag, unescape(value)));
    }
    record.result = fields.value("result").and_then(GameResult::from_word).unwrap_or_default();

    let main = fields.named.get("movelist").copied().unwrap_or(Field { offset: 0, value: "" });
    let mut pending = BTreeMap::from([((0, 0), (main, NodeId::ROOT, record.start().clone()))]);
    let mut is_whole = true;
    // Lines are added in the order of their numbers, which is that of the alternatives to a move.
    while let Some(((number, _), (field, mut node, mut position))) = pending.pop_first() {
        let mut moves = moves(field.value);
        loop {
            let ply = record.ply(node) as u32;
            if let Some(comment) = fields.comments.remove(&(number, ply)) {
                record.notes_mut(node).add_comment(&unescape(&comment.value.replace(LINE_BREAK, "\n")));
            }
            let branches = (number, ply + 1, 0)..=(number, ply + 1, u32::MAX);
            for ((.., branch), field) in fields.variations.extract_if(branches, |_, _| true) {
                pending.insert((branch, field.offset), (field, node, position.clone()));
            }
            match moves.next().map(|mv| Ok::<_, Problem>(slots::check(&position, mv?)?)) {
                Some(Ok(mv)) => (node, position) = (record.add(node, mv)?, position.after(mv)),
                Some(Err(problem)) => {
                    faults.add_at_move(field.offset, &position, problem);
                    is_whole = false;
                    break;
                }
                None => break,
            }
        }
    }
    // After a bad move, what hung on the rest of its line needs no warning of its own.
    if is_whole {
        let unattached = |what| Problem::Malformed(format!("a {what} belongs to a move that the game does not have"));
        fields.variations.values().for_each(|field| faults.add(field.offset, unattached("variation")));
        fields.comments.values().for_each(|field| faults.add(field.offset, unattached("comment")));
    }
    Ok(record)
}

/// Mail and forums wrap long lines, so white space may stand anywhere among the digits.
fn moves(digits: &str) -> impl Iterator<Item = Result<Move, Problem>> {
    let mut digits = digits.chars().filter(|c| !c.is_whitespace()).peekable();
    std::iter::from_fn(move || {
        digits.peek()?;
        let text: String = digits.by_ref().take(4).collect();
        let squares =
            text.as_bytes().split_at_checked(2).and_then(|(from, to)| decode_square(from).zip(decode_square(to)));
        let malformed = || Problem::Malformed(format!("{} is not a move of four digits on the board", excerpt(&text)));
        Some(squares.map(|(from, to)| Move::new(from, to)).ok_or_else(malformed))
    })
}

/// Values are HTML, since a page shows them as they are.
fn unescape(html: &str) -> String {
    let html = ["<br>", "<br/>", "<br />"].iter().fold(html.to_owned(), |html, tag| html.replace(tag, "\n"));
    let mut pieces = html.split('&');
    let mut text = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.split_once(';').and_then(|(name, rest)| Some((entity(name)?, rest))) {
            Some((c, rest)) => text.extend([&*c.encode_utf8(&mut [0; 4]), rest]),
            None => text.extend(["&", piece]),
        }
    }
    text
}

fn entity(name: &str) -> Option<char> {
    match name {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "nbsp" => Some(' '),
        _ => char::from_u32(name.strip_prefix('#')?.parse().ok()?),
    }
}
