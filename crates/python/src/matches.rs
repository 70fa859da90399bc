//! Matches for `riverrook.match`, in which a Python function may be a player.

use std::sync::Arc;
use std::time::Duration;

use pyo3::prelude::*;
use riverrook_arena::{Adjudication, Failure, Match, MatchSettings, Player, PlayerSpec, RandomOpenings, Reply};
use riverrook_arena::{Standing, StartError, Thought, TimeControl, Turn};
use riverrook_engine::{EngineGame, Signals};
use riverrook_rules::{Game, History, with_game};

use crate::arguments;
use crate::background::{self, Caller};
use crate::board::Board;
use crate::errors::{IllegalMoveError, bad_argument, bad_record, named, named_if_given, within, within_if_given};
use crate::records::Record;

/// A function with its name, or a player as the commands name one.
#[derive(Debug, FromPyObject)]
pub enum Entrant {
    Function(String, Py<PyAny>),
    Spec(String),
}

#[derive(Debug, FromPyObject)]
#[pyo3(from_item_all)]
pub struct Terms {
    game: Option<String>,
    games: i128,
    seed: i128,
    concurrency: i128,
    max_moves: Option<i128>,
    sprt: Option<String>,
}

/// Gives the standing as JSON. No `openings` means random ones. `on_game` gets the index and the record of each game as it ends.
#[pyfunction]
pub fn play_match(
    py: Python<'_>,
    entrants: [Entrant; 2],
    openings: Vec<Board>,
    terms: Terms,
    on_game: Py<PyAny>,
) -> PyResult<String> {
    let settings = MatchSettings {
        games: within("games", terms.games, 1..=u32::MAX)?,
        concurrency: within("concurrency", terms.concurrency, 1..=1024)?,
        margin: Duration::ZERO,
        adjudication: Adjudication {
            max_moves: within_if_given("max_moves", terms.max_moves, 1..=u32::MAX)?,
            ..Adjudication::default()
        },
        sprt: named_if_given(terms.sprt.as_deref())?,
    };
    let seed = within("seed", terms.seed, 0..=u64::MAX)?;
    let [first, second] = entrants;
    let mut seeds = fastrand::Rng::with_seed(seed);
    let seats = [Seat::new(first, seeds.u64(..))?, Seat::new(second, seeds.u64(..))?];
    let game = named_if_given(terms.game.as_deref())?.or(openings.first().map(Board::kind)).unwrap_or_default();
    let standing = with_game!(game, G => {
        let listed = openings.iter().map(opening::<G>).collect::<PyResult<Vec<_>>>()?;
        background::run(py, |signals, caller| play(&seats, settings, listed, seed, on_game, signals, caller))??
    });
    serde_json::to_string(&standing).map_err(bad_argument)
}

fn opening<G: Game>(board: &Board) -> PyResult<History<G>> {
    if board.kind() != G::KIND {
        return Err(bad_argument(format!("an opening is {}, but the match is {}", board.kind(), G::KIND)));
    }
    let history = board.history::<G>()?;
    match history.outcome() {
        Some(outcome) => Err(bad_argument(format!("an opening has already ended by {}", outcome.reason))),
        None => Ok(history),
    }
}

fn play<G: EngineGame>(
    seats: &[Seat; 2],
    settings: MatchSettings,
    listed: Vec<History<G>>,
    seed: u64,
    on_game: Py<PyAny>,
    signals: &Signals,
    caller: &Caller,
) -> PyResult<Standing> {
    let start = || Ok([seats[0].start(caller)?, seats[1].start(caller)?]);
    let contest = Match::start_with(start, seats.each_ref().map(Seat::time_control), settings).map_err(bad_argument)?;
    let has_chess960 = listed.iter().any(|opening| opening.start().is_chess960());
    if let Some(player) = contest.players().iter().find(|player| has_chess960 && !player.plays_chess960()) {
        return Err(bad_argument(format!("{} does not play Chess960", player.name())));
    }
    let openings: Box<dyn Iterator<Item = History<G>> + Send> = match listed.is_empty() {
        true => Box::new(RandomOpenings::new(History::default(), MatchSettings::RANDOM_PLIES.into(), seed)),
        false => Box::new(listed.into_iter().cycle()),
    };
    let on_game = Arc::new(on_game);
    let (standing, reported) = contest.run(openings, signals, |finished, _| {
        let (on_game, index, record) = (on_game.clone(), finished.index, finished.record().map_err(bad_record)?);
        caller.run(move |py| on_game.call1(py, (index, Record(record.into()))).map(drop));
        Ok(())
    });
    reported.map(|()| standing)
}

/// An [`Entrant`] that has been checked.
enum Seat {
    Function(String, Arc<Py<PyAny>>),
    Spec(Box<PlayerSpec>),
}

impl Seat {
    fn new(entrant: Entrant, seed: u64) -> PyResult<Self> {
        Ok(match entrant {
            Entrant::Function(name, function) => Self::Function(name, Arc::new(function)),
            Entrant::Spec(text) => {
                let mut spec = named::<PlayerSpec>(&text)?.or_seed(Some(seed));
                if spec.is_unlimited() {
                    spec.time_control = Some(MatchSettings::DEFAULT_TIME_CONTROL);
                }
                Self::Spec(Box::new(spec))
            }
        })
    }

    fn time_control(&self) -> Option<TimeControl> {
        match self {
            Self::Function(..) => None,
            Self::Spec(spec) => spec.time_control,
        }
    }

    fn start<G: EngineGame>(&self, caller: &Caller) -> Result<Box<dyn Player<G>>, StartError> {
        match self {
            Self::Function(name, function) => {
                Ok(Box::new(FunctionPlayer { name: name.clone(), function: function.clone(), caller: caller.clone() }))
            }
            Self::Spec(spec) => spec.start(),
        }
    }
}

/// Its exceptions and illegal moves end the match and reach the caller, since they are faults to be mended.
struct FunctionPlayer {
    name: String,
    function: Arc<Py<PyAny>>,
    caller: Caller,
}

impl<G: Game> Player<G> for FunctionPlayer {
    fn name(&self) -> &str {
        &self.name
    }

    fn new_game(&mut self, _: &G) -> Result<(), Failure> {
        Ok(())
    }

    fn think(&mut self, turn: &Turn<G>, _: &Signals, _: &mut dyn FnMut(&Thought)) -> Result<Reply, Failure> {
        let (function, history) = (self.function.clone(), turn.history.clone());
        let mv = self.caller.run(move |py| {
            let position = history.position().clone();
            let mv = arguments::mv(&position, &function.bind(py).call1((Board::from(history),))?)?;
            if mv.is_null() { Err(IllegalMoveError::new_err("a player may not pass")) } else { Ok(mv) }
        });
        mv.map(|mv| Reply { mv, thought: Thought::default() }).ok_or_else(|| Failure::Crashed("stopped".into()))
    }
}
