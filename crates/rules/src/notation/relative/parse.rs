//! From text to [`Pattern`]. Each notation has its own spelling of the same few symbols, in the same few orders.

use alloc::string::String;

use super::{Direction, Pattern, Place};
use crate::Role;
use crate::notation::{Signs, narrow};

/// A part of a move before its direction.
#[derive(Clone, Copy)]
enum Symbol {
    Role(Role),
    /// Vietnamese without accents has one word, and often one letter, for the elephant and the king.
    ElephantOrKing,
    Place(Place),
    Number(usize),
}

/// The one to three symbols that say which piece moves.
#[derive(Default)]
struct Subject([Option<Symbol>; 3]);

impl Subject {
    fn push(&mut self, symbol: Symbol) -> Option<()> {
        *self.0.iter_mut().find(|slot| slot.is_none())? = Some(symbol);
        Some(())
    }

    fn moving(self, direction: Direction, number: usize) -> Option<Pattern> {
        use Symbol::{Number, Place as At, Role as Piece};
        let mut symbols = self.0;
        if let [Some(Symbol::ElephantOrKing), second, _] = symbols {
            let is_in_palace = matches!(second, None | Some(Number(4..=6)));
            let is_king = direction == Direction::Sideways || (is_in_palace && number == 1);
            symbols[0] = Some(Piece(if is_king { Role::King } else { Role::Bishop }));
        }
        let (role, file, place) = match (symbols[0]?, symbols[1], symbols[2]) {
            (Piece(role), None, _) => (role, None, None),
            (Piece(role), Some(Number(file)), None) => (role, Some(file), None),
            (Piece(role), Some(At(place)), None) | (At(place), Some(Piece(role)), None) => (role, None, Some(place)),
            (Piece(role), Some(At(place)), Some(Number(file)))
            | (Piece(role), Some(Number(file)), Some(At(place)))
            | (At(place), Some(Piece(role)), Some(Number(file))) => (role, Some(file), Some(place)),
            (At(place), Some(Number(file)), None) | (Number(file), Some(At(place)), None) => {
                (Role::Pawn, Some(file), Some(place))
            }
            (Number(nth), Some(Piece(Role::Pawn)), None) => (Role::Pawn, None, Some(Place::Ordinal(nth))),
            (Number(nth), Some(Number(file)), None) | (Piece(Role::Pawn), Some(Number(nth)), Some(Number(file))) => {
                (Role::Pawn, Some(file), Some(Place::Nth(nth)))
            }
            (At(Place::Plus), Some(At(Place::Plus)), None) => (Role::Pawn, None, Some(Place::Front)),
            (At(Place::Minus), Some(At(Place::Minus)), None) => (Role::Pawn, None, Some(Place::Rear)),
            _ => return None,
        };
        Some(Pattern { role, file, place, direction, number })
    }
}

/// What a normalised text may mean: nothing, one thing, or one thing each in WXF and in Vietnamese.
pub(super) fn readings(text: &str, signs: Signs) -> impl Iterator<Item = Pattern> {
    let in_wxf = if signs == Signs::Vietnamese { None } else { wxf(text) };
    let in_vietnamese = if signs == Signs::Wxf { None } else { vietnamese(text) };
    let in_words = || spelled(text).filter(|&(_, length)| length == text.len()).map(|(pattern, _)| pattern);
    let first = if in_wxf.is_none() && in_vietnamese.is_none() { in_words() } else { in_wxf };
    first.into_iter().chain(in_vietnamese)
}

/// The length of the move that `text` starts with, if it is spelled in Chinese characters or Vietnamese words. Spaces
/// do not tell where such a move ends: the first may have none after it, and the second has them inside.
pub fn spelled_move_length(text: &str) -> Option<usize> {
    spelled(text).map(|(_, length)| length)
}

fn spelled(text: &str) -> Option<(Pattern, usize)> {
    if text.chars().next()?.is_ascii_alphabetic() { vietnamese_words(text) } else { chinese(text) }
}

fn digit(c: char) -> Option<usize> {
    narrow(c).to_digit(10).filter(|&digit| digit > 0).map(|digit| digit as usize)
}

fn wxf(text: &str) -> Option<Pattern> {
    let &[first, second, sign, number] = text.as_bytes() else { return None };
    let direction = match sign {
        b'+' => Direction::Forward,
        b'-' => Direction::Back,
        b'.' | b'=' => Direction::Sideways,
        _ => return None,
    };
    let symbol = |byte: u8| match byte.to_ascii_uppercase() {
        b'+' => Some(Symbol::Place(Place::Plus)),
        b'-' => Some(Symbol::Place(Place::Minus)),
        b'.' | b'=' => Some(Symbol::Place(Place::Middle)),
        b'H' => Some(Symbol::Role(Role::Knight)),
        b'E' => Some(Symbol::Role(Role::Bishop)),
        b'Q' => None,
        _ => digit(byte.into()).map(Symbol::Number).or_else(|| Role::from_letter(byte.into()).map(Symbol::Role)),
    };
    let second_symbol = match (first, second) {
        (b'P' | b'p', b'a'..=b'e') => Symbol::Place(Place::Ordinal(usize::from(second - b'a') + 1)),
        (b'1'..=b'9', b'A'..) => return None,
        _ => symbol(second)?,
    };
    let subject = Subject([Some(symbol(first)?), Some(second_symbol), None]);
    let mut pattern = subject.moving(direction, digit(number.into())?)?;
    match pattern.place {
        None if pattern.role == Role::Pawn => pattern.place = Some(Place::MiddleIfSeveralFit),
        Some(Place::Nth(_)) if first == second => {
            pattern.place = Some(Place::NthOrMiddle { prefers_middle: sign == b'.' });
        }
        _ => {}
    }
    Some(pattern)
}

fn vietnamese(text: &str) -> Option<Pattern> {
    let [letter, rest @ .., sign, number] = text.as_bytes() else { return None };
    let direction = match sign {
        b'.' => Direction::Forward,
        b'/' => Direction::Back,
        b'-' => Direction::Sideways,
        _ => return None,
    };
    let (piece, rest) = match (letter.to_ascii_uppercase(), rest) {
        (b'T', [b'g' | b'G', rest @ ..]) => (Symbol::Role(Role::King), rest),
        (b'T', _) => (Symbol::ElephantOrKing, rest),
        (b'V', _) => (Symbol::Role(Role::Bishop), rest),
        (b'S', _) => (Symbol::Role(Role::Advisor), rest),
        (b'M', _) => (Symbol::Role(Role::Knight), rest),
        (b'X', _) => (Symbol::Role(Role::Rook), rest),
        (b'P', _) => (Symbol::Role(Role::Cannon), rest),
        (b'B' | b'C', _) => (Symbol::Role(Role::Pawn), rest),
        _ => return None,
    };
    let mut subject = Subject([Some(piece), None, None]);
    for &byte in rest {
        subject.push(match byte.to_ascii_lowercase() {
            b't' => Symbol::Place(Place::Front),
            b'g' => Symbol::Place(Place::Middle),
            b's' => Symbol::Place(Place::Rear),
            _ => Symbol::Number(digit(byte.into())?),
        })?;
    }
    subject.moving(direction, digit((*number).into())?)
}

fn vietnamese_words(text: &str) -> Option<(Pattern, usize)> {
    let mut rest = text;
    let mut subject = Subject([Some(vietnamese_piece(&next_word(&mut rest)?)?), None, None]);
    let direction = loop {
        subject.push(match next_word(&mut rest)?.as_str() {
            "tan" | "tien" => break Direction::Forward,
            "thoai" | "lui" => break Direction::Back,
            "binh" => break Direction::Sideways,
            "truoc" => Symbol::Place(Place::Front),
            "giua" => Symbol::Place(Place::Middle),
            "sau" => Symbol::Place(Place::Rear),
            word => Symbol::Number(digit(word.parse().ok()?)?),
        })?;
    };
    let number = digit(next_word(&mut rest)?.parse().ok()?)?;
    Some((subject.moving(direction, number)?, text.len() - rest.len()))
}

fn vietnamese_piece(word: &str) -> Option<Symbol> {
    Some(Symbol::Role(match word {
        "tuong" => return Some(Symbol::ElephantOrKing),
        "soai" => Role::King,
        "si" | "sy" => Role::Advisor,
        "voi" | "tinh" => Role::Bishop,
        "ma" => Role::Knight,
        "xe" => Role::Rook,
        "phao" => Role::Cannon,
        "tot" | "binh" | "chot" => Role::Pawn,
        _ => return None,
    }))
}

/// Takes a digit or a short word off the front, and returns it in lower case without accents.
fn next_word(text: &mut &str) -> Option<String> {
    const ACCENTED: [(&str, char); 6] =
        [("áàảãạâấầ", 'a'), ("éêếề", 'e'), ("íìĩị", 'i'), ("óôốồơớợ", 'o'), ("úùưữ", 'u'), ("ỹ", 'y')];
    let is_accent = |c: char| ('\u{300}'..='\u{36F}').contains(&c);
    let start = text.trim_start_matches(char::is_whitespace);
    let letters = start.chars().take(10).take_while(|&c| c.is_alphabetic() || is_accent(c));
    let length = letters.map(char::len_utf8).sum::<usize>().max(start.chars().next()?.len_utf8());
    *text = &start[length..];
    let plain = |c: char| ACCENTED.iter().find(|(forms, _)| forms.contains(c)).map_or(c, |&(_, plain)| plain);
    Some(start[..length].chars().flat_map(char::to_lowercase).filter(|&c| !is_accent(c)).map(plain).collect())
}

fn chinese(text: &str) -> Option<(Pattern, usize)> {
    let numeral = |c: char| digit(c).or_else(|| Some(super::write::NUMERALS.iter().position(|&own| own == c)? + 1));
    let mut characters = text.char_indices().filter(|&(_, c)| narrow(c) != ' ');
    let mut subject = Subject::default();
    let direction = loop {
        subject.push(match characters.next()?.1 {
            '进' | '進' => break Direction::Forward,
            '退' => break Direction::Back,
            '平' => break Direction::Sideways,
            '帅' | '帥' | '将' | '將' => Symbol::Role(Role::King),
            '仕' | '士' => Symbol::Role(Role::Advisor),
            '相' | '象' => Symbol::Role(Role::Bishop),
            '马' | '馬' | '傌' | '㐷' => Symbol::Role(Role::Knight),
            '车' | '車' | '俥' | '伡' => Symbol::Role(Role::Rook),
            '炮' | '砲' | '包' => Symbol::Role(Role::Cannon),
            '兵' | '卒' => Symbol::Role(Role::Pawn),
            '前' => Symbol::Place(Place::Front),
            '中' => Symbol::Place(Place::Middle),
            '后' | '後' => Symbol::Place(Place::Rear),
            other => Symbol::Number(numeral(other)?),
        })?;
    };
    let (offset, number) = characters.next()?;
    Some((subject.moving(direction, numeral(number)?)?, offset + number.len_utf8()))
}
