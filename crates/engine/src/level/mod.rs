//! Twenty levels of play, from someone who has just learned the moves to full strength.
//!
//! A level is the real search with three human faults: it sees less far, it misjudges, and it overlooks moves. It
//! always plays the best move that it found, so each of its errors has a cause that can be seen on the board.

mod handicap;
mod ladder;
mod technique;

use std::ops::RangeInclusive;
use std::str::FromStr;

pub(crate) use handicap::Handicap;
use ladder::{Faults, RUNGS, Rung};
use riverrook_rules::{GameKind, History, Move};

use crate::{EngineGame, Limits, Network};

/// From this level on, a mate in one is always seen.
const SEES_MATE_FROM: Level = Level(6);
/// The nodes that each level adds to its search once only technique remains, up to [`SEES_MATE_FROM`].
const TECHNIQUE_NODES: u64 = 500;

/// How strongly to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
pub struct Level(u8);

/// A number or a text that names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level must be from {lowest} to {top}, not {0}", lowest = Level::LOWEST, top = Level::TOP)]
pub struct NoSuchLevel(String);

impl Level {
    pub const LOWEST: Self = Self(1);
    /// An opponent for someone of whom nothing is known.
    pub const GENTLE: Self = Self(3);
    /// The engine at full strength, for as long as it is allowed to think.
    pub const TOP: Self = Self(RUNGS.len() as u8);
    pub const NUMBERS: RangeInclusive<u8> = Self::LOWEST.0..=Self::TOP.0;

    pub fn new(number: i64) -> Result<Self, NoSuchLevel> {
        let known = u8::try_from(number).ok().filter(|number| Self::NUMBERS.contains(number));
        known.map(Self).ok_or_else(|| NoSuchLevel(number.to_string()))
    }

    /// The level of that number, or the end of the ladder.
    pub fn nearest(number: i64) -> Self {
        Self(number.clamp(Self::LOWEST.0.into(), Self::TOP.0.into()) as u8)
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        Self::NUMBERS.map(Self)
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    /// The level that many steps higher, or the end of the ladder.
    pub fn step(self, steps: i8) -> Self {
        Self::nearest(i64::from(self.0) + i64::from(steps))
    }

    /// The measured rating: on the scale of engine lists in chess, and only relative to the other levels in xiangqi.
    pub fn rating(self, game: GameKind) -> u16 {
        self.rung().ratings[game as usize]
    }

    fn rung(self) -> &'static Rung {
        &RUNGS[usize::from(self.0 - 1)]
    }

    /// The level whose rating is nearest.
    pub fn rated(rating: u16, game: GameKind) -> Self {
        Self::all().min_by_key(|level| level.rating(game).abs_diff(rating)).expect("there are levels")
    }

    /// What this level makes of a search that was asked for: narrower limits, and the faults to search with.
    pub(crate) fn restrain<G: EngineGame>(
        self,
        history: &History<G>,
        network: &Network<G>,
        limits: &Limits,
        seed: u64,
    ) -> (Limits, Handicap) {
        let position = history.position();
        let mut faults = self.rung().faults;
        let finisher = technique::is_all_that_remains(position).then(|| position.turn());
        if finisher.is_some() {
            faults = Faults::none(faults.nodes.max(TECHNIQUE_NODES * u64::from(self.min(SEES_MATE_FROM).0)));
        }
        let handicap = Handicap::new(faults, finisher, position, network.scale(), seed);

        let allowed = limits.moves_in(position);
        let among_allowed = |wanted: &dyn Fn(Move) -> bool| {
            Some(Vec::from_iter(allowed.iter().copied().filter(|&mv| wanted(mv)))).filter(|moves| !moves.is_empty())
        };
        let mates = among_allowed(&|mv| self >= SEES_MATE_FROM && wins_at_once(position, mv));
        let last_move = history.moves().last().copied().unwrap_or(Move::NULL);
        let recaptures = |mv: Move| mv.to() == last_move.to() && position.quiet_plies() == 0;
        let noticed = || among_allowed(&|mv| recaptures(mv) || !handicap.overlooks(position, mv, last_move, 0));
        let root_moves = mates.or_else(noticed).or(Some(allowed));

        let nodes = Some(faults.nodes.min(limits.nodes.unwrap_or(u64::MAX)));
        (Limits { nodes, root_moves, ..limits.clone() }, handicap)
    }
}

fn wins_at_once<G: EngineGame>(position: &G, mv: Move) -> bool {
    position.after(mv).outcome_without_moves().is_some_and(|end| end.winner.is_some())
}

impl FromStr for Level {
    type Err = NoSuchLevel;

    fn from_str(text: &str) -> Result<Self, NoSuchLevel> {
        Self::new(text.trim().parse().map_err(|_| NoSuchLevel(riverrook_rules::notation::excerpt(text)))?)
    }
}
