//! `riverrook lab`

mod report;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::ensure;
use clap::value_parser;
use riverrook_app::lab::Documents;
use riverrook_app::matches::fresh_seed;
use riverrook_app::records::inputs::is_standard_stream;
use riverrook_engine::EngineGame;
use riverrook_lab::{EvaluationChoice, EvaluationKind, Experiment, MAX_DEPTH, MAX_TREE_NODES, Method};
use riverrook_rules::with_game;

use crate::args::{NetworkArg, PositionArgs};
use crate::position::NotationArg;
use crate::{interrupt, output};
use report::Reporter;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Any of random, greedy, minimax, alphabeta, ordered, iterative, transposition, quiescence and engine
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = "minimax,alphabeta,ordered")]
    algorithm: Vec<Method>,
    /// Any of material, tables and network [default: tables, unless a file is given]
    #[arg(long, value_name = "E,F", value_delimiter = ',')]
    eval: Vec<EvaluationKind>,
    /// A depth in plies, or a range of them; random and greedy always look one ply ahead
    #[arg(long, value_name = "N|A-B", default_value = "1-4", value_parser = depths)]
    depth: RangeInclusive<u32>,
    /// Also evaluate by this file of tables (repeatable); `riverrook eval --print-tables` writes one to start from
    #[arg(long, value_name = "FILE")]
    tables: Vec<PathBuf>,
    #[command(flatten)]
    network: NetworkArg,
    #[command(flatten)]
    position: PositionArgs,
    /// Skip an algorithm's depths from the first that takes longer than this, or is estimated to
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    max_seconds: Option<f64>,
    /// Seed for the algorithm random
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    notation: NotationArg,
    /// Print CSV instead of the table, or write it to FILE
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    csv: Option<PathBuf>,
    /// Print JSON instead of the table
    #[arg(long)]
    json: bool,
    /// Draw leaves and time against depth, with alpha-beta's best case
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    /// Draw the tree of the deepest search; of several, the last
    #[arg(long, value_name = "FILE.svg")]
    tree: Option<PathBuf>,
    /// Of a tree with more nodes than this, draw only the top plies
    #[arg(long, value_name = "N", default_value_t = 2000, requires = "tree",
        value_parser = value_parser!(u32).range(1..=MAX_TREE_NODES as i64))]
    tree_nodes: u32,
}

fn depths(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let depth = |text: &str| text.trim().parse().ok().filter(|depth| (1..=MAX_DEPTH).contains(depth));
    let range = depth(first).zip(depth(last)).map(|(first, last)| first..=last).filter(|range| !range.is_empty());
    range.ok_or_else(|| format!("give a depth from 1 to {MAX_DEPTH}, or a rising range such as 1-6"))
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&seconds| seconds > 0.0).ok_or("give a number of seconds above 0")
}

impl Args {
    pub fn run(&self) -> anyhow::Result<()> {
        with_game!(self.position.game(), G => self.conduct(&self.experiment::<G>()?))
    }

    fn experiment<G: EngineGame>(&self) -> anyhow::Result<Experiment<G>> {
        let (notation, network) = (self.notation.of::<G>()?, self.network.network.as_deref());
        let is_used = network.is_none() || self.eval.is_empty() || self.eval.contains(&EvaluationKind::Network);
        ensure!(is_used, "--network is for the evaluation `network`: name it in --eval");
        let choices = EvaluationChoice::several(&self.eval, &self.tables, network);
        Ok(Experiment {
            history: self.position.history_in(notation)?,
            methods: self.algorithm.clone(),
            evaluations: choices.iter().map(EvaluationChoice::load).collect::<Result<_, _>>()?,
            depths: self.depth.clone(),
            notation,
            seed: fastrand::Rng::with_seed(self.seed.unwrap_or_else(fresh_seed)).u64(..),
            max_seconds: self.max_seconds,
        })
    }

    fn conduct<G: EngineGame>(&self, experiment: &Experiment<G>) -> anyhow::Result<()> {
        let paths = [&self.csv, &self.chart, &self.tree].map(Option::as_deref);
        let printed = usize::from(self.json) + paths.iter().flatten().filter(|path| is_standard_stream(path)).count();
        ensure!(printed <= 1, "only one of --json, --csv, --chart and --tree can print: give the others a file");
        let has_textbook = self.algorithm.iter().any(|&method| method != Method::Engine);
        ensure!(self.tree.is_none() || has_textbook, "--tree needs a textbook algorithm: the engine records no tree");
        let inputs = self.tables.iter().chain(&self.network.network).map(PathBuf::as_path);
        let documents = Documents::create(paths, inputs.collect(), self.tree_nodes as usize)?;

        let signals = interrupt::stop_signals()?;
        let mut reporter = Reporter::new(printed == 0, &signals);
        let results = experiment.run(&signals, &mut |event| reporter.tell(event)).map_err(anyhow::Error::from_boxed)?;
        if results.interrupted && !reporter.has_failed() {
            reporter.say(&format!("Stopped. Finished rows: {}.", results.runs.len()));
        }
        documents.write(experiment, &results, &signals, output::stdout(), |line| reporter.say(line))?;
        reporter.finish()?;
        if self.json { output::json(&results) } else { Ok(()) }
    }
}
