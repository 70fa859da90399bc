//! Commands on one position.

mod analyse;
mod bench;
mod eval;
mod perft;
mod show;

use riverrook_engine::{DEFAULT_HASH_MIB, Engine, EngineGame, EngineSpec, HASH_MIB, THREADS};
use riverrook_rules::{Game, Notation, with_game};

use crate::args::{self, NetworkArg};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Search a position for its best moves
    #[command(alias = "analyze")]
    Analyse(Box<analyse::Args>),
    /// Draw a position, with its legal moves
    Show(show::Args),
    /// Score a position without searching it
    Eval(eval::Args),
    /// Count the move sequences of a given length
    Perft(perft::Args),
    /// Run a fixed set of searches, and print their nodes and speed
    Bench(bench::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Analyse(args) => with_game!(args.position.game(), G => args.run::<G>()),
            Self::Show(args) => with_game!(args.position.game(), G => args.run::<G>()),
            Self::Eval(args) => with_game!(args.position.game(), G => args.run::<G>()),
            Self::Perft(args) => with_game!(args.position.game(), G => args.run::<G>()),
            Self::Bench(args) => with_game!(args.game(), G => args.run::<G>()),
        }
    }
}

#[derive(Debug, clap::Args)]
struct EngineArgs {
    /// Search threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = args::count(THREADS))]
    threads: usize,
    /// The size of the hash table
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_HASH_MIB, value_parser = args::count(HASH_MIB))]
    hash: usize,
    #[command(flatten)]
    network: NetworkArg,
}

impl EngineArgs {
    fn start<G: EngineGame>(&self) -> anyhow::Result<Engine<G>> {
        let network = self.network.network.clone();
        Ok(EngineSpec { network, threads: Some(self.threads), hash_mib: Some(self.hash), level: None }.start()?)
    }
}

#[derive(Debug, clap::Args)]
pub struct NotationArg {
    /// How moves are written: san, coordinate, iccs, wxf, chinese, chinese-traditional or vietnamese
    /// [default: san in chess, wxf in xiangqi]
    #[arg(long, value_name = "NAME")]
    notation: Option<Notation>,
}

impl NotationArg {
    pub fn of<G: Game>(&self) -> anyhow::Result<Notation> {
        args::notation::<G>(self.notation)
    }
}
