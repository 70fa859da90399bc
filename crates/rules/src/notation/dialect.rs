//! The choices that a single move does not show, and that hold for a whole game.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::str::FromStr;

use super::{Notation, algebraic, relative, text};
use crate::{Chess, GameKind, Role, Xiangqi};

/// How to take the texts that mean different moves to different writers. The default suits a typed move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dialect {
    /// Whose piece letters chess moves have.
    pub language: Language,
    /// Whether xiangqi ranks count 1 to 10 rather than 0 to 9.
    pub ranks_from_one: bool,
    pub signs: Signs,
}

/// Which notation a lettered xiangqi move is in: `P2.3` moves a pawn sideways in WXF, a cannon forward in Vietnamese.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Signs {
    #[default]
    Either,
    Wxf,
    Vietnamese,
}

impl Dialect {
    /// The dialect in which moves are written in `notation`.
    pub fn of(notation: Notation) -> Self {
        let signs = if notation == Notation::Vietnamese { Signs::Vietnamese } else { Signs::Wxf };
        Self { signs, ..Self::default() }
    }

    /// The dialects that a game with these moves may be in, the most usual first.
    pub fn candidates<'a>(game: GameKind, moves: impl IntoIterator<Item = &'a str>) -> Vec<Self> {
        let moves: Vec<_> = moves.into_iter().map(text::normalize).collect();
        let count = |is_readable: &dyn Fn(&str) -> bool| moves.iter().filter(|text| is_readable(text)).count();
        let usual = Self::of(Notation::default_for(game));
        let mut dialects = vec![usual];
        match game {
            GameKind::Chess => {
                // Without a letter that English lacks, an illegal English `Re2` would pass for a French king move.
                let readable = |dialect| count(&|text| algebraic::is_readable::<Chess>(text, dialect));
                let in_english = readable(usual);
                let foreign = Language::all().map(|language| Self { language, ..usual });
                dialects.extend(foreign.filter(|&dialect| readable(dialect) > in_english));
            }
            GameKind::Xiangqi => {
                let from_one = Self { ranks_from_one: true, ..usual };
                if count(&|text| algebraic::is_readable::<Xiangqi>(text, from_one)) > 0 {
                    dialects.push(from_one);
                }
                let readable = |signs| count(&|text| relative::is_readable(text, signs));
                if readable(Signs::Vietnamese) >= readable(Signs::Wxf).max(1) {
                    dialects.push(Self::of(Notation::Vietnamese));
                }
            }
        }
        dialects
    }
}

/// The languages that share a set of letters, and their king, queen, rook, bishop and knight.
const LETTERS: [(&[&str], [char; 5]); 16] = [
    (&["English"], ['K', 'Q', 'R', 'B', 'N']),
    (&["German", "Danish", "Norwegian", "Swedish"], ['K', 'D', 'T', 'L', 'S']),
    (&["Polish"], ['K', 'H', 'W', 'G', 'S']),
    (&["Spanish", "Italian", "Catalan"], ['R', 'D', 'T', 'A', 'C']),
    (&["French"], ['R', 'D', 'T', 'F', 'C']),
    (&["Portuguese"], ['R', 'D', 'T', 'B', 'C']),
    (&["Romanian"], ['R', 'D', 'T', 'N', 'C']),
    (&["Dutch"], ['K', 'D', 'T', 'L', 'P']),
    (&["Czech", "Slovak"], ['K', 'D', 'V', 'S', 'J']),
    (&["Hungarian"], ['K', 'V', 'B', 'F', 'H']),
    (&["Finnish"], ['K', 'D', 'T', 'L', 'R']),
    (&["Icelandic"], ['K', 'D', 'H', 'B', 'R']),
    (&["Turkish"], ['Ş', 'V', 'K', 'F', 'A']),
    (&["Indonesian"], ['R', 'M', 'B', 'G', 'K']),
    (&["Vietnamese"], ['V', 'H', 'X', 'T', 'M']),
    (&["Russian"], ['♔', 'Ф', 'Л', 'С', 'К']),
];

/// A set of chess piece letters. The default is English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, derive_more::Display)]
#[display("{}", self.names()[0])]
pub struct Language(u8);

impl Language {
    pub const ENGLISH: Self = Self(0);
    /// Its knight is `P`, which in every other language is a pawn.
    pub const DUTCH: Self = Self(7);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..LETTERS.len() as u8).map(Self)
    }

    fn names(self) -> &'static [&'static str] {
        LETTERS[usize::from(self.0)].0
    }

    /// A move in English SAN, with this language's piece letters.
    #[doc(hidden)]
    pub fn spell(self, san: &str) -> String {
        let (english, own) = (LETTERS[0].1, LETTERS[usize::from(self.0)].1);
        san.chars().map(|c| english.iter().position(|&letter| letter == c).map_or(c, |index| own[index])).collect()
    }

    /// The role that a capital letter or a figurine stands for.
    #[inline]
    pub(super) fn role(self, letter: char) -> Option<Role> {
        const ROLES: [Role; 6] = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
        match LETTERS[usize::from(self.0)].1.iter().position(|&own| own == letter) {
            Some(index) => Some(ROLES[index]),
            None if ('♔'..='♟').contains(&letter) => Some(ROLES[(letter as usize - '♔' as usize) % ROLES.len()]),
            None => (letter == 'P').then_some(Role::Pawn),
        }
    }
}

impl FromStr for Language {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let is_named = |language: &Self| language.names().iter().any(|own| own.eq_ignore_ascii_case(name));
        Self::all().find(is_named).ok_or_else(|| {
            let known = LETTERS.map(|(names, _)| names).concat().join(", ").to_lowercase();
            format!("the piece letters of {name:?} are not known: choose {known}")
        })
    }
}
