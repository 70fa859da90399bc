//! What stands in brackets of any kind: tags, comments and markup.

use std::ops::Range;

use memchr::memchr2;
use riverrook_rules::notation::narrow;

use super::{Scanner, Section, Step, starts_with_move};
use crate::pgn::numbers::Number;
use crate::pgn::symbols;
use crate::pgn::tag_pair::{TagPair, next_tag_line, tag_name, tag_value};
use crate::pgn::token::{Kind, is_space, is_word_character};
use crate::text_formats::LOOKAHEAD;
use crate::{html, limits};

impl Scanner<'_> {
    pub(super) fn bracket(&mut self, length: usize) -> Step {
        let is_header = !(self.section.tags.is_empty() || self.progress.has_moves || self.progress.has_numbers);
        let Some(name) = tag_name(self.rest(), is_header) else {
            // Books put variations in square brackets, but also footnotes and the `[#]` of a diagram.
            let inside: String =
                self.rest()[length..].chars().take(LOOKAHEAD / 5).take_while(|&c| narrow(c) != ']').collect();
            let has_move = || inside.split(|c| !is_word_character(c)).any(starts_with_move);
            let is_variation = self.progress.has_moves && (inside.contains('{') || has_move());
            self.progress.brackets.push(is_variation);
            if is_variation {
                self.open(length);
            } else {
                self.at += length;
            }
            return Step::Continue;
        };
        let name = self.at + name.start..self.at + name.end;
        if let Some(end) = self.stray_tag_end(name.clone()) {
            let start = std::mem::replace(&mut self.at, end);
            self.section.stray_tag.get_or_insert(start);
            self.push(Kind::Comment, start);
            return Step::Continue;
        } else if self.is_next_game(&self.text[name.clone()]) {
            self.section.precedes_tags = true;
            return Step::End;
        }
        let (value, length) = tag_value(&self.text[name.end..]);
        let value = name.end + value.start..name.end + value.end;
        if self.text[..self.at].ends_with("\n\n") {
            self.progress.tag_gap = Some((self.at, self.section.tags.len()));
        }
        self.at = name.end + length;
        self.push_tag(TagPair { name, value })
    }

    /// A tag that contradicts one above a blank line shows that a game without moves ended there.
    pub(super) fn push_tag(&mut self, tag: TagPair) -> Step {
        let (text, Section { tags, tokens, .. }) = (self.text, &mut *self.section);
        let differs = |old: &TagPair| {
            text[old.name.clone()] == text[tag.name.clone()] && text[old.value.clone()] != text[tag.value.clone()]
        };
        if let Some((gap, count)) = self.progress.tag_gap
            && tags.len() <= limits::TAGS
            && tags[..count].iter().any(differs)
        {
            tags.truncate(count);
            tokens.retain(|token| token.start() < gap);
            self.at = gap;
            return Step::End;
        }
        tags.push(tag);
        Step::Continue
    }

    /// Where a tag pair ends, if it stands alone among moves that go on after it, as `[Diagram "x"]` may.
    pub(super) fn stray_tag_end(&self, name: Range<usize>) -> Option<usize> {
        if !self.progress.has_moves || matches!(&self.text[name.clone()], "Event" | "FEN" | "Game") {
            return None;
        }
        let near = self.text.get(name.end..self.text.floor_char_boundary(self.at + LOOKAHEAD))?;
        let length = tag_value(near).1;
        let next = near[length..].trim_start_matches(is_space);
        let starts_line = self.text[..self.at].trim_end_matches(' ').ends_with('\n');
        let goes_on = match Number::parse(next).filter(|number| number.is_marked) {
            Some(number) => !number.is_first(),
            None => !starts_line && !next.starts_with('['),
        };
        (goes_on && self.progress.has_numbers).then_some(name.end + length)
    }

    pub(super) fn is_next_game(&self, tag: &str) -> bool {
        let has_body = !self.section.tokens.is_empty();
        let Some(first) = self.section.tags.first() else { return has_body };
        // Blank lines and comments also occur among the tags of one game; only a repeat shows that another has begun.
        let follows_blank_line = || self.text[..self.at].ends_with("\n\n");
        let is_repeat = tag == &self.text[first.name.clone()] && (has_body || follows_blank_line());
        self.progress.has_moves || self.progress.has_numbers || is_repeat
    }

    /// A comment that was never closed ends before the tags of the next game, which would be lost otherwise.
    pub(super) fn comment(&mut self, brace_length: usize) -> Step {
        self.at += brace_length;
        let start = self.at;
        loop {
            let rest = self.rest();
            // Full-width braces are mere text in a comment that an ASCII one opened.
            let brace = match brace_length {
                1 => memchr2(b'{', b'}', rest.as_bytes()),
                _ => rest.find(['{', '}', '｛', '｝']),
            };
            let sign = brace.and_then(|offset| rest[offset..].chars().next());
            let sign_length = sign.map_or(0, char::len_utf8);
            match brace.zip(sign) {
                Some((offset, '}' | '｝')) => {
                    self.at += offset;
                    self.push(Kind::Comment, start);
                    self.at += sign_length;
                    return Step::Continue;
                }
                None if !self.is_complete => {
                    self.at = self.text.len();
                    return Step::End;
                }
                _ => {}
            }
            match (next_tag_line(&rest[..brace.unwrap_or(rest.len())]), brace) {
                (None, Some(offset)) => {
                    self.section.inner_brace.get_or_insert(self.at + offset);
                    self.at += offset + sign_length;
                }
                (tags, _) => {
                    self.at += tags.unwrap_or(rest.len());
                    self.push(Kind::Comment, start);
                    self.section.unclosed_comment = Some(start);
                    return Step::End;
                }
            }
        }
    }

    pub(super) fn line_comment(&mut self, length: usize) {
        let start = self.at + length;
        self.at = self.line_end();
        self.push(Kind::Comment, start);
    }

    pub(super) fn marks(&mut self) {
        let start = self.at;
        let marks = self.skip_while(|c| c == '!' || c == '?').chars().map(narrow).take(2);
        let index = symbols::MARKS.iter().position(|mark| mark.chars().eq(marks.clone()));
        self.push(Kind::Glyph(index.map_or(0, |index| index as u8 + 1)), start);
    }

    pub(super) fn numbered_glyph(&mut self, length: usize) {
        let start = self.at;
        self.at += length;
        let number = self.skip_while(|c| c.is_ascii_digit()).parse();
        self.push(number.map_or(Kind::Word, Kind::Glyph), start);
    }

    pub(super) fn skip_markup(&mut self, length: usize) {
        self.at += length;
        self.section.has_other_text = true;
    }

    /// A null move, a printed glyph, the `<br>` that comes with moves copied from a page, or a remark.
    pub(super) fn angle_bracket(&mut self, length: usize) {
        let (start, rest) = (self.at, self.rest());
        let pair = rest.get(..2).unwrap_or_default();
        let mut line = rest.bytes().take(LOOKAHEAD / 2).take_while(|&byte| byte != b'\n');
        if let Some(length) = html::tag_length(rest) {
            self.skip_markup(length);
        } else if let Some(kind) =
            symbols::glyph(pair).map(Kind::Glyph).or(symbols::is_null_move(pair).then_some(Kind::Word))
        {
            self.at += pair.len();
            self.push(kind, start);
        } else if let Some(end) = line.position(|byte| byte == b'>').filter(|_| rest.starts_with('<')) {
            self.at += end + 1;
            self.push(Kind::Comment, start);
        } else {
            self.at += length;
        }
    }
}
