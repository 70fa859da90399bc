//! The players that are started and wait for a game.

use std::sync::{Mutex, MutexGuard, PoisonError};

use riverrook_engine::{EngineGame, Signals};
use riverrook_rules::Game;

use crate::clock::TimeControl;
use crate::player::{Failure, Player, Reply, StartError, Thought, Turn};
use crate::spec::PlayerSpec;

type Started<G> = Box<dyn Player<G>>;

/// A player of which any number of copies can be started.
#[derive(derive_more::Debug)]
#[debug("Entrant({name})")]
pub struct Entrant<G> {
    /// Until it has said its own.
    name: String,
    pub(super) control: Option<TimeControl>,
    start: Box<dyn Fn() -> Result<Started<G>, StartError> + Send + Sync>,
}

impl<G: Game> Entrant<G> {
    /// One that no [`PlayerSpec`] names, such as a Python function. It has no clock.
    pub fn custom(make: impl Fn() -> Started<G> + Send + Sync + 'static) -> Self {
        Self { name: String::new(), control: None, start: Box::new(move || Ok(make())) }
    }

    /// One that is not started, since none of its games are played here.
    pub fn idle(name: String) -> Self {
        Self::custom(move || Box::new(Absent { name: name.clone(), cause: "it was not started".to_owned() }))
    }
}

impl<G: EngineGame> From<PlayerSpec> for Entrant<G> {
    fn from(spec: PlayerSpec) -> Self {
        Self { name: spec.display_name(), control: spec.time_control, start: Box::new(move || spec.start()) }
    }
}

/// Keeps a copy of each entrant, and a few more for the games that are played at the same time.
pub(super) struct Bench<G> {
    pub entrants: Vec<Entrant<G>>,
    idle: Mutex<Vec<Vec<Started<G>>>>,
    most_idle: usize,
}

impl<G: Game> Bench<G> {
    /// Starts every entrant, so that a mistake in naming one shows before any game. Among more than two, a script that
    /// does not load only loses its games.
    pub fn start(entrants: Vec<Entrant<G>>, tables: usize) -> Result<Self, StartError> {
        let is_match = entrants.len() == 2;
        let start = |entrant: &Entrant<G>| match (entrant.start)() {
            Err(StartError::BrokenScript(cause)) if !is_match => Ok(Absent::boxed(entrant, cause)),
            started => started,
        };
        let copies = |entrant| (0..if is_match { tables } else { 1 }).map(|_| start(entrant)).collect();
        let idle = entrants.iter().map(copies).collect::<Result<_, _>>()?;
        Ok(Self { most_idle: entrants.len() + 2 * tables, entrants, idle: Mutex::new(idle) })
    }

    /// Asks something of each entrant, while none is playing.
    pub fn each<T>(&self, ask: impl Fn(&(dyn Player<G> + 'static)) -> T) -> Vec<T> {
        self.idle().iter().map(|copies| ask(copies[0].as_ref())).collect()
    }

    /// Gives `play` a copy of an entrant. If none can be started, it is one that forfeits.
    pub fn lend<T>(&self, place: usize, play: impl FnOnce(&mut dyn Player<G>) -> T) -> T {
        let (entrant, waiting) = (&self.entrants[place], self.idle()[place].pop());
        let mut player = match waiting.map_or_else(|| (entrant.start)(), Ok) {
            Ok(player) => player,
            Err(error) => return play(Absent::boxed(entrant, error.to_string()).as_mut()),
        };
        let outcome = play(player.as_mut());
        let mut idle = self.idle();
        if idle[place].is_empty() || idle.iter().map(Vec::len).sum::<usize>() < self.most_idle {
            idle[place].push(player);
        }
        outcome
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Vec<Started<G>>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Stands in for a player that could not be started.
struct Absent {
    name: String,
    cause: String,
}

impl Absent {
    fn boxed<G: Game>(entrant: &Entrant<G>, cause: String) -> Started<G> {
        Box::new(Self { name: entrant.name.clone(), cause })
    }
}

impl<G: Game> Player<G> for Absent {
    fn name(&self) -> &str {
        &self.name
    }

    fn new_game(&mut self, _: &G) -> Result<(), Failure> {
        Err(Failure::Crashed(self.cause.clone()))
    }

    fn think(&mut self, _: &Turn<G>, _: &Signals, _: &mut dyn FnMut(&Thought)) -> Result<Reply, Failure> {
        Err(Failure::Crashed(self.cause.clone()))
    }
}
