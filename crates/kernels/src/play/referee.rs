//! When a self-play game ends, on any device: as soon as its remaining moves would teach little.

use riverrook_knowledge::Value;
use riverrook_rules::{Bitboard, Color, Game};

/// Where middlegames are wanted, one game in this many still goes on, so that the network keeps its endings.
const WHOLE_ONE_IN: u32 = 8;
/// Of the whole games, one in this many is played out, so that the network sees mates and bare endings.
const PLAYED_OUT_ONE_IN: u32 = 6;
/// The ending begins with this many pieces.
const ENDING_PIECES: usize = 16;

const WINNING: i32 = 1400;
/// Less will do for breaking a game off, which claims no result.
const WELL_AHEAD: i32 = 900;
const WINNING_PLIES: i32 = 4;
const LEVEL: i32 = 25;
const LEVEL_PLIES: u32 = 12;
const EARLIEST_DRAW: u32 = 70;
const STALLED_PLIES: u16 = 50;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum End {
    #[default]
    Drawn,
    Won(Color),
    /// The game has no result, and its last score stands in for one.
    BrokenOff,
}

impl From<Option<Color>> for End {
    #[inline(always)]
    fn from(winner: Option<Color>) -> Self {
        winner.map_or(Self::Drawn, Self::Won)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Length {
    PlayedOut,
    UntilClear,
    Middlegame,
}

/// Follows one game.
#[derive(Clone, Copy, Debug)]
pub struct Referee {
    length: Length,
    plies: u32,
    /// The plies in a row with a winning score: positive for White, negative for Black.
    winning_streak: i32,
    level_streak: u32,
}

impl Referee {
    /// `roll` gives a random number below its argument.
    #[inline(always)]
    pub fn new(middlegames: bool, mut roll: impl FnMut(u32) -> u32) -> Self {
        let length = if middlegames && roll(WHOLE_ONE_IN) != 0 {
            Length::Middlegame
        } else if roll(PLAYED_OUT_ONE_IN) != 0 {
            Length::UntilClear
        } else {
            Length::PlayedOut
        };
        Self { length, plies: 0, winning_streak: 0, level_streak: 0 }
    }

    /// Hears of each move: the position `after` it, its `score` for the mover, and the end that it has `forced`, if any.
    #[inline(always)]
    pub fn judge<G: Game>(&mut self, after: &G, score: Value, forced: Option<End>) -> Option<End> {
        let white_score = after.turn().pick(-score, score).0;
        let winning = if self.length == Length::Middlegame { WELL_AHEAD } else { WINNING };
        self.plies += 1;
        self.level_streak = if white_score.abs() <= LEVEL { self.level_streak + 1 } else { 0 };
        self.winning_streak = match white_score {
            score if score >= winning => self.winning_streak.max(0) + 1,
            score if score <= -winning => self.winning_streak.min(0) - 1,
            _ => 0,
        };
        let is_won = self.winning_streak.abs() >= WINNING_PLIES;
        let is_level = self.plies >= EARLIEST_DRAW && self.level_streak >= LEVEL_PLIES;
        let is_stalled = after.quiet_plies() >= STALLED_PLIES && white_score.abs() < WINNING / 4;
        let clear = if is_won {
            Some(End::Won(if white_score > 0 { Color::White } else { Color::Black }))
        } else {
            (is_level || is_stalled).then_some(End::Drawn)
        };
        match self.length {
            Length::PlayedOut => forced,
            Length::UntilClear => forced.or(clear),
            // Those that end before the ending are mostly draws, whose results would make any lead look less sure.
            Length::Middlegame => {
                (forced.or(clear).is_some() || after.occupied().count() <= ENDING_PIECES).then_some(End::BrokenOff)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use riverrook_rules::Chess;

    use super::*;

    /// The plies and the end of a game that stays at the start with one score for White.
    fn judged(length: Length, white_score: i32, forced: Option<End>) -> Option<(u32, End)> {
        let mut referee = Referee { length, ..Referee::new(false, |_| 0) };
        (1..200).find_map(|ply| Some((ply, referee.judge(&Chess::start(), Value(-white_score), forced)?)))
    }

    #[test]
    fn a_middlegame_is_broken_off_however_it_ends() {
        let (white, black) = (End::Won(Color::White), End::Won(Color::Black));
        for (score, forced, until_clear, middlegame) in [
            (0, None, Some((70, End::Drawn)), Some(70)),
            (500, None, None, None),
            (1000, None, None, Some(4)),
            (1500, None, Some((4, white)), Some(4)),
            (-1500, None, Some((4, black)), Some(4)),
            (1500, Some(End::Drawn), Some((1, End::Drawn)), Some(1)),
        ] {
            assert_eq!(judged(Length::PlayedOut, score, forced), forced.map(|end| (1, end)));
            assert_eq!(judged(Length::UntilClear, score, forced), until_clear);
            assert_eq!(judged(Length::Middlegame, score, forced), middlegame.map(|ply| (ply, End::BrokenOff)));
        }
    }
}
