//! Reads every notation that names the target square, in both games: `Nbd2`, `Ng1-f3`, `e7e8q`, `H2-E2`, `Che2`.

use super::error::{Matches, Mismatch};
use super::{Dialect, Language};
use crate::{Bitboard, Game, GameKind, Move, Role, Square, fen};

/// What a text says of its move.
struct Pattern {
    role: Option<Role>,
    file: Option<usize>,
    rank: Option<usize>,
    captures: bool,
    to: Square,
    promotion: Option<Role>,
}

pub(super) fn read<G: Game>(position: &G, text: &str, dialect: Dialect) -> Result<Move, Mismatch> {
    let mut matches = Matches::default();
    let exact = Pattern::parse::<G>(text, dialect);
    if let Some(pattern) = &exact {
        pattern.find(position, &mut matches);
        // `bc4` may as well be a bishop's move typed in a hurry.
        if !matches.is_empty() && (pattern.role.is_some() || pattern.captures || !text.starts_with('b')) {
            return matches.only(|| Mismatch::Unreadable);
        }
    }
    let recased = recased::<G>(text, dialect);
    for pattern in recased.iter().flatten() {
        pattern.find(position, &mut matches);
    }
    matches.only(|| match exact.iter().chain(recased.iter().flatten()).next() {
        Some(pattern) => Mismatch::illegal(position, |mv| pattern.fits_origin(position, mv.from())),
        None => Mismatch::Unreadable,
    })
}

pub(super) fn is_readable<G: Game>(text: &str, dialect: Dialect) -> bool {
    Pattern::parse::<G>(text, dialect).is_some() || recased::<G>(text, dialect).iter().any(Option::is_some)
}

/// The readings of a text all in one case, such as `nf3` or `H2-E2`: its first letter is a file, or a piece.
fn recased<G: Game>(text: &str, dialect: Dialect) -> [Option<Pattern>; 2] {
    const LONGEST: usize = 12;
    let has = |case: fn(&u8) -> bool| text.bytes().any(|byte| byte != b'x' && case(&byte));
    let is_mixed = has(u8::is_ascii_lowercase) && text.starts_with(char::is_uppercase);
    if is_mixed || !(2..=LONGEST).contains(&text.len()) || !text.is_ascii() {
        return [None, None];
    }
    let mut text = text.to_ascii_lowercase();
    let as_file = Pattern::parse::<G>(&text, dialect);
    if as_file.as_ref().is_some_and(Pattern::is_coordinates) {
        return [as_file, None];
    }
    text[..1].make_ascii_uppercase();
    let as_piece = Pattern::parse::<G>(&text, dialect);
    [as_file, as_piece]
}

fn role_of<G: Game>(letter: char, language: Language) -> Option<Role> {
    match G::KIND {
        GameKind::Chess => language.role(letter),
        GameKind::Xiangqi => fen::role_of::<G>(letter),
    }
}

impl Pattern {
    /// Parses from the end, where the only part that is always present stands.
    #[inline]
    fn parse<G: Game>(text: &str, dialect: Dialect) -> Option<Self> {
        let first_rank = if dialect.ranks_from_one { 1 } else { G::FIRST_RANK };
        let first = text.chars().next()?;
        let role = if first.is_ascii_lowercase() { None } else { Some(role_of::<G>(first, dialect.language)?) };
        let (text, promotion) = split_promotion::<G>(&text[role.map_or(0, |_| first.len_utf8())..], dialect.language)?;

        let mut rest = text.as_bytes();
        let to_rank = pop_rank::<G>(&mut rest, first_rank)?;
        let to = Square::new::<G>(pop_file::<G>(&mut rest)?, to_rank);
        let captures = matches!(rest, [.., b'x' | b'X' | b':']);
        if captures || matches!(rest, [.., b'-' | b' ']) {
            rest.split_off_last();
        }
        let rank = pop_rank::<G>(&mut rest, first_rank);
        let file = pop_file::<G>(&mut rest);
        rest.is_empty().then_some(Self { role, file, rank, captures, to, promotion })
    }

    /// Whether both squares are given in full, so that the piece needs no name.
    fn is_coordinates(&self) -> bool {
        self.file.is_some() && self.rank.is_some()
    }

    fn movers<G: Game>(&self, position: &G) -> G::Bits {
        match self.role {
            None if self.is_coordinates() => position.by_color(position.turn()),
            role => position.by_piece(role.unwrap_or(Role::Pawn).of(position.turn())),
        }
    }

    fn fits_origin<G: Game>(&self, position: &G, from: Square) -> bool {
        self.movers(position).has(from) && (!self.is_coordinates() || self.is_on_lines::<G>(self.file, from))
    }

    #[inline]
    fn is_on_lines<G: Game>(&self, file: Option<usize>, from: Square) -> bool {
        file.is_none_or(|file| from.file::<G>() == file) && self.rank.is_none_or(|rank| from.rank::<G>() == rank)
    }

    #[inline]
    fn find<G: Game>(&self, position: &G, matches: &mut Matches) {
        let is_push = match G::KIND {
            // `d5` is never a capture.
            GameKind::Chess => self.role.is_none() && !self.captures,
            GameKind::Xiangqi => false,
        };
        let file = self.file.or(is_push.then_some(self.to.file::<G>()));
        for from in self.movers(position).squares().filter(|&from| self.is_on_lines::<G>(file, from)) {
            let Some(mv) = self.move_from(position, from) else { continue };
            match (position.promotion(mv), self.promotion) {
                (None, None) => matches.add(mv),
                (Some(_), wanted) => [Role::Queen, Role::Rook, Role::Bishop, Role::Knight]
                    .into_iter()
                    .filter(|&role| wanted.is_none_or(|wanted| wanted == role))
                    .for_each(|role| matches.add(mv.promoting_to(role))),
                (None, Some(_)) => {}
            }
        }
    }

    /// Castling is found only from coordinates, which name either the king's landing square or the rook.
    #[inline]
    fn move_from<G: Game>(&self, position: &G, from: Square) -> Option<Move> {
        let mv = Move::new(from, self.to);
        if position.is_legal(mv) {
            (self.is_coordinates() || !position.by_color(position.turn()).has(self.to)).then_some(mv)
        } else if self.is_coordinates() && from == position.king(position.turn()) {
            position.legal_moves().into_iter().find(|&mv| mv.from() == from && position.written_target(mv) == self.to)
        } else {
            None
        }
    }
}

/// Takes `=Q`, `Q`, `q`, `/Q` or `(Q)` off the end.
#[inline]
fn split_promotion<G: Game>(text: &str, language: Language) -> Option<(&str, Option<Role>)> {
    if text.as_bytes().last()?.is_ascii_digit() {
        return Some((text, None));
    }
    let mut rest = text.strip_suffix(')').unwrap_or(text).chars();
    let letter = match G::KIND {
        GameKind::Chess => rest.next_back()?,
        GameKind::Xiangqi => return None,
    };
    // Coordinates end in an English letter wherever they are written.
    let in_coordinates = || Language::ENGLISH.role(letter.to_ascii_uppercase()).filter(|_| letter.is_lowercase());
    let role = language.role(letter.to_ascii_uppercase()).or_else(in_coordinates)?;
    let text = rest.as_str();
    Some((text.strip_suffix(['=', '/', '(']).unwrap_or(text), Some(role)))
}

#[inline]
fn pop_rank<G: Game>(text: &mut &[u8], first_rank: usize) -> Option<usize> {
    let (rest, number) = match *text {
        [rest @ .., b'1', b'0'] => (rest, 10),
        [rest @ .., digit @ b'0'..=b'9'] => (rest, usize::from(digit - b'0')),
        _ => return None,
    };
    let rank = number.checked_sub(first_rank).filter(|&rank| rank < G::RANKS)?;
    *text = rest;
    Some(rank)
}

#[inline]
fn pop_file<G: Game>(text: &mut &[u8]) -> Option<usize> {
    let (letter, rest) = text.split_last()?;
    let file = Some(usize::from(letter.wrapping_sub(b'a'))).filter(|&file| file < G::FILES)?;
    *text = rest;
    Some(file)
}
