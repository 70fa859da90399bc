//! Ending games early whose result both players agree on.

use std::str::FromStr;

use riverrook_rules::{Color, Game};
use serde::{Deserialize, Serialize};

use crate::ending::{Cause, Ending};
use crate::game::{LiveGame, Played};

/// When to end a game early. By default, never.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjudication {
    pub win: Option<WinRule>,
    pub draw: Option<DrawRule>,
    /// A draw after this many moves a side, not counting the opening.
    pub max_moves: Option<u32>,
}

/// A win once both players have put the same side `cp` ahead for `moves` moves each. Written `CP,MOVES`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WinRule {
    pub cp: u16,
    pub moves: u16,
}

/// A draw once both players have scored within `cp` of zero for `moves` quiet moves each, from move number `from` on.
/// Written `CP,MOVES,FROM`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrawRule {
    pub cp: u16,
    pub moves: u16,
    pub from: u16,
}

impl Default for WinRule {
    fn default() -> Self {
        Self { cp: 1000, moves: 4 }
    }
}

impl Default for DrawRule {
    fn default() -> Self {
        Self { cp: 10, moves: 8, from: 40 }
    }
}

impl FromStr for WinRule {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match numbers(text).as_deref() {
            Some(&[cp @ (1..), moves @ (1..)]) => Ok(Self { cp, moves }),
            _ => Err("write CP,MOVES, such as 1000,4, with both above 0"),
        }
    }
}

impl FromStr for DrawRule {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match numbers(text).as_deref() {
            Some(&[cp, moves @ (1..), from]) => Ok(Self { cp, moves, from }),
            _ => Err("write CP,MOVES,FROM, such as 10,8,40, with MOVES above 0"),
        }
    }
}

fn numbers(text: &str) -> Option<Vec<u16>> {
    text.split(',').map(|number| number.trim().parse().ok()).collect()
}

impl Adjudication {
    pub(crate) fn judge<G: Game>(self, game: &LiveGame<G>) -> Option<Ending> {
        let (played, position) = (game.played(), game.position());
        let wins = |color, rule: WinRule| agreed(played, rule.moves, color, |cp| cp >= rule.cp.into());
        let winner = Color::ALL.into_iter().find(|&color| self.win.is_some_and(|rule| wins(color, rule)));
        let is_level = self.draw.is_some_and(|rule| {
            position.move_number() >= rule.from
                && position.quiet_plies() / 2 >= rule.moves
                && agreed(played, rule.moves, Color::White, |cp| cp.abs() <= rule.cp.into())
        });
        let is_too_long = self.max_moves.is_some_and(|moves| played.len() / 2 >= moves as usize);
        (winner.is_some() || is_level || is_too_long).then_some(Ending::new(winner, Cause::Adjudication))
    }
}

/// Whether each of both sides' last `moves` came with a score that, seen from `side`, passes `test`.
fn agreed(played: &[Played], moves: u16, side: Color, test: impl Fn(i32) -> bool) -> bool {
    let passes = |played: &Played| {
        played.thought.centipawns().is_some_and(|own| test(if played.color == side { own } else { -own }))
    };
    played.len().checked_sub(2 * usize::from(moves)).is_some_and(|first| played[first..].iter().all(passes))
}
