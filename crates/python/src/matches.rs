//! Matches for `riverrook.match`, and the players and terms that tournaments and suites share with them.

use std::sync::Arc;

use pyo3::prelude::*;
use riverrook_app::matches::{self, Openings, Start};
use riverrook_arena::{
    Adjudication, Effort, Failure, MatchSettings, Player, PlayerSpec, Reply, Standing, Thought, Turn,
};
use riverrook_engine::{EngineGame, Signals};
use riverrook_rules::{Game, GameKind, with_game};

use crate::arguments;
use crate::background::{self, Caller};
use crate::board::Board;
use crate::engine::milliseconds;
use crate::errors::{IllegalMoveError, bad_argument, bad_record, named, named_if_given, within, within_if_given};
use crate::objects::{Object, plain};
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
    games: Option<i128>,
    seed: Option<i128>,
    concurrency: i128,
    max_moves: Option<i128>,
    sprt: Option<String>,
}

impl Terms {
    pub fn settings(&self, players: usize) -> PyResult<MatchSettings> {
        let usual = MatchSettings::default();
        Ok(MatchSettings {
            games: within_if_given("games", self.games, 1..=u32::MAX)?.unwrap_or(usual.games_among(players)),
            concurrency: within("concurrency", self.concurrency, 1..=1024)?,
            adjudication: Adjudication {
                max_moves: within_if_given("max_moves", self.max_moves, 1..=u32::MAX)?,
                ..Adjudication::default()
            },
            sprt: named_if_given(self.sprt.as_deref())?,
            ..usual
        })
    }

    pub fn seed(&self) -> PyResult<Option<u64>> {
        within_if_given("seed", self.seed, 0..=u64::MAX)
    }

    pub fn game(&self, openings: &[Board]) -> PyResult<GameKind> {
        Ok(named_if_given(self.game.as_deref())?.or(openings.first().map(Board::kind)).unwrap_or_default())
    }
}

/// The limits of a search, for the players that have none of their own.
#[derive(Debug, FromPyObject)]
#[pyo3(from_item_all)]
pub struct Limits {
    depth: Option<i128>,
    nodes: Option<i128>,
    movetime: Option<i128>,
}

impl Limits {
    pub fn effort(&self) -> PyResult<Effort> {
        Ok(Effort {
            depth: within_if_given("depth", self.depth, 1..=Effort::MAX_DEPTH as u32)?,
            nodes: within_if_given("nodes", self.nodes, 1..=Effort::MAX_NODES)?,
            movetime: milliseconds(self.movetime)?,
        })
    }
}

/// Gives the standing as a dict. No `openings` means random ones. `on_game` gets the index and the record of each game as it ends.
#[pyfunction]
pub fn play_match<'py>(
    py: Python<'py>,
    entrants: [Entrant; 2],
    openings: Vec<Board>,
    terms: Terms,
    on_game: Py<PyAny>,
) -> PyResult<Object<'py>> {
    let (settings, game) = (terms.settings(2)?, terms.game(&openings)?);
    let seed = terms.seed()?.unwrap_or_else(matches::fresh_seed);
    let standing = with_game!(game, G => {
        let openings = read_openings::<G>(&openings, seed)?;
        background::run(py, |signals, caller| play(entrants, settings, openings, seed, on_game, signals, caller))??
    });
    plain(py, &standing)
}

pub fn read_openings<G: EngineGame>(boards: &[Board], seed: u64) -> PyResult<Openings<G>> {
    if boards.is_empty() {
        return Openings::random(Start::Usual, None, seed).map_err(bad_argument);
    }
    if let Some(board) = boards.iter().find(|board| board.kind() != G::KIND) {
        return Err(bad_argument(format!("an opening is {}, but the match is {}", board.kind(), G::KIND)));
    }
    Openings::listed(boards.iter().map(Board::history::<G>).collect::<PyResult<_>>()?).map_err(bad_argument)
}

fn play<G: EngineGame>(
    [first, second]: [Entrant; 2],
    settings: MatchSettings,
    openings: Openings<G>,
    seed: u64,
    on_game: Py<PyAny>,
    signals: &Signals,
    caller: &Caller,
) -> PyResult<Standing> {
    let entrants = [first.read(caller)?, second.read(caller)?];
    let started = matches::start(entrants, settings, &openings, seed).map_err(bad_argument)?;
    let on_game = Arc::new(on_game);
    let (standing, reported) = started.run(openings.series, signals, |finished, _| {
        let (on_game, index, record) = (on_game.clone(), finished.index, finished.record().map_err(bad_record)?);
        caller.run(move |py| on_game.call1(py, (index, Record(record.into()))).map(drop));
        Ok(())
    });
    reported.map(|()| standing)
}

impl Entrant {
    pub fn read<G: Game>(self, caller: &Caller) -> PyResult<matches::Entrant<G>> {
        Ok(match self {
            Self::Spec(text) => named::<PlayerSpec>(&text)?.into(),
            Self::Function(name, function) => {
                let player = FunctionPlayer { name, function: Arc::new(function), caller: caller.clone() };
                matches::Entrant::Custom(Box::new(move || Box::new(player.clone())))
            }
        })
    }
}

/// Its exceptions and illegal moves end the match and reach the caller, since they are faults to be mended.
#[derive(Clone)]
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
