//! Tournaments for `riverrook.tournament`.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pyo3::prelude::*;
use riverrook_app::job::JobFile;
use riverrook_app::matches;
use riverrook_app::tournament::{self, Finished, Ledger};
use riverrook_arena::{Effort, MatchSettings, Pairings, PlayerSpec, Standings, StartError, TimeControl};
use riverrook_engine::{EngineGame, Signals};
use riverrook_files::Kind;
use riverrook_records::{AnyRecord, ReadOptions, read_all};
use riverrook_rules::{GameKind, with_game};

use crate::background::{self, Caller};
use crate::board::Board;
use crate::errors::{bad_argument, bad_record, named_if_given, unwritable};
use crate::matches::{Entrant, Limits, Terms, read_openings};
use crate::objects::{Object, plain};
use crate::records::Record;

/// What a tournament has and a match has not.
#[derive(Debug, FromPyObject)]
#[pyo3(from_item_all)]
pub struct Plan {
    gauntlet: bool,
    tc: Option<String>,
    job: Option<PathBuf>,
}

/// An [`Entrant`], with a folder of scripts taken apart.
enum Seat {
    Spec(Box<PlayerSpec>),
    Function(Entrant),
}

struct Contest {
    seats: Vec<Seat>,
    pairings: Pairings,
    settings: MatchSettings,
    seed: u64,
    job: Option<JobFile>,
    on_game: Arc<Py<PyAny>>,
}

/// Gives the standings as a dict, the seed, and the standings in each of their forms. `openings_for` is asked for the
/// openings of so many games. `on_game` gets each game's index and record, and whether it is new to the job.
#[pyfunction]
pub fn play_tournament<'py>(
    py: Python<'py>,
    entrants: Vec<Entrant>,
    openings_for: &Bound<'py, PyAny>,
    terms: Terms,
    limits: Limits,
    plan: Plan,
    on_game: Py<PyAny>,
) -> PyResult<(Object<'py>, u64, HashMap<&'static str, String>)> {
    let seats = seats(entrants, named_if_given(plan.tc.as_deref())?, limits.effort()?)?;
    let settings = terms.settings(seats.len())?;
    let boards: Vec<Board> = openings_for.call1((settings.games,))?.extract()?;
    let (game, asked_seed) = (terms.game(&boards)?, terms.seed()?);
    let mut job = plan.job.map(|path| open_job(&path, &seats)).transpose()?;
    let stored_seed = job.as_ref().and_then(|job| job.recall("--seed"));
    let seed = asked_seed.or(stored_seed).unwrap_or_else(matches::fresh_seed);
    job.as_mut().map_or(Ok(()), |job| job.require("--seed", seed)).map_err(refusal)?;

    let pairings = if plan.gauntlet { Pairings::Gauntlet } else { Pairings::RoundRobin };
    let contest = Contest { seats, pairings, settings, seed, job, on_game: Arc::new(on_game) };
    let standings = with_game!(game, G => {
        let openings = read_openings::<G>(&boards, seed)?;
        background::run(py, |signals, caller| contest.play(openings, signals, caller))??
    });
    Ok((plain(py, &standings)?, seed, forms(&standings, game, seed)))
}

/// Gives an error with all its causes.
fn refusal(error: impl Display) -> PyErr {
    bad_argument(format!("{error:#}"))
}

fn seats(entrants: Vec<Entrant>, control: Option<TimeControl>, effort: Effort) -> PyResult<Vec<Seat>> {
    let mut seats = Vec::new();
    for entrant in entrants {
        match entrant {
            Entrant::Spec(text) => {
                let mut warnings = Vec::new();
                let specs = matches::line_up(&[text], |warning| warnings.push(warning.to_owned()));
                for warning in warnings {
                    Python::attach(|py| py.import("warnings")?.call_method1("warn", (warning,)).map(drop))?;
                }
                let specs = specs.map_err(refusal)?.into_iter();
                seats.extend(specs.map(|spec| Seat::Spec(Box::new(spec.or_limits(control, effort, None)))));
            }
            function => seats.push(Seat::Function(function)),
        }
    }
    if seats.len() < 2 { Err(bad_argument(StartError::TooFewPlayers)) } else { Ok(seats) }
}

fn open_job(path: &Path, seats: &[Seat]) -> PyResult<JobFile> {
    if seats.iter().any(|seat| matches!(seat, Seat::Function(_))) {
        return Err(bad_argument(
            "a job cannot tell that a function has changed: give each player as a text or a script",
        ));
    }
    let mut job = JobFile::open(path).map_err(refusal)?;
    job.require_command("riverrook.tournament", |_| {}).map_err(refusal)?;
    Ok(job)
}

impl Contest {
    fn play<G: EngineGame>(
        self,
        openings: matches::Openings<G>,
        signals: &Signals,
        caller: &Caller,
    ) -> PyResult<Standings> {
        let Self { seats, pairings, settings, seed, mut job, on_game } = self;
        let tell = |index: u32, record: AnyRecord, is_new: bool| {
            let on_game = on_game.clone();
            caller.run(move |py| on_game.call1(py, (index, Record(record), is_new)).map(drop));
        };
        let (mut players, mut entrants) = (Vec::new(), Vec::new());
        for seat in seats {
            entrants.push(match seat {
                Seat::Function(function) => function.read(caller)?,
                Seat::Spec(spec) => {
                    players.push(*spec.clone());
                    matches::Entrant::Spec(spec)
                }
            });
        }
        let started = matches::start_tournament(entrants, pairings, settings, &openings, seed).map_err(bad_argument)?;
        if let Some(job) = &mut job {
            let recalled = job.replay(|games: Vec<Finished>| {
                for Finished { index, pgn, .. } in games {
                    let read = read_all(pgn.unwrap_or_default().as_bytes(), ReadOptions::default())?;
                    read.records.into_iter().for_each(|record| tell(index, record, false));
                }
                Ok(())
            });
            recalled.map_err(refusal)?;
        }

        let (notation, is_kept) = (G::DEFAULT_NOTATION, job.is_some());
        let terms = tournament::Terms {
            players,
            pairings,
            settings,
            openings,
            opening_plies: None,
            seed,
            pgn: None,
            notation,
            is_local: true,
        };
        let mut ledger = Ledger::open(job, &terms, started.names.clone()).map_err(refusal)?;
        ledger.check_build().map_err(refusal)?;
        let played = ledger.played();
        let games = started.games(terms.openings.series).filter(|&(index, _)| !played.contains(index));
        let mut add = |game: riverrook_arena::FinishedGame<G>| {
            let (index, record) = (game.index, game.record().map_err(bad_record)?);
            let finished = Finished::new(game, is_kept.then_some(notation));
            finished.and_then(|game| ledger.add(&[game], |_, _| {})).map_err(refusal)?;
            tell(index, record.into(), true);
            PyResult::Ok(())
        };
        let flow = started.run(games, signals, |game| add(game).map_or_else(ControlFlow::Break, ControlFlow::Continue));
        if let ControlFlow::Break(error) = flow {
            return Err(error);
        }
        let standings = ledger.table().standings();
        // If the caller has raised, it gets no result, and the job is all that there is of the games.
        if caller.run(|_| Ok(())).is_some() {
            ledger.close();
        }
        Ok(standings)
    }
}

fn forms(standings: &Standings, game: GameKind, seed: u64) -> HashMap<&'static str, String> {
    HashMap::from([
        ("text", tournament::text(standings, game, Some(seed))),
        ("tables", tournament::html_tables(standings, Some(seed))),
        ("ranking", tournament::ranking(standings)),
        ("ranking table", tournament::html_ranking(standings)),
        ("crosstable", tournament::crosstable(standings)),
        ("crosstable table", tournament::html_crosstable(standings)),
        ("csv", tournament::csv(standings)),
        ("html", tournament::html(standings, game, Some(seed))),
    ])
}

/// Keeps the standings in `csv`, `html` or `json`, by the same rules as the commands.
#[pyfunction]
pub fn write_standings(path: PathBuf, format: &str, content: &str) -> PyResult<()> {
    let kind = match format {
        "csv" => Kind::StandingsCsv,
        "html" => Kind::StandingsHtml,
        _ => Kind::StandingsJson,
    };
    riverrook_files::write(&path, kind, content.as_bytes()).map_err(unwritable)
}
