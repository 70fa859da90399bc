//! Commands on one position.

mod perft;

use riverrook_rules::with_game;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Count the move sequences of a given length
    Perft(perft::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Perft(args) => with_game!(args.position.game(), G => args.run::<G>()),
        }
    }
}
