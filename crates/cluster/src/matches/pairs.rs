//! A match as its workers get it, and how they play their share.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use riverrook_arena::{Adjudication, Ending, Fingerprint, Match, MatchSettings, PlayerKind, PlayerSpec};
use riverrook_engine::{EngineGame, Signals};
use riverrook_lab::TablesSource;
use riverrook_rules::{GameKind, Notation, with_game};
use serde::{Deserialize, Serialize};

use crate::work::{Bytes, Line, Work};
use crate::{cannot_read, cannot_write};

#[derive(Debug, Serialize, Deserialize)]
pub struct MatchWork {
    pub game: GameKind,
    pub players: [PackedPlayer; 2],
    pub margin: Duration,
    pub adjudication: Adjudication,
    /// `None` if the games are not to be written down.
    pub notation: Option<Notation>,
}

/// A player, with the file that it names.
#[derive(Debug, Serialize, Deserialize)]
pub struct PackedPlayer {
    pub spec: String,
    pub file: Option<Bytes>,
    threads: usize,
}

/// The games from one opening: two, except at the end of an odd number.
#[derive(Debug, Serialize, Deserialize)]
pub struct Pair {
    pub first: u32,
    pub games: u32,
    pub opening: Line,
}

/// A game as the job file keeps it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finished {
    pub index: u32,
    /// White's and Black's.
    pub names: [String; 2],
    #[serde(flatten)]
    pub ending: Ending,
    pub pgn: Option<String>,
    pub fingerprint: Option<Fingerprint>,
}

impl Work for MatchWork {
    const COMMAND: &str = "match";
    type Task = Pair;
    type Outcome = Vec<Finished>;

    /// Nobody ponders, so the players share their cores.
    fn cores(&self) -> usize {
        self.players[0].threads.max(self.players[1].threads)
    }

    fn perform(&self, pairs: Vec<Pair>) -> anyhow::Result<Vec<Vec<Finished>>> {
        let games = with_game!(self.game, G => self.play::<G>(&pairs))?;
        Ok(games.chunks(2).map(<[_]>::to_vec).collect())
    }
}

impl MatchWork {
    fn play<G: EngineGame>(&self, pairs: &[Pair]) -> anyhow::Result<Vec<Finished>> {
        let (first, games) = (pairs.first().map_or(0, |pair| pair.first), pairs.iter().map(|pair| pair.games).sum());
        let settings =
            MatchSettings { games, margin: self.margin, adjudication: self.adjudication, ..MatchSettings::default() };
        let started = {
            let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
            let unpack = |index: usize| self.players[index].unpack(&folder.path().join(index.to_string()));
            Match::<G>::start(&[unpack(0)?, unpack(1)?], settings)?.starting_at_pair(first / 2)
        };
        let openings = pairs.iter().map(|pair| pair.opening.unpack::<G>()).collect::<anyhow::Result<Vec<_>>>()?;
        for opening in &openings {
            started.tournament.check_variant(opening.start())?;
        }

        let mut finished = Vec::new();
        let (_, reported) = started.run(openings.into_iter(), &Signals::default(), |game, _| {
            let pgn = match self.notation {
                Some(notation) => Some(game.record()?.to_pgn(notation)),
                None => None,
            };
            let (names, ending, fingerprint) = (game.names.clone(), game.ending.clone(), Fingerprint::of(&game.game));
            finished.push(Finished { index: game.index, names, ending, pgn, fingerprint: Some(fingerprint) });
            Ok(())
        });
        reported.map(|()| finished)
    }
}

impl PackedPlayer {
    pub fn pack<G: EngineGame>(player: &PlayerSpec) -> anyhow::Result<Self> {
        let spec = player.to_string();
        ensure!(spec.parse().as_ref() == Ok(player), "a value in {spec} ends in a backslash: leave that out");
        let path = file_of(&mut player.clone()).cloned();
        if path.is_some() {
            // A wrong file shows here, under its own name.
            player.start::<G>()?;
        }
        let file = path.map(|path| fs::read(&path).with_context(|| cannot_read(&path))).transpose()?;
        Ok(Self { spec, file: file.map(Bytes), threads: threads_of(player).unwrap_or(1).max(1) })
    }

    /// The player, with its file put into `folder`. The file keeps its name, since the player may be called by it.
    fn unpack(&self, folder: &Path) -> anyhow::Result<PlayerSpec> {
        let mut player = self.spec.parse()?;
        if let Some((path, Bytes(content))) = file_of(&mut player).zip(self.file.as_ref()) {
            *path = folder.join(path.file_name().context("a player's file has no name")?);
            fs::create_dir(folder).and_then(|()| fs::write(&path, content)).with_context(|| cannot_write(path))?;
        }
        Ok(player)
    }
}

fn file_of(player: &mut PlayerSpec) -> Option<&mut PathBuf> {
    match &mut player.kind {
        PlayerKind::Engine(engine) => engine.network.as_mut(),
        PlayerKind::Algorithm(algorithm) => match &mut algorithm.evaluation.tables {
            Some(TablesSource::File(path)) => Some(path),
            _ => algorithm.evaluation.network.as_mut(),
        },
        PlayerKind::Command(_) | PlayerKind::Script(_) => None,
    }
}

fn threads_of(player: &PlayerSpec) -> Option<usize> {
    match &player.kind {
        PlayerKind::Engine(engine) => engine.threads,
        PlayerKind::Algorithm(_) | PlayerKind::Script(_) => None,
        PlayerKind::Command(command) => {
            command.options.iter().find(|(name, _)| name.eq_ignore_ascii_case("threads"))?.1.parse().ok()
        }
    }
}
