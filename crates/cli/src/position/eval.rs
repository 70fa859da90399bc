//! The `eval` command.

use std::io::Write;

use riverrook_engine::EngineGame;
use riverrook_lab::{Evaluation, EvaluationKind};
use riverrook_rules::Color;
use serde_json::json;

use crate::args::{NetworkArg, PositionArgs};
use crate::output;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub position: PositionArgs,
    /// material, tables or network
    #[arg(long, value_name = "NAME", default_value_t = EvaluationKind::Network)]
    eval: EvaluationKind,
    #[command(flatten)]
    network: NetworkArg,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run<G: EngineGame>(&self) -> anyhow::Result<()> {
        let evaluation = match self.eval {
            EvaluationKind::Network => Evaluation::Network(self.network.load()?),
            kind => Evaluation::new(kind),
        };
        let cp = evaluation.score(self.position.history::<G>()?.position());
        if self.json {
            return output::json(&json!({"cp": cp}));
        }
        Ok(writeln!(output::stdout(), "{cp:+} centipawns for {}, by {}", G::KIND.side_name(Color::White), self.eval)?)
    }
}
