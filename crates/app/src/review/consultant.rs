//! Reviews by an engine that the user has chosen.

use std::any::Any;

use anyhow::{bail, ensure};
use riverrook_arena::{Adviser, PlayerSpec};
use riverrook_coach::{Effort, Review, SearchError, Searcher, SecondOpinion, Settings};
use riverrook_engine::{EngineGame, Limits, Score, Signals};
use riverrook_rules::{History, Move};

/// Starts its engines when they are first needed, and ends them when it is dropped.
#[derive(Debug)]
pub struct Consultant {
    spec: PlayerSpec,
    effort: Effort,
    /// Those of whichever game was last reviewed.
    running: Option<Box<dyn Any + Send>>,
}

impl Consultant {
    /// As in a match, a player's own limit replaces the `usual` one.
    pub fn new(spec: PlayerSpec, usual: Effort) -> anyhow::Result<Self> {
        let has_other_limit = spec.effort.depth.is_some() || spec.time_control.is_some();
        ensure!(!has_other_limit, "a review is limited by nodes or movetime, and not by a depth or a clock");
        let effort = match (spec.effort.nodes, spec.effort.movetime) {
            (Some(_), Some(_)) => bail!("a review is limited by nodes or movetime, not both"),
            (Some(nodes), None) => Effort::Nodes(nodes),
            (None, time) => time.map_or(usual, Effort::Movetime),
        };
        Ok(Self { spec, effort, running: None })
    }

    /// Reviews a few moves more, and says whether to go on.
    pub fn advance(&mut self, review: &mut Review, settings: &Settings) -> Result<bool, SearchError> {
        let settings = Settings { effort: self.effort, ..settings.clone() };
        review.advance_with(self, &settings)
    }

    /// The same with engines of its own, for another thread.
    pub fn colleague(&self) -> Self {
        Self { spec: self.spec.clone(), effort: self.effort, running: None }
    }
}

impl SecondOpinion for Consultant {
    type Searcher<G: EngineGame> = Consulted<G>;

    fn searchers<G: EngineGame>(&mut self, start: &G, most: usize) -> Result<&mut [Consulted<G>], SearchError> {
        self.running.take_if(|running| !running.is::<Vec<Consulted<G>>>());
        let running = self.running.get_or_insert_with(|| Box::new(Vec::<Consulted<G>>::new()));
        let running: &mut Vec<Consulted<G>> = running.downcast_mut().expect("any others have just been replaced");
        let limits = match self.effort {
            Effort::Nodes(nodes) => Limits { nodes: Some(nodes), ..Limits::default() },
            Effort::Movetime(time) => Limits { movetime: Some(time), ..Limits::default() },
        };
        let unusable = |error: riverrook_arena::StartError| SearchError(error.to_string());
        while running.len() < most {
            running.push(Consulted(self.spec.start_adviser(start, &limits).map_err(unusable)?));
        }
        running.iter().try_for_each(|engine| engine.0.check_variant(start)).map_err(unusable)?;
        Ok(&mut running[..most])
    }
}

#[derive(Debug)]
pub struct Consulted<G: EngineGame>(Adviser<G>);

impl<G: EngineGame> Consulted<G> {
    fn failed(&self, failure: &riverrook_arena::Failure) -> SearchError {
        SearchError(format!("{}: {failure}", self.0.name()))
    }
}

impl<G: EngineGame> Searcher<G> for Consulted<G> {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn new_game(&mut self, start: &G) -> Result<(), SearchError> {
        self.0.new_game(start).map_err(|failure| self.failed(&failure))
    }

    fn search(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        signals: &Signals,
    ) -> Result<Option<(Score, Vec<Move>)>, SearchError> {
        let opinion = self.0.analyse(history, limits, signals, &mut |_| {}).map_err(|failure| self.failed(&failure))?;
        Ok(opinion.lines.into_iter().next())
    }
}
