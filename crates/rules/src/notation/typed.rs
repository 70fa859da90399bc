//! Reads the moves that a person types, who may use any notation and any language's piece letters.
//!
//! A letter can stand for different pieces: `S` is a Polish knight and a Czech bishop, and `P` a pawn in WXF and a
//! cannon in Vietnamese. The piece is settled before the position is looked at, so that a slip of the finger is refused
//! and does not become a legal move of another piece.

use alloc::vec::Vec;

use super::error::{Matches, Mismatch};
use super::{Dialect, Language, MoveError, Notation, Signs, algebraic, coordinate, relative, san, text};
use crate::{Chess, Game, GameKind, Move, Xiangqi};

/// What is known of the way in which someone writes moves.
#[derive(Clone, Debug)]
pub struct Typist {
    /// Suggestions are written in this.
    notation: Notation,
    signs: Signs,
    /// The languages that the piece letters may be in, the most usual first. Empty for English.
    languages: Vec<Language>,
    /// Whether nothing but one capital speaks for those languages, which a phone may have made of a pawn's file.
    has_one_letter_as_evidence: bool,
}

impl Typist {
    /// The user of `notation` and of `letters` who wrote `texts`, which may show other habits.
    pub fn of(game: GameKind, texts: &[impl AsRef<str>], notation: Notation, letters: Language) -> Self {
        let count = |fits: &dyn Fn(&str) -> bool| texts.iter().filter(|it| fits(&text::normalize(it.as_ref()))).count();
        let signs = Dialect::of(notation).signs;
        let mut typist = Self { notation, signs, languages: Vec::new(), has_one_letter_as_evidence: false };
        match game {
            GameKind::Chess if letters != Language::ENGLISH => typist.languages.push(letters),
            GameKind::Chess => {
                let known_to = |language| count(&|text| knows(language, text) || san::castling_wing(text).is_some());
                let in_english = known_to(Language::ENGLISH);
                if in_english < texts.len() {
                    let most = Language::all().map(known_to).max().unwrap_or(0);
                    typist.languages.extend(Language::all().filter(|&it| most > in_english && known_to(it) == most));
                    typist.has_one_letter_as_evidence = texts.len() - in_english == 1;
                }
            }
            GameKind::Xiangqi => {
                let possible_in = |signs| count(&|text| relative::is_possible(text, signs));
                if possible_in(other(signs)) > possible_in(signs) {
                    typist.signs = other(signs);
                }
            }
        }
        typist
    }

    /// Reads one of the texts as a legal move.
    pub fn read<G: Game>(&self, position: &G, text: &str) -> Result<Move, MoveError> {
        // Coordinates are the same for everyone, but `B2c3` is a bishop's move.
        let as_coordinates = coordinate::read(position, text, G::FIRST_RANK);
        match as_coordinates.filter(|_| text.starts_with(char::is_lowercase)) {
            Some(mv) => Ok(mv),
            None => position.read_typed_move(text, self),
        }
    }

    pub(super) fn read_chess(&self, position: &Chess, text: &str) -> Result<Move, MoveError> {
        if self.languages.is_empty()
            && let Some(mv) = san::read_plain(position, text)
        {
            return Ok(mv);
        }
        self.find_chess(position, &text::normalize(text)).map_err(|why| why.describe(position, text, self.notation))
    }

    /// The most usual language names the piece. The others can only make the text ambiguous.
    fn find_chess(&self, position: &Chess, text: &str) -> Result<Move, Mismatch> {
        let read = |text: &str, language| san::read(position, text, Dialect { language, ..Dialect::default() });
        let languages = self.languages_of(text);
        let Some((&usual, others)) = languages.split_first() else { return read(text, Language::ENGLISH) };
        let mut matches = Matches::default();
        matches.add(read(text, usual)?);

        let mut rivals: Vec<_> = others.iter().map(|&language| read(text, language)).collect();
        if self.has_one_letter_as_evidence && text.starts_with(|first| matches!(first, 'A' | 'C'..='H')) {
            rivals.push(read(&(text[..1].to_ascii_lowercase() + &text[1..]), Language::ENGLISH));
        }
        for rival in rivals {
            match rival {
                Ok(mv) => matches.add(mv),
                Err(Mismatch::Ambiguous(moves)) => moves.into_iter().for_each(|mv| matches.add(mv)),
                Err(_) => {}
            }
        }
        matches.only(|| Mismatch::Unreadable)
    }

    /// The languages that one text may be in. None are named for plain English.
    fn languages_of(&self, text: &str) -> Vec<Language> {
        let own: Vec<_> = self.languages.iter().copied().filter(|&language| knows(language, text)).collect();
        // English seldom writes the `P` of a pawn, which is Dutch for a knight.
        if !own.is_empty() || (knows(Language::ENGLISH, text) && !text.starts_with('P')) {
            return own;
        }
        Language::all().filter(|&language| knows(language, text)).collect()
    }

    /// A text is taken for the other of WXF and Vietnamese only if no position could make it a move in the typist's.
    pub(super) fn read_xiangqi(&self, position: &Xiangqi, text: &str) -> Result<Move, MoveError> {
        let plain = text::normalize(text);
        let (own, other) = (self.signs, other(self.signs));
        let is_foreign = !relative::is_possible(&plain, own)
            && (relative::is_possible(&plain, other) || !relative::is_readable(&plain, own));
        relative::read(position, &plain, if is_foreign { other } else { own })
            .unwrap_or_else(|| algebraic::read(position, &plain, Dialect::default()))
            .map_err(|why| why.describe(position, text, self.notation))
    }
}

fn knows(language: Language, text: &str) -> bool {
    algebraic::is_readable::<Chess>(text, Dialect { language, ..Dialect::default() })
}

fn other(signs: Signs) -> Signs {
    if signs == Signs::Vietnamese { Signs::Wxf } else { Signs::Vietnamese }
}
