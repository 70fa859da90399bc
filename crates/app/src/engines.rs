//! Which engines there are, and the ones that a client has running.

use std::any::Any;
use std::time::Duration;

use riverrook_arena::{Adviser, Effort, Player, PlayerKind, PlayerSpec, StartError};
use riverrook_engine::{Engine, EngineGame, Level, MAX_DEPTH};
use riverrook_rules::{Color, Game, GameKind, with_game};

use crate::Limits;
use crate::api::{ErrorCode, Failure};

/// The time for a move that nothing else limits.
pub const DEFAULT_MOVETIME: Duration = Duration::from_secs(1);

/// Checks what a request asks of a search.
pub fn effort(depth: Option<u32>, movetime: Option<u64>, longest: Option<Duration>) -> Result<Effort, Failure> {
    if depth.is_some_and(|depth| !(1..=MAX_DEPTH).contains(&depth)) {
        return Err(Failure::bad_request(format!("depth must be from 1 to {MAX_DEPTH}")));
    }
    let longest = crate::millis(longest.unwrap_or(Duration::from_secs(24 * 60 * 60)));
    if movetime.is_some_and(|movetime| !(1..=longest).contains(&movetime)) {
        return Err(Failure::bad_request(format!("movetime must be from 1 to the limit of {longest} ms")));
    }
    Ok(Effort { depth, movetime: movetime.map(Duration::from_millis), ..Effort::default() })
}

pub fn level(number: i64) -> Result<Level, Failure> {
    Level::new(number).map_err(|error| Failure::bad_request(error.to_string()))
}

wire! {
    /// A registered engine that can analyse and review.
    pub struct AdviserInfo {
        pub name: String,
        pub games: Vec<GameKind>,
    }
}

/// The engines named on the command line. A request can only choose among them.
#[derive(Debug, Default)]
pub struct Registry(Vec<Registered>);

#[derive(Debug)]
struct Registered {
    name: String,
    spec: PlayerSpec,
    games: Vec<GameKind>,
    plays_chess960: bool,
}

impl Registry {
    /// Starts the engine once for each game, to learn its name and what it plays.
    pub fn add(&mut self, mut spec: PlayerSpec, limits: &Limits) -> Result<(), StartError> {
        let (mut games, mut name, mut plays_chess960, mut refusals) = (Vec::new(), String::new(), false, Vec::new());
        for game in GameKind::ALL {
            match with_game!(game, G => spec.start::<G>().map(|it| (it.name().to_owned(), it.plays_chess960()))) {
                Ok((own_name, chess960)) => {
                    games.push(game);
                    name = own_name;
                    plays_chess960 |= chess960;
                }
                Err(error) => refusals.push(error.to_string()),
            }
        }
        if games.is_empty() {
            refusals.dedup();
            return Err(StartError::NoGame(refusals));
        }
        // The server stops a long search itself, which must not count as a stall.
        if let PlayerKind::Command(command) = &mut spec.kind {
            command.timeout.get_or_insert(2 * limits.search_time);
        }
        let numbered = (2..).map(|number| format!("{name} ({number})"));
        let name = [name.clone()].into_iter().chain(numbered).find(|name| self.names().all(|taken| taken != name));
        self.0.push(Registered { name: name.expect("some number is free"), spec, games, plays_chess960 });
        Ok(())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|engine| engine.name.as_str())
    }

    pub fn advisers(&self) -> Vec<AdviserInfo> {
        let engines =
            self.0.iter().filter(|engine| matches!(engine.spec.kind, PlayerKind::Engine(_) | PlayerKind::Command(_)));
        engines.map(|engine| AdviserInfo { name: engine.name.clone(), games: engine.games.clone() }).collect()
    }

    /// The engine that a request chooses by `name`, to analyse or review a game from `start` within limits of its own.
    pub fn adviser<G: Game>(&self, name: &str, start: &G) -> Result<PlayerSpec, Failure> {
        let names = Vec::from_iter(self.advisers().into_iter().map(|adviser| adviser.name));
        if !names.iter().any(|offered| offered == name) {
            return Err(Failure::bad_request(format!(
                "there is no engine {name:?} to analyse with here; `riverrook serve --engine` has named {names:?}"
            )));
        }
        let spec = self.spec(name, Effort::default(), start)?;
        Ok(PlayerSpec { effort: Effort::default(), time_control: None, ..spec })
    }

    /// Whether an engine with the same program, files and options as `spec` was named.
    pub fn has(&self, spec: &PlayerSpec) -> bool {
        self.0.iter().any(|engine| engine.spec.kind == spec.kind)
    }

    /// The engine that a request chooses by `name`, for a game from `start`. Any `effort` replaces the engine's own.
    pub fn spec<G: Game>(&self, name: &str, effort: Effort, start: &G) -> Result<PlayerSpec, Failure> {
        let Some(engine) = self.0.iter().find(|engine| engine.name == name) else {
            let names = Vec::from_iter(self.names());
            return Err(Failure::bad_request(format!(
                "there is no engine {name:?} here, only {names:?}. To go on with a game against it, run \
                 `riverrook play` with the flags that began the game, or give that player to `riverrook serve --engine`"
            )));
        };
        if !engine.games.contains(&G::KIND) {
            return Err(Failure::bad_request(format!("{name} does not play {}", G::KIND)));
        } else if start.is_chess960() && !engine.plays_chess960 {
            return Err(Failure::bad_request(format!("{name} does not play Chess960")));
        }
        let name = Some(PlayerSpec::engine(effort).display_name_as(Some(name)));
        let effort = if effort == Effort::default() { engine.spec.effort } else { effort };
        Ok(PlayerSpec { name, effort, ..engine.spec.clone() })
    }
}

/// One client's engines. They start when first needed, and are of whichever game was last asked for.
#[derive(Debug, Default)]
pub struct Running {
    analyst: Option<Box<dyn Any + Send>>,
    adviser: Option<Box<dyn Any + Send>>,
    /// Each with the id of its game, by colour.
    players: [Option<(i64, Box<dyn Any + Send>)>; 2],
}

impl Running {
    pub fn analyst<G: EngineGame>(&mut self, level: Level, threads: usize) -> &mut Engine<G> {
        self.analyst.take_if(|engine| !engine.is::<Engine<G>>());
        let engine = self.analyst.get_or_insert_with(|| Box::new(Engine::<G>::new()));
        let engine: &mut Engine<G> = engine.downcast_mut().expect("any other engine has just been replaced");
        engine.set_level(level);
        engine.set_threads(threads);
        engine.set_seed(fastrand::u64(..));
        engine
    }

    /// It stays ready for the next position, unless that is of another kind of game.
    pub fn adviser<G: EngineGame>(&mut self, spec: &PlayerSpec, start: &G) -> Result<&mut Adviser<G>, Failure> {
        let is_wanted = |(adviser, chess960): &(Adviser<G>, bool)| {
            Some(adviser.name()) == spec.name.as_deref() && *chess960 == start.is_chess960()
        };
        self.adviser.take_if(|running| !running.downcast_ref().is_some_and(is_wanted));
        if self.adviser.is_none() {
            let mut adviser = spec.start_adviser(start, &Default::default()).map_err(failed)?;
            adviser.new_game(start).map_err(failed)?;
            self.adviser = Some(Box::new((adviser, start.is_chess960())));
        }
        let running = self.adviser.as_mut().and_then(|running| running.downcast_mut::<(Adviser<G>, bool)>());
        Ok(&mut running.expect("any other engine has just been replaced").0)
    }

    pub fn player<G: EngineGame>(
        &mut self,
        (game, color): (i64, Color),
        spec: &PlayerSpec,
        start: &G,
    ) -> Result<&mut Box<dyn Player<G>>, Failure> {
        let seat = &mut self.players[color.index()];
        if seat.as_ref().is_none_or(|&(id, _)| id != game) {
            let mut player = spec.start::<G>().map_err(failed)?;
            player.new_game(start).map_err(failed)?;
            *seat = Some((game, Box::new(player)));
        }
        Ok(seat.as_mut().and_then(|(_, player)| player.downcast_mut()).expect("a game's type never changes"))
    }
}

/// For work that reports as it goes. A browser starts work again once it has fetched a missing network, which must
/// therefore be missed before the first report.
pub(crate) fn require_network(game: GameKind) -> Result<(), Failure> {
    riverrook_engine::data::require_network(game).map_err(failed)
}

/// The cause may name a program's path or quote its output, which is for the log and not for every visitor.
pub fn failed(cause: impl std::fmt::Display) -> Failure {
    Failure::logged(ErrorCode::EngineFailed, "the engine gave no move; the server's log says why", cause)
}
