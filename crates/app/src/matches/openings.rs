//! Where a match's openings come from.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use riverrook_arena::{Ending, MatchSettings, RandomOpenings, random_chess960_start};
use riverrook_engine::EngineGame;
use riverrook_records::{AnyRecord, Entry};
use riverrook_rules::{Game, GameKind, History};

use crate::api::{ErrorCode, Failure};

/// Where games start, before any random moves.
#[derive(Clone, Debug)]
pub enum Start<G> {
    Usual,
    /// A new start position of Chess960 each time.
    Chess960,
    Given(History<G>),
}

impl<G: Game> Start<G> {
    /// The start of a single game.
    pub fn draw(self, rng: &mut fastrand::Rng) -> History<G> {
        match self {
            Self::Usual => History::default(),
            Self::Chess960 => random_chess960_start(rng).map(History::new).unwrap_or_default(),
            Self::Given(history) => history,
        }
    }
}

/// The openings of a file that a match will play. Only these are kept, since books run to millions of positions.
#[derive(Debug)]
pub struct Book {
    /// By their place in the order of play, and then by their number in the file.
    kept: BTreeMap<(Option<u64>, usize), AnyRecord>,
    pairs: usize,
    game: Option<GameKind>,
    seed: Option<u64>,
    shuffler: Option<fastrand::Rng>,
}

impl Book {
    /// For a match of so many `games`. A `seed` shuffles the openings, which are otherwise taken in order.
    pub fn new(games: u32, seed: Option<u64>) -> Self {
        let shuffler = seed.map(fastrand::Rng::with_seed);
        Self { kept: BTreeMap::new(), pairs: games.div_ceil(2) as usize, game: None, seed, shuffler }
    }

    /// Offers the entry that has this `number` in the file.
    pub fn add(&mut self, number: usize, Entry { record, warnings, .. }: Entry) -> Result<(), Failure> {
        // Going on would play another opening than the one meant.
        if let Some(warning) = warnings.iter().find(|warning| !warning.problem.spares_the_moves()) {
            return Err(Failure::new(ErrorCode::BadRecord, warning));
        }
        let Some(record) = record else { return Ok(()) };
        self.game.get_or_insert(record.kind());
        self.kept.insert((self.shuffler.as_mut().map(|rng| rng.u64(..)), number), record);
        if self.kept.len() > self.pairs {
            self.kept.pop_last();
        }
        Ok(())
    }

    /// The game of the file's first record.
    pub fn game(&self) -> Option<GameKind> {
        self.game
    }
}

/// The openings of a match, without end.
#[derive(derive_more::Debug)]
#[debug("Openings({seed:?})")]
pub struct Openings<G> {
    pub series: Box<dyn Iterator<Item = History<G>> + Send>,
    /// The listed openings, or the one that the random ones start from.
    pub sources: Arc<[History<G>]>,
    /// `None` if chance has no part in them.
    pub seed: Option<u64>,
}

impl<G: EngineGame> Openings<G> {
    /// Balanced openings of random moves. By default they have eight plies, but none after a given position.
    pub fn random(start: Start<G>, plies: Option<u16>, seed: u64) -> Result<Self, Failure> {
        let usual_plies = if matches!(start, Start::Given(_)) { 0 } else { MatchSettings::RANDOM_PLIES };
        let plies = plies.unwrap_or(usual_plies).into();
        let root = match start {
            Start::Usual => History::default(),
            Start::Given(history) => playable(history)?,
            Start::Chess960 => {
                let sources = Arc::new([History::new(G::from_fen_with(G::START_FEN, true)?)]);
                return Ok(Self { series: Box::new(RandomOpenings::chess960(plies, seed)), sources, seed: Some(seed) });
            }
        };
        if plies == 0 {
            return Ok(Self::in_turn(vec![root], None));
        }
        let series = Box::new(RandomOpenings::new(root.clone(), plies, seed));
        Ok(Self { series, sources: Arc::new([root]), seed: Some(seed) })
    }

    /// These openings, again and again.
    pub fn listed(openings: Vec<History<G>>) -> Result<Self, Failure> {
        Ok(Self::in_turn(openings.into_iter().map(playable).collect::<Result<_, _>>()?, None))
    }

    /// The games of a book, each cut to `plies`. Errors call the book by `name`.
    pub fn from_book(book: Book, plies: Option<u16>, name: impl fmt::Display) -> Result<Self, Failure> {
        let mut openings = Vec::new();
        for ((_, number), record) in book.kept {
            openings.push(opening(record, plies).map_err(|failure| failure.at(format!("opening {number} of {name}")))?);
        }
        Ok(Self::in_turn(openings, book.seed))
    }

    /// One of their start positions that is Chess960, if any is.
    pub fn chess960_start(&self) -> Option<&G> {
        self.sources.iter().map(History::start).find(|start| start.is_chess960())
    }

    fn in_turn(openings: Vec<History<G>>, seed: Option<u64>) -> Self {
        let sources = Arc::<[_]>::from(openings);
        let listed = sources.clone();
        let series = Box::new((0..listed.len()).cycle().map(move |index| listed[index].clone()));
        Self { series, sources, seed }
    }
}

fn opening<G: Game>(record: AnyRecord, plies: Option<u16>) -> Result<History<G>, Failure> {
    let kind = record.kind();
    let Some(record) = record.into_game::<G>() else {
        return Err(Failure::bad_request(format!("it is {kind}, but the match is {}", G::KIND)));
    };
    let mut history = record.history();
    while plies.is_some_and(|plies| history.moves().len() > plies.into()) {
        history.pop();
    }
    playable(history)
}

pub(super) fn playable<G: Game>(opening: History<G>) -> Result<History<G>, Failure> {
    let Some(outcome) = opening.outcome() else { return Ok(opening) };
    let ending = Ending::from(outcome).describe(G::KIND);
    Err(Failure::new(ErrorCode::GameOver, format!("the game is over before it starts: {ending}")))
}
