//! The `eval` command.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use riverrook_engine::EngineGame;
use riverrook_lab::{EvaluationChoice, EvaluationKind, TablesSource};
use riverrook_rules::Color;
use serde_json::json;

use crate::args::{NetworkArg, PositionArgs};
use crate::output;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub position: PositionArgs,
    /// material, tables or network [default: network, or with --tables, tables]
    #[arg(long, value_name = "NAME")]
    eval: Option<EvaluationKind>,
    /// Take the piece values and tables from this file
    #[arg(long, value_name = "FILE")]
    tables: Option<PathBuf>,
    #[command(flatten)]
    network: NetworkArg,
    /// Print the piece values and tables as a file for --tables, instead of a score
    #[arg(long, conflicts_with_all = ["json", "network"])]
    print_tables: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run<G: EngineGame>(&self) -> anyhow::Result<()> {
        let wants_tables = self.tables.is_some() || self.print_tables;
        let choice = EvaluationChoice {
            kind: self.eval.or((!wants_tables).then_some(EvaluationKind::Network)),
            tables: self.tables.clone().map(TablesSource::File),
            network: self.network.network.clone(),
        };
        let (evaluation, history) = (choice.load::<G>()?, self.position.history::<G>()?);
        if self.print_tables {
            let tables = evaluation.tables().context("the network has no tables: choose material or tables")?;
            return Ok(write!(output::stdout(), "{tables}")?);
        }
        let cp = evaluation.score(history.position()).map_err(anyhow::Error::from_boxed)?;
        if self.json {
            return output::json(&json!({"cp": cp}));
        }
        let side = G::KIND.side_name(Color::White);
        Ok(writeln!(output::stdout(), "{cp:+} centipawns for {side}, by {}", evaluation.name())?)
    }
}
