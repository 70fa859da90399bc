//! A tournament as its workers get it, and how they play their share.

use std::convert::Infallible;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use riverrook_app::job::{Bytes, Line};
use riverrook_app::tournament::{Finished, file_of, modules_of};
use riverrook_arena::{
    Adjudication, Entrant, MatchSettings, Pairings, PlayerKind, PlayerSpec, Schedule, StartError, Tournament,
};
use riverrook_engine::{EngineGame, Signals};
use riverrook_rules::{GameKind, Notation, with_game};
use serde::{Deserialize, Serialize};

use crate::work::Work;
use crate::{cannot_read, cannot_write};

#[derive(Debug, Serialize, Deserialize)]
pub struct MatchWork {
    pub game: GameKind,
    pub players: Vec<PackedPlayer>,
    pub pairings: Pairings,
    /// For each two players.
    pub games: u32,
    pub margin: Duration,
    pub adjudication: Adjudication,
    /// `None` if the games are not to be written down.
    pub notation: Option<Notation>,
}

/// A player, with the file that it names.
#[derive(Debug, Serialize, Deserialize)]
pub struct PackedPlayer {
    spec: String,
    file: Option<Bytes>,
    /// What a script imports from beside it, by file name.
    modules: Vec<(PathBuf, Bytes)>,
    threads: usize,
}

/// The games of two players from one opening, by their indexes.
#[derive(Debug, Serialize, Deserialize)]
pub struct Pair {
    pub games: Vec<u32>,
    pub opening: Line,
}

impl Work for MatchWork {
    const COMMAND: &str = "match";
    type Task = Pair;
    type Outcome = Vec<Finished>;

    /// Nobody ponders, so the players share their cores.
    fn cores(&self) -> usize {
        self.players.iter().map(|player| player.threads).fold(1, usize::max)
    }

    fn perform(&self, pairs: Vec<Pair>) -> anyhow::Result<Vec<Vec<Finished>>> {
        let mut games = with_game!(self.game, G => self.play::<G>(&pairs))?.into_iter();
        Ok(pairs.iter().map(|pair| games.by_ref().take(pair.games.len()).collect()).collect())
    }
}

impl MatchWork {
    fn play<G: EngineGame>(&self, pairs: &[Pair]) -> anyhow::Result<Vec<Finished>> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let started = self.start::<G>(pairs, folder.path())?;
        let mut games = Vec::new();
        for pair in pairs {
            let opening = pair.opening.unpack::<G>()?;
            started.check_variant(opening.start())?;
            games.extend(pair.games.iter().map(|&index| (index, opening.clone())));
        }
        let mut finished = Vec::new();
        let ControlFlow::<Infallible>::Continue(()) = started.run(games.into_iter(), &Signals::default(), |game| {
            finished.push(Finished::new(game, self.notation));
            ControlFlow::Continue(())
        });
        finished.into_iter().collect()
    }

    /// Starts the players of `pairs`, and those that have yet to say their names. The first batch starts all, so that
    /// a mistake in naming one shows before any game.
    fn start<G: EngineGame>(&self, pairs: &[Pair], folder: &Path) -> anyhow::Result<Tournament<G>> {
        let schedule = Schedule::new(self.players.len(), self.pairings, self.games).ok_or(StartError::TooManyGames)?;
        let games = || pairs.iter().flat_map(|pair| pair.games.iter().copied());
        let mut entrants = Vec::new();
        for (place, packed) in self.players.iter().enumerate() {
            let player = packed.unpack(&folder.join(place.to_string()))?;
            let names_itself = player.name.is_none() && matches!(player.kind, PlayerKind::Command(_));
            let is_needed = games().any(|index| index == 0 || schedule.fixture(index).seats.contains(&place));
            entrants.push(if is_needed || names_itself { player.into() } else { Entrant::idle(player.display_name()) });
        }
        let Self { games, margin, adjudication, .. } = *self;
        let settings = MatchSettings { games, margin, adjudication, ..MatchSettings::default() };
        Ok(Tournament::start(entrants, self.pairings, settings)?)
    }
}

impl PackedPlayer {
    pub fn pack<G: EngineGame>(player: &PlayerSpec) -> anyhow::Result<Self> {
        let spec = player.to_string();
        ensure!(spec.parse().as_ref() == Ok(player), "a value in {spec} ends in a backslash: leave that out");
        let path = file_of(&mut player.clone()).cloned();
        // A wrong file shows here, under its own name. A script that does not load may still take part.
        if path.is_some() && !matches!(player.kind, PlayerKind::Script(_)) {
            player.start::<G>()?;
        }
        let read = |path: &Path| fs::read(path).map(Bytes).with_context(|| cannot_read(path));
        let module = |path: PathBuf| Ok((path.file_name().unwrap_or_default().into(), read(&path)?));
        Ok(Self {
            spec,
            file: path.as_deref().map(read).transpose()?,
            modules: modules_of(player).into_iter().map(module).collect::<anyhow::Result<_>>()?,
            threads: threads_of(player).unwrap_or(1),
        })
    }

    /// The player, with its file put into `folder`. The file keeps its name, since the player may be called by it.
    fn unpack(&self, folder: &Path) -> anyhow::Result<PlayerSpec> {
        let mut player = self.spec.parse()?;
        if let Some((path, Bytes(content))) = file_of(&mut player).zip(self.file.as_ref()) {
            *path = folder.join(path.file_name().context("a player's file has no name")?);
            fs::create_dir(folder).and_then(|()| fs::write(&path, content)).with_context(|| cannot_write(path))?;
        }
        for (name, Bytes(content)) in &self.modules {
            fs::write(folder.join(name), content).with_context(|| cannot_write(name))?;
        }
        Ok(player)
    }
}

fn threads_of(player: &PlayerSpec) -> Option<usize> {
    match &player.kind {
        PlayerKind::Engine(engine) => engine.threads,
        PlayerKind::Command(command) => {
            command.options.iter().find(|(name, _)| name.eq_ignore_ascii_case("threads"))?.1.parse().ok()
        }
        _ => None,
    }
}
