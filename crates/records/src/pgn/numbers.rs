//! Move numbers. They are the only sign that a move is missing, where the next happens to be legal for the other side.

use riverrook_rules::notation::narrow;
use riverrook_rules::{Color, Game};

use super::token::{Kind, Token};

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: u32,
    /// Whether it is written as Black's: `12...` or `12. ...`.
    pub is_reply: bool,
    /// Whether a dot or the like shows it to be a move number.
    pub is_marked: bool,
}

impl Number {
    /// The number that `text` starts with.
    #[inline]
    pub fn parse(text: &str) -> Option<Self> {
        let (mut value, mut rest) = (0_u32, text);
        while let Some((c, digit)) = rest.chars().next().and_then(|c| Some((c, narrow(c).to_digit(10)?))) {
            (value, rest) = (value.saturating_mul(10).saturating_add(digit), &rest[c.len_utf8()..]);
        }
        let after_mark = rest.strip_prefix(|c| matches!(narrow(c), '.' | '、' | '。' | ')'));
        let is_reply =
            after_mark.unwrap_or(rest).trim_start_matches([' ', '\t']).starts_with(|c| matches!(narrow(c), '.' | '…'));
        (rest.len() < text.len()).then_some(Self { value, is_reply, is_marked: after_mark.is_some() || is_reply })
    }

    pub fn of(token: Token, text: &str) -> Option<Self> {
        Self::parse(&text[token.start()..]).filter(|_| token.kind == Kind::Number)
    }

    /// Whether this is the number with which a game begins.
    pub fn is_first(self) -> bool {
        self.value == 1 && self.is_marked && !self.is_reply
    }
}

pub enum Fit {
    Fits,
    /// From the number before.
    Jumps(u32),
    /// The number is for the side that is not to move.
    WrongSide,
}

/// Follows the numbers of one line of play.
#[derive(Clone, Copy)]
pub struct Numbering {
    /// The last number as written, and as the position counted it. A FEN may count from elsewhere.
    last: Option<(u32, u16)>,
    style: Style,
    has_marks: bool,
    /// Whether the next number is the first of a variation. Annotators are often one off there, and no move is missing.
    is_branching: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Usual,
    /// Black's first move is numbered like a move of White's, so nothing can be told from the sides.
    BlackFirst,
    /// `1. e4 2. e5 3. Nf3`
    EveryPly,
}

impl Numbering {
    pub fn new<G: Game>(start: &G, has_fen: bool, text: &str, tokens: &[Token]) -> Self {
        let first = tokens.iter().filter_map(|&token| Number::of(token, text)).find(|number| number.is_marked);
        let style = if numbers_every_ply(text, tokens) {
            Style::EveryPly
        } else if start.turn() == Color::Black && first.is_some_and(|first| !first.is_reply) {
            Style::BlackFirst
        } else {
            Style::Usual
        };
        Self { last: (!has_fen).then_some((1, 1)), style, has_marks: first.is_some(), is_branching: false }
    }

    pub fn for_variation(self) -> Self {
        Self { is_branching: true, ..self }
    }

    fn expected<G: Game>(&self, position: &G) -> i64 {
        let shift = self.last.map_or(0, |(written, counted)| i64::from(written) - i64::from(counted));
        i64::from(position.move_number()) + shift
    }

    /// Whether digits without a dot are a move number all the same, rather than, say, the seconds that a move took.
    pub fn is_move_number<G: Game>(&self, number: Number, position: &G) -> bool {
        number.is_marked || !self.has_marks || i64::from(number.value) == self.expected(position)
    }

    /// Whether a number can only mean the move to be made in `position`.
    pub fn announces<G: Game>(&self, number: Number, position: &G) -> bool {
        let is_side = number.is_reply == (position.turn() == Color::Black);
        self.style == Style::Usual && number.is_marked && is_side && i64::from(number.value) == self.expected(position)
    }

    /// Takes the number of the move to be made in `position`.
    #[inline]
    pub fn check<G: Game>(&mut self, number: Number, position: &G) -> Fit {
        let (value, expected, turn) = (i64::from(number.value), self.expected(position), position.turn());
        let last = self.last.replace((number.value, position.move_number())).map(|(written, _)| written);
        let is_branching = std::mem::take(&mut self.is_branching);
        match (self.style, last) {
            (Style::Usual, _) if number.is_reply && turn == Color::White => Fit::WrongSide,
            (Style::EveryPly, _) | (_, None) => Fit::Fits,
            _ if value == expected || value == i64::from(position.move_number()) => Fit::Fits,
            (Style::BlackFirst, _) if value <= expected + 1 => Fit::Fits,
            (Style::Usual, _) if !number.is_reply && turn == Color::Black && value > expected => Fit::WrongSide,
            _ if is_branching && value.abs_diff(expected) == 1 => Fit::Fits,
            (_, Some(last)) => Fit::Jumps(last),
        }
    }
}

/// With two moves, a missing reply is as likely.
fn numbers_every_ply(text: &str, tokens: &[Token]) -> bool {
    let line = tokens.iter().take_while(|token| token.kind != Kind::Open);
    let (mut line, mut plies) = (line.filter(|token| matches!(token.kind, Kind::Number | Kind::Word)), 0);
    while let Some(&token) = line.next() {
        plies += 1;
        let is_numbered = Number::of(token, text).is_some_and(|number| number.value == plies);
        if !is_numbered || line.next().is_some_and(|word| word.kind != Kind::Word) {
            return false;
        }
    }
    plies > 2
}
