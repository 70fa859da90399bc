//! Finds the fields of the next game, and where that ends.

use std::collections::HashSet;
use std::ops::Range;

use memchr::memmem;

use super::TAG_FIELDS;
use crate::text_formats::LOOKAHEAD;
use crate::{html, pgn};

const NAME: &str = "DhtmlXQ";
const FIELD_START: &str = "[DhtmlXQ_";
const FIELD_END: &str = "[/DhtmlXQ_";

pub fn is_start(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|rest| rest.strip_prefix('/').unwrap_or(rest).starts_with(NAME))
}

pub fn first_field(text: &str) -> Option<usize> {
    memmem::find(text.as_bytes(), FIELD_START.as_bytes())
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    /// Where it stands in the game's text.
    pub offset: usize,
    pub name: &'a str,
    pub value: &'a str,
}

/// A game runs to the start of the next, not to its own closing mark: pages put fields outside their block too.
#[derive(Default)]
pub struct Block<'a> {
    pub length: usize,
    /// Empty ones too.
    pub fields: Vec<Field<'a>>,
    /// The first words that stand between its fields.
    pub stray_text: Option<Range<usize>>,
    /// Whether the input ends inside its last field.
    pub is_truncated: bool,
}

enum Mark<'a> {
    Open,
    Close,
    Field(Field<'a>),
}

impl<'a> Block<'a> {
    /// `None` if that takes more of the input.
    pub fn scan(text: &'a str, is_complete: bool) -> Option<Self> {
        let (mut block, mut names, mut is_wrapped) = (Self::default(), HashSet::new(), false);
        loop {
            let start = next_mark(text, block.length);
            let gap = block.length..start.unwrap_or(text.len());
            if block.length > 0 && pgn::has_game(&text[gap.clone()]) {
                return Some(block);
            }
            let Some(start) = start else { return is_complete.then_some(block) };
            let (mark, end) = read_mark(text, start);
            if !is_complete && end + LOOKAHEAD > text.len() {
                return None;
            }
            match mark {
                Mark::Open if block.length > 0 => return Some(block),
                Mark::Open => is_wrapped = true,
                Mark::Close => is_wrapped = false,
                Mark::Field(field) => {
                    // Without wrappers, only a field that comes again shows that another game has begun.
                    let is_whole = names.contains("movelist");
                    let is_repeat = !field.value.is_empty() && !names.insert(field.name);
                    if is_repeat && (matches!(field.name, "movelist" | "binit") || (is_whole && !is_wrapped)) {
                        if !is_wrapped {
                            block.leave_next_heading(field.name, &text[end..]);
                        }
                        return Some(block);
                    }
                    block.is_truncated = end == text.len() && !text[start..].contains(FIELD_END);
                    block.fields.push(field);
                }
            }
            if block.stray_text.is_none() && html::without_tags(&text[gap.clone()]).contains(char::is_alphanumeric) {
                block.stray_text = Some(gap);
            }
            block.length = end;
        }
    }

    /// Leaves to the next game the last fields, if they usually come before its field `next`, which `rest` follows.
    fn leave_next_heading(&mut self, next: &str, rest: &str) {
        let tags = TAG_FIELDS.iter().map(|&(name, _)| name).take_while(|&name| name != "timerule");
        let order = Vec::from_iter(["ver", "init"].into_iter().chain(tags).chain(["binit", "fen", "movelist"]));
        let earlier = &order[..order.iter().position(|&name| name == next).unwrap_or(0)];
        let Some(last) = self.fields.iter().rposition(|field| !earlier.contains(&field.name)) else { return };
        let Some(&first) = self.fields.get(last + 1) else { return };
        // If the next game has the same field in the same place, this file just has another order.
        if !rest.trim_start().starts_with(&format!("{FIELD_START}{}]", first.name)) {
            self.fields.truncate(last + 1);
            self.stray_text.take_if(|stray| stray.start >= first.offset);
            self.length = first.offset;
        }
    }
}

fn next_mark(text: &str, from: usize) -> Option<usize> {
    memchr::memchr_iter(b'[', &text.as_bytes()[from..]).map(|at| from + at).find(|&at| is_start(&text[at..]))
}

/// The mark at `start` and where it ends. A value ends at any closing mark, because the names in those are often wrong.
fn read_mark(text: &str, start: usize) -> (Mark<'_>, usize) {
    let bracket_end = |start: usize| {
        let name_length =
            text[start + 1..].bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || b"_/".contains(&byte));
        let name_end = start + 1 + name_length.count();
        name_end + usize::from(text[name_end..].starts_with(']'))
    };
    let end = bracket_end(start);
    let Some(name) = text[start..end].strip_prefix(FIELD_START) else {
        return (if text[start..].starts_with("[/") { Mark::Close } else { Mark::Open }, end);
    };
    let value_end = next_mark(text, end).unwrap_or(text.len());
    let field = Field { offset: start, name: name.trim_end_matches(']'), value: text[end..value_end].trim() };
    (Mark::Field(field), if text[value_end..].starts_with(FIELD_END) { bracket_end(value_end) } else { value_end })
}
