//! The xiangqi notations that say *piece, file, direction, number*: WXF, Chinese and Vietnamese.
//!
//! Each side numbers the files 1 to 9 from its own right, and forward is toward the opponent. The number is the target
//! file, except that it counts steps when a piece moves along its file.

mod parse;
mod write;

pub use self::parse::spelled_move_length;
pub(super) use self::write::write;
use super::Signs;
use super::error::{Matches, Mismatch};
use crate::{Bitboard, Color, Game, Move, Role, Square, Xiangqi};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Direction {
    Forward,
    Back,
    Sideways,
}

/// Which of several like pieces on a file is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Front,
    Middle,
    Rear,
    /// WXF's `+`: the front one, but the second of four or five, whose first is `++`.
    Plus,
    Minus,
    /// Counted from the front of its file.
    Nth(usize),
    /// Counted through all files with several pawns, from the right and from the front.
    Ordinal(usize),
    /// WXF's 1997 text names the middle one by its file alone.
    MiddleIfSeveralFit,
    /// A doubled digit, as in `33+1`: the third on file 3 since 2018, the middle one on file 3 in 1997.
    NthOrMiddle {
        prefers_middle: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Pattern {
    role: Role,
    file: Option<usize>,
    place: Option<Place>,
    direction: Direction,
    number: usize,
}

/// `None` if the text is in none of these notations.
pub(super) fn read(position: &Xiangqi, text: &str, signs: Signs) -> Option<Result<Move, Mismatch>> {
    let mut readings = parse::readings(text, signs);
    let (first, mut matches) = (readings.next()?, Matches::default());
    first.find(position, &mut matches);
    // C is the cannon far more often than the Vietnamese pawn, so it yields only when no cannon move fits.
    if matches.is_empty() || first.role != Role::Cannon {
        readings.for_each(|pattern| pattern.find(position, &mut matches));
    }
    Some(matches.only(|| first.mismatch(position)))
}

pub(super) fn is_readable(text: &str, signs: Signs) -> bool {
    parse::readings(text, signs).next().is_some()
}

/// Whether a text is a move in some position. `P2-5` is none in WXF, where it would take a pawn back.
pub(super) fn is_possible(text: &str, signs: Signs) -> bool {
    parse::readings(text, signs).any(Pattern::is_possible)
}

impl Pattern {
    fn is_possible(self) -> bool {
        let crosses = |counts: &[usize]| self.file.is_none_or(|file| counts.contains(&file.abs_diff(self.number)));
        match (self.role, self.direction) {
            (Role::Rook | Role::Cannon, Direction::Sideways) => self.file != Some(self.number),
            (Role::Rook | Role::Cannon, _) => true,
            (Role::Knight | Role::Bishop | Role::Advisor, Direction::Sideways) | (Role::Pawn, Direction::Back) => false,
            (Role::Knight, _) => crosses(&[1, 2]),
            (Role::Bishop, _) => crosses(&[2]),
            (Role::Advisor, _) | (_, Direction::Sideways) => crosses(&[1]),
            _ => self.number == 1,
        }
    }

    /// Offers the moves of the piece on the file named or, if there is none, of all its like.
    fn mismatch(self, position: &Xiangqi) -> Mismatch {
        let us = position.turn();
        let pieces = position.by_piece(self.role.of(us));
        let file = self.file.filter(|&file| pieces.squares().any(|square| file_number(square, us) == file));
        Mismatch::illegal(position, |mv| {
            pieces.has(mv.from()) && file.is_none_or(|file| file_number(mv.from(), us) == file)
        })
    }

    fn find(self, position: &Xiangqi, matches: &mut Matches) {
        let us = position.turn();
        let fitting = || {
            let movers = position.by_piece(self.role.of(us)).squares();
            let named = movers.filter(|&from| self.file.is_none_or(|file| file == file_number(from, us)));
            named.filter_map(|from| Some(Move::new(from, self.target(from, us)?))).filter(|&mv| position.is_legal(mv))
        };
        let is_placed = |mv: &Move| {
            let Some(place) = self.place else { return true };
            let tandem = Tandem::of(position, mv.from());
            match place {
                Place::MiddleIfSeveralFit => {
                    tandem.count.is_multiple_of(2) || tandem.is_middle() || fitting().count() == 1
                }
                _ => tandem.is(place),
            }
        };
        fitting().filter(is_placed).for_each(|mv| matches.add(mv));
    }

    fn target(self, from: Square, us: Color) -> Option<Square> {
        let (from_file, numbered_file) = (from.file::<Xiangqi>(), us.pick(9 - self.number, self.number - 1));
        let (file, steps) = match (self.role, self.direction) {
            (_, Direction::Sideways) => (numbered_file, 0),
            (Role::Knight, _) => (numbered_file, if from_file.abs_diff(numbered_file) == 1 { 2 } else { 1 }),
            (Role::Bishop, _) => (numbered_file, 2),
            (Role::Advisor, _) => (numbered_file, 1),
            _ => (from_file, self.number),
        };
        let rank = advance(from, us);
        let rank = if self.direction == Direction::Back { rank.checked_sub(steps)? } else { rank + steps };
        (rank < Xiangqi::RANKS).then(|| Square::new::<Xiangqi>(file, rank).relative_to::<Xiangqi>(us))
    }
}

fn file_number(square: Square, us: Color) -> usize {
    let file = square.file::<Xiangqi>();
    us.pick(9 - file, file + 1)
}

/// The number of ranks between a square and its own side's back rank.
fn advance(square: Square, us: Color) -> usize {
    square.relative_to::<Xiangqi>(us).rank::<Xiangqi>()
}

/// Where a piece stands among its like.
struct Tandem {
    file: usize,
    /// How many stand on its file, itself included.
    count: usize,
    /// Its place among those, 1 being the front.
    place: usize,
    /// See [`Place::Ordinal`].
    ordinal: usize,
    /// Whether another file holds several too.
    has_other_file: bool,
}

impl Tandem {
    fn of(position: &Xiangqi, square: Square) -> Self {
        let us = position.turn();
        let file = file_number(square, us);
        let (mut counts, mut place) = ([0; 10], 1);
        for like in position.piece_at(square).into_iter().flat_map(|piece| position.by_piece(piece).squares()) {
            counts[file_number(like, us)] += 1;
            place += usize::from(file_number(like, us) == file && advance(like, us) > advance(square, us));
        }
        let in_tandems = |counts: &[usize]| counts.iter().filter(|&&count| count > 1).sum::<usize>();
        let (to_right, to_left) = (in_tandems(&counts[..file]), in_tandems(&counts[file + 1..]));
        Self { file, count: counts[file], place, ordinal: to_right + place, has_other_file: to_right + to_left > 0 }
    }

    fn is_middle(&self) -> bool {
        2 * self.place == self.count + 1
    }

    fn is(&self, place: Place) -> bool {
        let outermost = usize::from(self.count >= 4);
        self.count > 1
            && match place {
                Place::Front => self.place == 1,
                Place::Rear => self.place == self.count,
                Place::Middle | Place::MiddleIfSeveralFit => self.is_middle(),
                Place::Plus => self.place == 1 + outermost,
                Place::Minus => self.place == self.count - outermost,
                Place::Nth(place) => self.place == place,
                Place::Ordinal(ordinal) => self.ordinal == ordinal,
                Place::NthOrMiddle { prefers_middle } => {
                    let is_1997_case = self.count == 3 && self.has_other_file;
                    let means_middle = is_1997_case && (prefers_middle || self.file > self.count);
                    if means_middle { self.is_middle() } else { self.place == self.file }
                }
            }
    }
}
