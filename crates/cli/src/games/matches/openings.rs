//! Where a match's openings come from.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, bail};
use riverrook_arena::{Ending, MatchSettings, RandomOpenings};
use riverrook_engine::EngineGame;
use riverrook_records::{AnyRecord, Entry, ReadOptions};
use riverrook_rules::{Game, GameKind, History};

use crate::args::PositionArgs;
use crate::games::{files, options};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Openings")]
pub struct OpeningArgs {
    #[command(flatten)]
    position: PositionArgs,
    /// Take the openings from this EPD, FEN or PGN file [default: balanced random moves]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    openings: Option<PathBuf>,
    /// Plies to take from each game of the file [default: all], or to play at random [default: 8; 0 after --fen]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1000))]
    pub opening_plies: Option<u16>,
    /// Seed of the random openings [default: a new one]. A file is shuffled by it [default: taken in order]
    #[arg(long)]
    pub seed: Option<u64>,
}

/// A record with its place in its file, from 1.
type Numbered = (usize, AnyRecord);

/// The openings of a match, without end.
pub struct Openings<G> {
    pub series: Box<dyn Iterator<Item = History<G>> + Send>,
    /// The listed openings, or the one that the random ones start from.
    pub sources: Arc<[History<G>]>,
    pub seed: Option<u64>,
    /// One of their start positions that is Chess960, if any is.
    pub chess960_start: Option<G>,
}

impl OpeningArgs {
    /// The game of the match and, if there is a file, the openings of its `games` in the order of play. Only
    /// these are kept, since books run to millions of positions.
    pub fn read(&self, games: u32) -> anyhow::Result<(GameKind, Vec<Numbered>)> {
        let Some(path) = &self.openings else { return Ok((self.position.game(), Vec::new())) };
        let PositionArgs { mut game, chess960, .. } = self.position;
        let mut rng = self.seed.map(fastrand::Rng::with_seed);
        let mut kept = BTreeMap::new();
        for (entry, number) in
            files::read_games(path, ReadOptions { game, chess960, ..ReadOptions::default() })?.zip(1..)
        {
            let Entry { record, warnings, .. } = entry?;
            // Going on would play another opening than the one meant.
            if let Some(warning) = warnings.iter().find(|warning| !warning.problem.spares_the_moves()) {
                bail!("{}: {warning}", files::cannot_read(path));
            }
            let Some(record) = record else { continue };
            game.get_or_insert(record.kind());
            kept.insert((rng.as_mut().map(|rng| rng.u64(..)), number), record);
            if kept.len() > games.div_ceil(2) as usize {
                kept.pop_last();
            }
        }
        let openings = kept.into_iter().map(|((_, number), record)| (number, record)).collect();
        Ok((game.with_context(|| files::cannot_read(path))?, openings))
    }

    /// `seed` chooses the openings if they are random.
    pub fn arrange<G: EngineGame>(&self, listed: Vec<Numbered>, seed: u64) -> anyhow::Result<Openings<G>> {
        if let Some(path) = &self.openings {
            let openings = listed.into_iter().map(|(number, record)| {
                self.opening(record).with_context(|| format!("opening {number} of {}", path.display()))
            });
            return Ok(Openings::listed(openings.collect::<anyhow::Result<_>>()?, self.seed));
        }
        let root = playable(self.position.history::<G>()?)?;
        let is_given = self.position.fen.is_some() || self.position.moves.is_some();
        let plies = self.opening_plies.unwrap_or(if is_given { 0 } else { MatchSettings::RANDOM_PLIES }).into();
        let chess960_start = Some(root.start().clone()).filter(G::is_chess960);
        let series = match plies {
            _ if options::wants_random_array(&self.position) => RandomOpenings::chess960(plies, seed),
            0 => return Ok(Openings::listed(vec![root], None)),
            _ => RandomOpenings::new(root.clone(), plies, seed),
        };
        Ok(Openings { series: Box::new(series), sources: Arc::new([root]), seed: Some(seed), chess960_start })
    }

    fn opening<G: Game>(&self, record: AnyRecord) -> anyhow::Result<History<G>> {
        let kind = record.kind();
        let Some(record) = record.into_game::<G>() else { bail!("it is {kind}, but the match is {}", G::KIND) };
        let mut history = record.history();
        while self.opening_plies.is_some_and(|plies| history.moves().len() > plies.into()) {
            history.pop();
        }
        playable(history)
    }
}

impl<G: Game> Openings<G> {
    fn listed(openings: Vec<History<G>>, seed: Option<u64>) -> Self {
        let chess960_start = openings.iter().map(History::start).find(|start| start.is_chess960()).cloned();
        let sources = Arc::<[_]>::from(openings);
        let listed = sources.clone();
        let series = Box::new((0..listed.len()).cycle().map(move |index| listed[index].clone()));
        Self { series, sources, seed, chess960_start }
    }
}

fn playable<G: Game>(opening: History<G>) -> anyhow::Result<History<G>> {
    match opening.outcome() {
        Some(outcome) => bail!("the game is over before it starts: {}", Ending::from(outcome).describe(G::KIND)),
        None => Ok(opening),
    }
}
