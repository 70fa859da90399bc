//! The `train loop` command.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::ensure;
use clap::value_parser;
use indicatif::ProgressBar;
use riverrook_app::matches::fresh_seed;
use riverrook_engine::network::{LANES, MAX_WIDTH};
use riverrook_engine::{EngineGame, Network, THREADS, all_cores};
use riverrook_rules::GameKind;
use riverrook_train::cycle::{BEST, Cycle, Journal, Orders, Progress, Recipe};

use super::device::DeviceArg;
use crate::args::{self, NetworkArg};
use crate::{interrupt, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder for the games, the networks and the record of the rounds
    folder: PathBuf,
    /// chess or xiangqi [default: what the folder holds, or chess]
    #[arg(long)]
    game: Option<GameKind>,
    /// Stop when so many rounds are finished, earlier ones included [default: at Ctrl-C]
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,
    /// The fewest positions in a round; rounds grow with the data [default: 5000000, or from nothing 500000;
    /// ten times as many on a GPU]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    positions: Option<u64>,
    /// Start no new iteration of a self-play move after this many nodes
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Neurons in a candidate, a multiple of 32 [default: as many as the data bears]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Nodes a move in a candidate's match
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    test_nodes: u64,
    /// A candidate that has not passed after this many games has failed
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = value_parser!(u32).range(1..))]
    test_games: u32,
    /// Threads for every step
    #[arg(long, value_name = "N", default_value_t = all_cores(), value_parser = args::count(THREADS))]
    threads: usize,
    #[command(flatten)]
    device: DeviceArg,
    /// Print the record of the rounds as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "In a new folder")]
    network: NetworkArg,
    /// Begin with material values alone
    #[arg(long, conflicts_with = "network")]
    from_nothing: bool,
    /// Chooses the openings and the first weights [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Args {
    pub fn game(&self) -> anyhow::Result<GameKind> {
        let begun = Journal::read(&self.folder)?.map(|journal| journal.game);
        Ok(self.game.or(begun).unwrap_or_else(args::default_game))
    }

    pub fn run<G: EngineGame>(&self) -> anyhow::Result<()> {
        let width_fits = |width: usize| width.is_multiple_of(LANES) && (LANES..=MAX_WIDTH).contains(&width);
        ensure!(self.width.is_none_or(width_fits), "the width must be a multiple of {LANES}, up to {MAX_WIDTH}");
        let start = if self.from_nothing { Arc::new(Network::material()) } else { self.network.load::<G>()? };
        let gpu = self.device.open()?;
        let mut cycle = Cycle::open(&self.folder, &start, self.seed.unwrap_or_else(fresh_seed))?;
        let has_chosen_start = self.from_nothing || self.network.network.is_some();
        if has_chosen_start && !cycle.began_with(&start)? {
            output::warn("this folder began with another network, and goes on from its own best");
        }
        if self.seed.is_some_and(|seed| seed != cycle.journal().seed) {
            output::warn(&format!("this folder keeps its seed, {}", cycle.journal().seed));
        }

        // A network that has learnt already is only made worse by a little data.
        let usual = if self.from_nothing { 500_000 } else { 5_000_000 } * if gpu.is_some() { 10 } else { 1 };
        let first = cycle.journal().rounds.first().map(|round| round.positions);
        let &Self { nodes, width, test_nodes, test_games, rounds, threads, .. } = self;
        let positions = self.positions.or(first).unwrap_or(usual);
        let recipe = Recipe { positions, nodes, width, test_nodes, test_games };

        let status = ProgressBar::new_spinner();
        let orders = Orders { recipe, rounds, threads, gpu: gpu.as_ref(), stop: interrupt::catch(|| {})? };
        let result = cycle.run::<G>(orders, |progress| match progress {
            Progress::Finished { .. } | Progress::SetAside(_) => status.suspend(|| output::say(&progress.to_string())),
            _ => status.set_message(progress.to_string()),
        });
        status.finish_and_clear();
        result?;

        let journal = cycle.journal();
        if self.json {
            return output::json(journal);
        }
        let (rounds, best, path) = (journal.finished(), journal.best(), self.folder.join(BEST));
        let origin = if best == 0 { "still the starting network".to_owned() } else { format!("that of round {best}") };
        let advice = if rounds < journal.rounds.len() { " Run this again to go on." } else { "" };
        Ok(writeln!(output::stdout(), "Rounds finished: {rounds}. {} is {origin}.{advice}", path.display())?)
    }
}
