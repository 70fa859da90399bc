//! Finds where the next game ends and cuts it into tokens, knowing no rules.
//!
//! PGN, bare move lists, WXF text, FEN and EPD differ only in what stands around the moves, so one scanner reads all.

use std::ops::Range;

use memchr::{memchr, memchr2};
use riverrook_rules::notation::{looks_like_move, narrow, spelled_move_length};

use super::numbers::Number;
use super::prose::{self, Prose};
use super::tag_pair::{TagPair, is_quote, next_tag_line, tag_name, tag_value};
use super::token::{Kind, Token, is_space, is_word_character, plain_token};
use super::{epd, labels, symbols};
use crate::text_formats::LOOKAHEAD;
use crate::{GameResult, cbf, dhtmlxq, html, json, limits};

/// One game, or a stretch of other text between games. Offsets count from its start.
#[derive(Debug, Default)]
pub struct Section {
    pub tags: Vec<TagPair>,
    pub tokens: Vec<Token>,
    pub unclosed_comment: Option<usize>,
    /// Where the first `{` stands that is inside a comment.
    pub inner_brace: Option<usize>,
    /// Whether it was the tags of the next game that ended this section.
    pub precedes_tags: bool,
    /// Where the prose starts that follows the moves.
    pub footer: Option<usize>,
    /// Where the first tag pair stands that interrupts the moves.
    pub stray_tag: Option<usize>,
    /// Whether it has HTML tags or `%` lines, which no token covers.
    pub has_other_text: bool,
}

impl Section {
    /// Scans the section that `text` starts with and returns its length, or `None` if that takes more of the input.
    pub fn scan(&mut self, text: &str, is_complete: bool) -> Option<usize> {
        let (mut tags, mut tokens) = (std::mem::take(&mut self.tags), std::mem::take(&mut self.tokens));
        tags.clear();
        tokens.clear();
        *self = Self { tags, tokens, ..Self::default() };
        let mut scanner = Scanner { text, is_complete, at: 0, section: self, progress: Progress::default() };
        while scanner.step() == Step::Continue {}
        let length = scanner.at;
        self.mark_double_forfeit(text);
        (is_complete || length + LOOKAHEAD < text.len()).then_some(length)
    }

    /// A last `0-0` without a move number is the result, not castling, where the tag has it too.
    fn mark_double_forfeit(&mut self, text: &str) {
        let is_forfeit = |tag: &TagPair| &text[tag.name.clone()] == "Result" && &text[tag.value.clone()] == "0-0";
        let mut ending = self.tokens.iter_mut().rev().filter(|token| token.kind != Kind::Comment);
        if let Some(last) = ending.next().filter(|last| last.text(text) == "0-0")
            && ending.next().is_none_or(|token| token.kind != Kind::Number)
            && self.tags.iter().any(is_forfeit)
        {
            last.kind = Kind::Result(GameResult::Unfinished);
        }
    }
}

#[derive(PartialEq, Eq)]
enum Step {
    Continue,
    End,
}

#[derive(Default)]
struct Progress {
    has_position: bool,
    has_moves: bool,
    has_numbers: bool,
    is_past_move_one: bool,
    /// The words of the main line since its first number. Not kept up past move one.
    numbered_words: usize,
    depth: usize,
    /// Unlike `depth`, this counts those above the moves too.
    open_parentheses: usize,
    /// Lines before this offset are known not to end the game.
    among_moves_until: usize,
    /// Where the last tag starts that follows a blank line, and how many tags precede it.
    tag_gap: Option<(usize, usize)>,
    /// For each open square bracket, whether it began a variation.
    brackets: Vec<bool>,
}

struct Scanner<'a> {
    text: &'a str,
    is_complete: bool,
    at: usize,
    section: &'a mut Section,
    progress: Progress,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The next character, narrowed to ASCII if it is a full-width form, and its length in the text.
    #[inline]
    fn peek(&self) -> Option<(char, usize)> {
        match *self.text.as_bytes().get(self.at)? {
            byte if byte.is_ascii() => Some((char::from(byte), 1)),
            _ => self.rest().chars().next().map(|c| (narrow(c), c.len_utf8())),
        }
    }

    #[inline]
    fn skip_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let start = self.at;
        while let Some((_, length)) = self.peek().filter(|&(c, _)| is_wanted(c)) {
            self.at += length;
        }
        &self.text[start..self.at]
    }

    fn line_end(&self) -> usize {
        memchr(b'\n', self.rest().as_bytes()).map_or(self.text.len(), |length| self.at + length)
    }

    /// Adds a token that runs from `start` to the cursor.
    fn push(&mut self, kind: Kind, start: usize) {
        self.section.tokens.push(Token::new(kind, start, self.at));
    }

    /// A shortcut over the plain moves and move numbers that are most of a game. It stops before anything else.
    #[inline]
    fn plain_tokens(&mut self) {
        while let Some((kind, length)) = plain_token(&self.text.as_bytes()[self.at..]) {
            let start = self.at + 1;
            self.at = start + length;
            self.push(kind, start);
        }
    }

    fn step(&mut self) -> Step {
        if self.progress.is_past_move_one && !self.section.tags.is_empty() {
            self.plain_tokens();
        }
        self.skip_while(is_space);
        let start = self.at;
        let Some((first, length)) = self.peek() else { return Step::End };
        match first {
            '[' | '<' | '{' if start > 0 && self.is_other_format() => return Step::End,
            '[' => return self.bracket(length),
            ']' if !self.progress.brackets.is_empty() => match self.progress.brackets.pop() {
                Some(true) => self.close(length),
                _ => self.at += length,
            },
            '{' => return self.comment(length),
            '}' if self.rest().starts_with("}END") => {
                self.at += "}END".len();
                return Step::End;
            }
            ';' => self.line_comment(length),
            '%' if start == 0 || self.text[..start].ends_with('\n') => self.skip_markup(self.line_end() - start),
            '(' => self.open(length),
            ')' => self.close(length),
            '!' | '?' => self.marks(),
            '$' => self.numbered_glyph(length),
            '<' | '>' => self.angle_bracket(length),
            '.' | '…' => self.at += length,
            _ => return self.text_token(first),
        }
        Step::Continue
    }

    /// Whether a game of another format starts here. A comment may look like JSON, so that must be set apart.
    fn is_other_format(&self) -> bool {
        let (before, rest) = self.text.split_at(self.at);
        let is_set_apart = if self.section.tags.is_empty() {
            before.ends_with('\n')
        } else {
            self.progress.has_moves && before.ends_with("\n\n")
        };
        dhtmlxq::is_start(rest) || cbf::is_start(rest) || (is_set_apart && json::is_document(rest))
    }

    fn text_token(&mut self, first: char) -> Step {
        let before = self.text[..self.at].trim_end_matches([' ', '\t', '\u{3000}']);
        if first.is_alphanumeric() && (before.is_empty() || before.ends_with('\n')) {
            let Progress { has_moves, has_numbers, depth, .. } = self.progress;
            if has_moves && has_numbers {
                let is_set_apart = before[..before.len() - 1].trim_end_matches([' ', '\t']).ends_with('\n');
                if depth == 0 && (epd::fen_length(self.rest()).is_some() || self.ends_in_prose(is_set_apart)) {
                    return Step::End;
                }
            } else if self.section.tags.is_empty() && self.labelled_line() {
                return Step::Continue;
            }
        }
        if !self.progress.has_moves || self.section.tags.is_empty() {
            return self.position_or_word(first);
        }
        self.number_or_word(first)
    }

    /// Takes a line such as `Opening: …` whole, since its value may look like a move or a result.
    fn labelled_line(&mut self) -> bool {
        let (start, line) = (self.at, prose::first_line(self.rest()));
        let is_labelled = labels::is_labelled(line) && !prose::has_numbered_move(line) && !prose::opens_game(line);
        if is_labelled {
            self.at += line.len();
            self.push(Kind::Labelled, start);
        }
        is_labelled
    }

    /// Whether the game ends with the lines of prose that start here, or before them.
    fn ends_in_prose(&mut self, is_set_apart: bool) -> bool {
        if self.at < self.progress.among_moves_until {
            return false;
        }
        match prose::after_moves(self.rest(), is_set_apart, self.is_complete) {
            Prose::Footer(length) => {
                let footer = &self.rest()[..length];
                self.section.has_other_text |=
                    html::has_tags(footer) || footer.lines().any(|line| line.starts_with('%'));
                self.section.footer = Some(self.at);
                self.at += length;
            }
            Prose::Heading => {}
            Prose::Unknown => self.at = self.text.len(),
            Prose::AmongMoves(length) => {
                self.progress.among_moves_until = self.at + length;
                return false;
            }
        }
        true
    }

    fn open(&mut self, length: usize) {
        self.at += length;
        self.progress.open_parentheses += 1;
        self.progress.depth += usize::from(self.progress.has_moves);
        self.push(Kind::Open, self.at - length);
    }

    fn close(&mut self, length: usize) {
        self.at += length;
        self.progress.open_parentheses = self.progress.open_parentheses.saturating_sub(1);
        self.progress.depth = self.progress.depth.saturating_sub(1);
        self.push(Kind::Close, self.at - length);
    }

    fn bracket(&mut self, length: usize) -> Step {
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
    fn push_tag(&mut self, tag: TagPair) -> Step {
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
    fn stray_tag_end(&self, name: Range<usize>) -> Option<usize> {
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

    fn is_next_game(&self, tag: &str) -> bool {
        let has_body = !self.section.tokens.is_empty();
        let Some(first) = self.section.tags.first() else { return has_body };
        // Blank lines and comments also occur among the tags of one game; only a repeat shows that another has begun.
        let follows_blank_line = || self.text[..self.at].ends_with("\n\n");
        let is_repeat = tag == &self.text[first.name.clone()] && (has_body || follows_blank_line());
        self.progress.has_moves || self.progress.has_numbers || is_repeat
    }

    /// A comment that was never closed ends before the tags of the next game, which would be lost otherwise.
    fn comment(&mut self, brace_length: usize) -> Step {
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

    fn line_comment(&mut self, length: usize) {
        let start = self.at + length;
        self.at = self.line_end();
        self.push(Kind::Comment, start);
    }

    fn marks(&mut self) {
        let start = self.at;
        let marks = self.skip_while(|c| c == '!' || c == '?').chars().map(narrow).take(2);
        let index = symbols::MARKS.iter().position(|mark| mark.chars().eq(marks.clone()));
        self.push(Kind::Glyph(index.map_or(0, |index| index as u8 + 1)), start);
    }

    fn numbered_glyph(&mut self, length: usize) {
        let start = self.at;
        self.at += length;
        let number = self.skip_while(|c| c.is_ascii_digit()).parse();
        self.push(number.map_or(Kind::Word, Kind::Glyph), start);
    }

    fn skip_markup(&mut self, length: usize) {
        self.at += length;
        self.section.has_other_text = true;
    }

    /// A null move, a printed glyph, the `<br>` that comes with moves copied from a page, or a remark.
    fn angle_bracket(&mut self, length: usize) {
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

    fn position_or_word(&mut self, first: char) -> Step {
        let Some(length) = epd::fen_length(self.rest()) else { return self.number_or_word(first) };
        if self.progress.has_position || self.progress.has_moves {
            self.leave_next_title();
            return Step::End;
        }
        let start = self.at;
        self.at += length;
        let after = self.text[self.at..self.line_end()].trim_start();
        let has_moves = after.starts_with(|c: char| c.is_ascii_digit() || c == '{')
            || (!after.contains(';') && after.split(' ').next().is_some_and(looks_like_move));
        let keyword_end = after.starts_with("moves").then(|| self.line_end() - after.len() + "moves".len());
        if !has_moves && keyword_end.is_none() {
            self.at = self.line_end();
        }
        self.push(Kind::Position, start);
        self.at = keyword_end.unwrap_or(self.at);
        self.progress.has_position = true;
        Step::Continue
    }

    /// In a list whose positions have titles above them, the lines after one position are the title of the next.
    fn leave_next_title(&mut self) {
        let tokens = &mut self.section.tokens;
        let position = tokens.iter().position(|token| token.kind == Kind::Position).filter(|&index| index > 0);
        if let Some(index) = position.filter(|_| !self.progress.has_moves && self.section.tags.is_empty()) {
            self.at = tokens[index].end();
            tokens.truncate(index + 1);
        }
    }

    fn number_or_word(&mut self, first: char) -> Step {
        let start = self.at;
        if matches!(first, '0' | '1' | '½')
            && let Some((result, length)) = symbols::spaced_result(self.rest())
        {
            self.at += length;
            return self.result(start, result);
        }
        if first.is_ascii_digit() {
            let digits = self.skip_while(|c| c.is_ascii_digit());
            // `1)` is a number too, unless the parenthesis has something to close.
            let is_bracketed = self.progress.open_parentheses == 0 && self.rest().starts_with([')', '）']);
            let dots = self.skip_while(|c| matches!(c, '.' | '…' | '、' | '。') || (is_bracketed && c == ')'));
            let is_ordinal =
                || self.rest().starts_with(['兵', '卒']) && spelled_move_length(&self.text[start..]).is_some();
            if self.is_number(digits, dots) && !is_ordinal() {
                return self.number(start, digits, dots);
            }
            self.at = start;
        }
        self.word()
    }

    /// Tells a move number from a result and from the moves `0-0`, `0000`, `17=8` and `77.8`.
    fn is_number(&self, digits: &str, dots: &str) -> bool {
        let next = self.peek().map(|(c, _)| c);
        if dots.is_empty() {
            return digits != "0000" && !next.is_some_and(|c| matches!(c, '-' | '+' | '=' | '/' | ':' | '–' | '—'));
        }
        if !next.is_some_and(|c| c.is_ascii_digit()) {
            return true;
        }
        let ends_after_digit = !self.rest().chars().nth(1).is_some_and(|c| is_word_character(narrow(c)));
        !(digits == "0" || (digits.chars().count() == 2 && dots.chars().count() == 1 && ends_after_digit))
    }

    fn number(&mut self, start: usize, digits: &str, dots: &str) -> Step {
        if !dots.is_empty() {
            let is_one = matches!(digits, "1" | "01" | "１");
            if is_one && self.is_restart(start, dots) {
                self.at = start;
                return Step::End;
            }
            let progress = &mut self.progress;
            progress.is_past_move_one |= !is_one && progress.has_moves && progress.depth == 0;
            progress.has_numbers = true;
        }
        self.push(Kind::Number, start);
        Step::Continue
    }

    /// Whether this number 1 begins another game: move lists may follow each other with neither tags nor a result.
    fn is_restart(&self, start: usize, dots: &str) -> bool {
        let before = self.text[..start].trim_end_matches([' ', '\t']);
        if self.progress.depth > 0 || dots.chars().count() > 1 || !before.ends_with('\n') {
            return false;
        }
        let is_reply = dots == "…" || self.rest().trim_start_matches([' ', '\t']).starts_with(['.', '…']);
        let words_needed = if before.ends_with("\n\n") { 1 } else { 2 };
        self.progress.is_past_move_one || (!is_reply && self.progress.numbered_words >= words_needed)
    }

    fn push_word(&mut self, start: usize) {
        let progress = &mut self.progress;
        progress.numbered_words += usize::from(progress.has_moves && progress.has_numbers && progress.depth == 0);
        self.push(Kind::Word, start);
    }

    fn word(&mut self) -> Step {
        let start = self.at;
        // Chinese moves need no space between them, so they must be recognised before the end of a word is sought.
        if !self.text.as_bytes()[start].is_ascii() && self.spelled_move(start) {
            return Step::Continue;
        }
        let mut word = self.skip_while(is_word_character);
        if word.is_empty() {
            self.at += self.peek().map_or(0, |(_, length)| length);
            // An unknown sign before a square may be some font's piece, without which the move would pass for a pawn's.
            let sign = &self.text[start..self.at];
            let is_known = sign.is_ascii() || sign.starts_with(is_quote) || symbols::glyph(sign).is_some();
            if !is_known && self.rest().starts_with(|c: char| c.is_ascii_lowercase()) {
                self.skip_while(is_word_character);
            }
            word = &self.text[start..self.at];
        }
        let bytes = word.as_bytes();
        let is_plain_move = bytes[0].is_ascii_alphabetic() && bytes[bytes.len() - 1].is_ascii_digit();
        if !is_plain_move {
            if self.rest().starts_with('∞') && (word.ends_with('=') || word.ends_with("=/")) {
                self.at += '∞'.len_utf8();
                word = &self.text[start..self.at];
            }
            if !word.contains('-') && self.spelled_move(start) {
                return Step::Continue;
            } else if let Some(result) = GameResult::from_word(word) {
                return self.result(start, result);
            } else if word == "START" && self.skip_opening_brace() {
                return Step::Continue;
            } else if let Some(glyph) = symbols::glyph(word).filter(|_| word != "N" || !self.follows_number()) {
                self.push(Kind::Glyph(glyph), start);
                return Step::Continue;
            } else if symbols::is_decoration(word) {
                if symbols::is_pictograph(word) && self.progress.has_moves {
                    self.push(Kind::Comment, start);
                }
                return Step::Continue;
            } else if let Some((length, _)) = symbols::glyph_suffix(word) {
                self.at -= length;
            }
        }
        self.progress.has_moves = self.progress.has_moves || looks_like_move(&self.text[start..self.at]);
        self.push_word(start);
        Step::Continue
    }

    /// There `N` is not the sign of a novelty but a knight parted from its square.
    fn follows_number(&self) -> bool {
        self.section.tokens.last().is_some_and(|token| token.kind == Kind::Number)
    }

    fn spelled_move(&mut self, start: usize) -> bool {
        let Some(length) = spelled_move_length(&self.text[start..]) else { return false };
        self.at = start + length;
        self.progress.has_moves = true;
        self.push_word(start);
        true
    }

    /// WXF text has its moves between `START{` and `}END`.
    fn skip_opening_brace(&mut self) -> bool {
        let after = self.rest().trim_start_matches(' ').strip_prefix('{');
        after.inspect(|after| self.at = self.text.len() - after.len()).is_some()
    }

    fn result(&mut self, start: usize, result: GameResult) -> Step {
        self.push(Kind::Result(result), start);
        let is_in_heading = self.section.tags.is_empty() && !self.progress.has_moves;
        if is_in_heading || self.progress.depth > 0 {
            return Step::Continue;
        }
        self.closing_comments();
        if self.progress.has_numbers && self.section.unclosed_comment.is_none() {
            let end = self.at;
            // Prose that is set apart from a tagged game is more likely about the file than about the game.
            let is_set_apart = self.skip_while(is_space).matches('\n').count() > 1;
            if (is_set_apart && !self.section.tags.is_empty()) || !self.ends_in_prose(true) {
                self.at = end;
            }
        }
        Step::End
    }

    /// Takes the comments after a result, but for those on later lines that introduce the moves of another game.
    fn closing_comments(&mut self) {
        loop {
            self.skip_while(|c| c == ' ' || c == '\t');
            match self.peek() {
                Some((';', length)) => self.line_comment(length),
                Some(('{', length)) if self.comment(length) == Step::End => return,
                Some(('{', _)) => {}
                _ => break,
            }
        }
        let (end, tokens) = (self.at, self.section.tokens.len());
        let is_set_apart = self.skip_while(is_space).contains("\n\n");
        let mut gap = "";
        while let Some(('{', length)) = self.peek().filter(|_| !json::is_document(self.rest())) {
            if self.comment(length) == Step::End {
                return;
            }
            gap = self.skip_while(is_space);
        }
        if !self.is_complete && self.at + LOOKAHEAD >= self.text.len() {
            return;
        }
        let is_introduction = || {
            let next: String = self.rest().chars().take(LOOKAHEAD / 5).take_while(|&c| !is_space(c)).collect();
            let has_moves = next.starts_with(char::is_numeric) || starts_with_move(&next);
            has_moves && (is_set_apart || !gap.contains("\n\n"))
        };
        if self.section.tokens.len() == tokens || is_introduction() {
            self.at = end;
            self.section.tokens.truncate(tokens);
        }
    }
}

/// Whether a word is a move, perhaps joined to its number or, in Chinese, to further moves.
fn starts_with_move(word: &str) -> bool {
    let unnumbered = word.trim_start_matches(|c| matches!(narrow(c), '0'..='9' | '.'));
    [word, unnumbered]
        .into_iter()
        .any(|word| !word.is_empty() && (looks_like_move(word) || spelled_move_length(word).is_some()))
}
