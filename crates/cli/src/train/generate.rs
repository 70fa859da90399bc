//! The `train generate` command.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use indicatif::ProgressBar;
use riverrook_engine::{EngineGame, Network, THREADS, all_cores};
use riverrook_gpu::Games;
use riverrook_rules::GameKind;
use riverrook_train::data::{Reader, Totals};
use riverrook_train::generate::{Settings, generate, generate_on_gpu};
use serde_json::json;

use super::device::DeviceArg;
use crate::args::{self, NetworkArg};
use crate::{interrupt, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub data: DataArgs,
    /// Games to play at once on the processor
    #[arg(long, value_name = "N", default_value_t = all_cores(), value_parser = args::count(THREADS))]
    threads: usize,
    #[command(flatten)]
    device: DeviceArg,
}

/// The flags that hold on one machine and on a cluster alike.
#[derive(Debug, clap::Args)]
pub struct DataArgs {
    /// The data file to create or add to
    #[arg(long, short, value_name = "FILE")]
    pub output: PathBuf,
    /// chess or xiangqi [default: what the file holds, or chess]
    #[arg(long)]
    game: Option<GameKind>,
    /// Stop when the file holds this many positions [default: at Ctrl-C]
    #[arg(long, value_name = "N")]
    pub positions: Option<u64>,
    /// Start no new iteration of a move's search after this many nodes
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..))]
    pub nodes: u64,
    /// Break seven games in eight off where the ending begins, for a network that is already good
    #[arg(long)]
    pub middlegames: bool,
    #[command(flatten)]
    network: NetworkArg,
    /// Play by material alone, to make a first generation
    #[arg(long, conflicts_with_all = ["network", "middlegames"])]
    from_nothing: bool,
    /// Chooses the openings [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run<G: EngineGame>(&self) -> anyhow::Result<()> {
        let data = &self.data;
        let settings = Settings {
            network: data.network::<G>()?,
            nodes: data.nodes,
            middlegames: data.middlegames,
            positions: data.positions,
            seed: data.seed.unwrap_or_else(|| fastrand::u64(..)),
            threads: self.threads,
        };
        let games = self.device.open()?.map(|gpu| Games::new(&gpu, &settings.network)).transpose()?;
        let stop = interrupt::catch(|| {})?;
        data.report(|_, progress| match games {
            Some(mut games) => Ok(generate_on_gpu(&mut games, &data.output, &settings, stop, progress)?),
            None => Ok(generate(&data.output, &settings, stop, progress)?),
        })
    }
}

impl DataArgs {
    pub fn game(&self) -> GameKind {
        self.game.or_else(|| Some(Reader::open(&self.output).ok()?.game())).unwrap_or_else(args::default_game)
    }

    pub fn network<G: EngineGame>(&self) -> anyhow::Result<Arc<Network<G>>> {
        if self.from_nothing { Ok(Arc::new(Network::material())) } else { self.network.load() }
    }

    /// Shows the progress of `fill`, which tells the file's totals at the start and as they grow, and prints its result.
    pub fn report(
        &self,
        fill: impl FnOnce(&ProgressBar, &mut dyn FnMut(Totals)) -> anyhow::Result<Totals>,
    ) -> anyhow::Result<()> {
        let counter = super::position_counter();
        if let Some(positions) = self.positions {
            super::show_as_bar(&counter, positions);
        }
        let (started, mut before) = (Instant::now(), None);
        let totals = fill(&counter, &mut |totals| {
            counter.set_position(totals.positions);
            if before.is_none() {
                before = Some(totals.positions);
                counter.reset_eta();
            }
        });
        counter.finish_and_clear();

        let (totals, seconds) = (totals?, started.elapsed().as_secs_f64());
        let Totals { games, positions, draws, broken_off, .. } = totals;
        let added = positions - before.unwrap_or(0);
        if self.json {
            let report =
                json!({"games": games, "positions": positions, "draws": draws, "added": added, "seconds": seconds});
            return output::json(&report);
        }
        let unfinished = if broken_off > 0 { format!(" and {broken_off} broken off") } else { String::new() };
        let holdings = format!("{positions} positions from {games} games, {draws} of them drawn{unfinished}");
        Ok(writeln!(output::stdout(), "Added {added} positions in {seconds:.1} s. The file holds {holdings}.")?)
    }
}
