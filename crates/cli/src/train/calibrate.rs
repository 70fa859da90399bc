//! The `train calibrate` command.

use std::io::Write;
use std::path::PathBuf;

use riverrook_engine::network::{MOST_PIECES, Scale};
use riverrook_engine::{EngineGame, Value};
use riverrook_rules::GameKind;
use riverrook_train::data::Reader;
use riverrook_train::odds;
use serde_json::json;

use crate::output;

const ENDING_PIECES: usize = 8;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Games that the network played in `train generate`
    #[arg(required = true, value_name = "FILE")]
    data: Vec<PathBuf>,
    /// The network file to change
    #[arg(long, value_name = "FILE")]
    network: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn game(&self) -> anyhow::Result<GameKind> {
        Ok(Reader::open(&self.data[0])?.game())
    }

    pub fn run<G: EngineGame>(&self) -> anyhow::Result<()> {
        let odds = odds::calibrate::<G>(&self.network, &self.data)?;
        if self.json {
            return output::json(&json!({"even_odds": odds.even, "spread": odds.spread}));
        }
        let mut out = output::stdout();
        for pieces in [MOST_PIECES, Scale::MIDDLEGAME_PIECES, ENDING_PIECES] {
            let (lead, draws) = (odds.even_with(pieces), odds.wdl(Value::DRAW, pieces).draw / 10);
            writeln!(
                out,
                "With {pieces} pieces, an output of {lead:.0} wins half of the games, and {draws}% of level ones are drawn."
            )?;
        }
        Ok(writeln!(out, "Wrote {}.", self.network.display())?)
    }
}
