//! PGN of both games, and the plain text that is PGN with parts missing: move lists, WXF text, FEN and EPD.
//!
//! A game is read in three steps. [`scan`] cuts it into tokens, [`read`] works out which game and dialect those are
//! in, and [`replay`] builds the tree while checking each move.

mod epd;
mod heading;
mod labels;
mod numbers;
mod prose;
mod read;
mod replay;
mod scan;
mod start;
mod symbols;
mod tag_pair;
mod token;
mod wrapping;
mod write;

use riverrook_rules::notation::looks_like_move;

use self::read::Habits;
pub(crate) use self::replay::read_move;
use self::scan::Section;
pub(crate) use self::start::standard_start;
pub(crate) use self::tag_pair::is_tag_pair;
pub(crate) use self::token::is_space;
use self::token::{Kind, Token};
pub(crate) use self::write::write;
use crate::text_formats::{Content, Piece, Window};
use crate::{Encoding, Entry, Limit, ReadOptions, limits};

/// What the reader carries from one game of a text to the next.
#[derive(Default)]
pub(crate) struct Games {
    section: Section,
    habits: Habits,
    has_games: bool,
}

impl Games {
    pub fn next_piece(
        &mut self,
        Window { text, line, is_complete }: Window,
        options: &ReadOptions,
        guess: Option<Encoding>,
    ) -> Option<Piece> {
        let length = self.section.scan(text, is_complete)?;
        let (text, has_other_text) = (&text[..length], self.section.has_other_text);
        let entry = if length > limits::GAME_BYTES {
            Some(Entry::refused(Some(line), Limit::GameBytes))
        } else {
            read::section(text, line, &self.section, options, guess, &mut self.habits)
        };
        let has_tag_pairs = !self.section.tags.is_empty();
        let content = match entry {
            Some(entry) => Content::Game(Box::new(Entry { has_other_text, has_tag_pairs, ..entry })),
            None if self.may_be_of_a_game(text) => Content::Skipped,
            None if has_other_text || text.contains(char::is_alphanumeric) => Content::OtherText,
            None => Content::Nothing,
        };
        self.has_games |= matches!(content, Content::Game(_));
        Some(Piece { length, content })
    }

    /// Whether a section that is no game has something of one, or stands on the line on which one ended.
    fn may_be_of_a_game(&self, text: &str) -> bool {
        let tokens = &self.section.tokens;
        let is_numbered = |pair: &[Token]| heading::is_move_number(text, pair[0]) && pair[1].kind == Kind::Word;
        let is_telling = |token: &Token| match token.kind {
            Kind::Word => looks_like_move(token.text(text)),
            kind => kind == Kind::Labelled,
        };
        let follows_result =
            self.has_games && text.lines().next().is_some_and(|line| line.contains(char::is_alphanumeric));
        follows_result || tokens.windows(2).any(is_numbered) || tokens.iter().any(is_telling)
    }
}

/// Whether some line of `text` starts with a tag pair.
pub(crate) fn has_tag_line(text: &str) -> bool {
    is_tag_pair(text.trim_start_matches(is_space)) || tag_pair::next_tag_line(text).is_some()
}

/// Whether a game in one of these formats begins on some line of `text`.
pub(crate) fn has_game(text: &str) -> bool {
    text.lines().map(str::trim).any(|line| is_tag_pair(line) || prose::opens_game(line))
}
