//! Finds where the next game ends and cuts it into tokens, knowing no rules.
//!
//! PGN, bare move lists, WXF text, FEN and EPD differ only in what stands around the moves, so one scanner reads all.

mod brackets;
mod words;

use memchr::memchr;
use riverrook_rules::notation::{looks_like_move, narrow, spelled_move_length};

use super::prose::{self, Prose};
use super::tag_pair::TagPair;
use super::token::{Kind, Token, is_space, plain_token};
use super::{epd, labels};
use crate::ccbridge::cbf;
use crate::text_formats::LOOKAHEAD;
use crate::{GameResult, dhtmlxq, html, json};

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
}

/// Whether a word is a move, perhaps joined to its number or, in Chinese, to further moves.
fn starts_with_move(word: &str) -> bool {
    let unnumbered = word.trim_start_matches(|c| matches!(narrow(c), '0'..='9' | '.'));
    [word, unnumbered]
        .into_iter()
        .any(|word| !word.is_empty() && (looks_like_move(word) || spelled_move_length(word).is_some()))
}
