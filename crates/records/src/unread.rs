//! The text that follows a fault. It stays in the game's comments, as `[%unread illegal 2... Nf5 3. d4]`, and so
//! travels through every format.

use std::fmt;

use riverrook_rules::MoveError;
use riverrook_rules::notation::{excerpt, spelled_move_length};
use serde::{Deserialize, Serialize};

use crate::{Problem, html};

pub(crate) const OPENING: &str = "[%unread ";
const IN_VARIATION: &str = "variation";

/// A part of a game's text that could not be read as moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct Unread {
    pub cause: Cause,
    /// Whether the fault is in a variation. Otherwise it cuts the game short.
    pub variation: bool,
    /// The move at which reading stopped: `12.` for White's and `12...` for Black's.
    pub number: String,
    /// The first word of the text, which is the faulty move. It is empty if the cause is not a move.
    pub word: String,
    /// As the file had it, from the fault to the end of its line of play.
    pub text: String,
}

/// Why a text could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema), ts(rename = "UnreadCause"), schema(as = UnreadCause))]
pub enum Cause {
    Illegal,
    Ambiguous,
    /// It does not have the form of a move.
    Unreadable,
    /// The move's number belongs to the other side, so a move is missing.
    Misnumbered,
    /// A variation or comment has no move to belong to.
    Misplaced,
    /// The file ends too early.
    Truncated,
}

riverrook_rules::names!(Cause, "cause": Illegal = "illegal", Ambiguous = "ambiguous", Unreadable = "unreadable",
    Misnumbered = "misnumbered", Misplaced = "misplaced", Truncated = "truncated");

impl Cause {
    pub(crate) fn of(problem: &Problem) -> Self {
        match problem {
            Problem::Move(MoveError::Illegal { .. }) | Problem::NullMoveInCheck => Self::Illegal,
            Problem::Move(MoveError::Ambiguous { .. }) => Self::Ambiguous,
            Problem::WrongSide(_) => Self::Misnumbered,
            Problem::EarlyVariation | Problem::Unattached => Self::Misplaced,
            Problem::Truncated => Self::Truncated,
            _ => Self::Unreadable,
        }
    }
}

impl Unread {
    pub(crate) fn new(cause: Cause, variation: bool, number: &str, text: &str) -> Self {
        const LONGEST_WORD: usize = 24;
        let text = text.trim();
        let word = match (cause, spelled_move_length(text)) {
            (Cause::Misnumbered | Cause::Misplaced | Cause::Truncated, _) => String::new(),
            (_, Some(length)) => text[..length].into(),
            (_, None) => {
                let is_in_word = |c: &char| !(c.is_whitespace() || c.is_control() || "(){}[],;".contains(*c));
                text.chars().take_while(is_in_word).take(LONGEST_WORD).collect()
            }
        };
        Self { cause, variation, number: number.into(), word, text: text.into() }
    }

    /// The first hundred, or `None` for a game that was read whole.
    #[doc(hidden)]
    pub fn list(mut all: Vec<Self>) -> Option<Vec<Self>> {
        all.truncate(100);
        if all.is_empty() { None } else { Some(all) }
    }

    /// The number and the faulty move, such as `2... Nf5`.
    pub fn place(&self) -> String {
        format!("{} {}", self.number, self.word).trim_end().into()
    }

    /// The same fault with only the start of its text, as suits a list.
    pub fn shortened(&self) -> Self {
        const MOST: usize = 80;
        let text = match self.text.char_indices().nth(MOST) {
            Some((cut, _)) => format!("{}…", &self.text[..cut]),
            None => self.text.clone(),
        };
        Self { text, number: self.number.clone(), word: self.word.clone(), ..*self }
    }

    pub(crate) fn command(&self) -> String {
        let text = html::escape(&self.text, "{}[]");
        let operands = [if self.variation { IN_VARIATION } else { "" }, self.cause.name(), &self.number, &text];
        format!("{OPENING}{}]", operands.join(" ").trim())
    }

    /// Those that a comment holds.
    pub fn all_in(comment: &str) -> impl Iterator<Item = Self> {
        comment.split(OPENING.trim_end()).skip(1).filter_map(|rest| Self::parse(rest.split_once(']')?.0))
    }

    fn parse(operands: &str) -> Option<Self> {
        fn first_word(text: &str) -> (&str, &str) {
            text.trim_start().split_once(char::is_whitespace).unwrap_or((text.trim_start(), ""))
        }
        let after_variation = operands.trim_start().strip_prefix(IN_VARIATION);
        let (name, rest) = first_word(after_variation.unwrap_or(operands));
        let cause = Cause::ALL.into_iter().find(|cause| cause.name() == name)?;
        let (number, text) = first_word(rest);
        number.trim_end_matches('.').parse::<u16>().ok().filter(|_| number.len() <= "65535...".len())?;
        Some(Self::new(cause, after_variation.is_some(), number, &html::unescape(text)))
    }
}

impl fmt::Display for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = excerpt(&self.word);
        match self.cause {
            Cause::Illegal => write!(f, "{word} is illegal here")?,
            Cause::Ambiguous => write!(f, "{word} is ambiguous")?,
            Cause::Unreadable => write!(f, "{word} is not a move")?,
            Cause::Misnumbered => f.write_str("the move is missing or misnumbered")?,
            Cause::Misplaced => f.write_str("a variation or comment has no move to belong to")?,
            Cause::Truncated => return f.write_str("the file ended in the middle of the game"),
        }
        write!(f, "; {} is kept unread", excerpt(&self.text))
    }
}
