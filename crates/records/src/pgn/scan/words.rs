//! What stands between spaces: positions, move numbers, moves and results.

use riverrook_rules::notation::{looks_like_move, narrow, spelled_move_length};

use super::{Scanner, Step, starts_with_move};
use crate::pgn::tag_pair::is_quote;
use crate::pgn::token::{Kind, is_space, is_word_character};
use crate::pgn::{epd, symbols};
use crate::text_formats::LOOKAHEAD;
use crate::{GameResult, json};

impl Scanner<'_> {
    pub(super) fn position_or_word(&mut self, first: char) -> Step {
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
    pub(super) fn leave_next_title(&mut self) {
        let tokens = &mut self.section.tokens;
        let position = tokens.iter().position(|token| token.kind == Kind::Position).filter(|&index| index > 0);
        if let Some(index) = position.filter(|_| !self.progress.has_moves && self.section.tags.is_empty()) {
            self.at = tokens[index].end();
            tokens.truncate(index + 1);
        }
    }

    pub(super) fn number_or_word(&mut self, first: char) -> Step {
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
    pub(super) fn is_number(&self, digits: &str, dots: &str) -> bool {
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

    pub(super) fn number(&mut self, start: usize, digits: &str, dots: &str) -> Step {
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
    pub(super) fn is_restart(&self, start: usize, dots: &str) -> bool {
        let before = self.text[..start].trim_end_matches([' ', '\t']);
        if self.progress.depth > 0 || dots.chars().count() > 1 || !before.ends_with('\n') {
            return false;
        }
        let is_reply = dots == "…" || self.rest().trim_start_matches([' ', '\t']).starts_with(['.', '…']);
        let words_needed = if before.ends_with("\n\n") { 1 } else { 2 };
        self.progress.is_past_move_one || (!is_reply && self.progress.numbered_words >= words_needed)
    }

    pub(super) fn push_word(&mut self, start: usize) {
        let progress = &mut self.progress;
        progress.numbered_words += usize::from(progress.has_moves && progress.has_numbers && progress.depth == 0);
        self.push(Kind::Word, start);
    }

    pub(super) fn word(&mut self) -> Step {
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
    pub(super) fn follows_number(&self) -> bool {
        self.section.tokens.last().is_some_and(|token| token.kind == Kind::Number)
    }

    pub(super) fn spelled_move(&mut self, start: usize) -> bool {
        let Some(length) = spelled_move_length(&self.text[start..]) else { return false };
        self.at = start + length;
        self.progress.has_moves = true;
        self.push_word(start);
        true
    }

    /// WXF text has its moves between `START{` and `}END`.
    pub(super) fn skip_opening_brace(&mut self) -> bool {
        let after = self.rest().trim_start_matches(' ').strip_prefix('{');
        after.inspect(|after| self.at = self.text.len() - after.len()).is_some()
    }

    pub(super) fn result(&mut self, start: usize, result: GameResult) -> Step {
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
    pub(super) fn closing_comments(&mut self) {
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
