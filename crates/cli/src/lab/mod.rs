//! `riverrook lab`

mod report;

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::value_parser;
use riverrook_engine::{EngineGame, Signals};
use riverrook_files::{Kind, Output, is_same_file};
use riverrook_lab::{
    BestCase, Evaluation, EvaluationChoice, EvaluationKind, Event, Experiment, MAX_DEPTH, MAX_TREE_NODES, Method, Run,
    Search, TablesSource, csv, svg,
};
use riverrook_rules::{GameKind, Notation, with_game};
use serde::Serialize;

use crate::args::{NetworkArg, PositionArgs};
use crate::files::reading::is_standard_stream;
use crate::games::options;
use crate::games::view::warn;
use crate::output;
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
    /// How moves are written [default: san in chess, wxf in xiangqi]
    #[arg(long, value_name = "NAME")]
    notation: Option<Notation>,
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

#[derive(Serialize)]
struct Json<'a> {
    game: GameKind,
    fen: String,
    runs: &'a [Run],
    skipped: Vec<serde_json::Value>,
    best_case: Vec<BestCase>,
    interrupted: bool,
}

impl Args {
    pub fn run(&self) -> anyhow::Result<()> {
        with_game!(self.position.game(), G => self.conduct(&self.experiment::<G>()?))
    }

    fn experiment<G: EngineGame>(&self) -> anyhow::Result<Experiment<G>> {
        let notation = options::notation::<G>(self.notation)?;
        Ok(Experiment {
            history: self.position.history_in(notation)?,
            methods: self.algorithm.clone(),
            evaluations: self.evaluations()?,
            depths: self.depth.clone(),
            notation,
            seed: options::rng(self.seed).u64(..),
            max_seconds: self.max_seconds,
        })
    }

    /// A network's file takes the place of the built-in network. Files of tables come after what `--eval` names.
    fn evaluations<G: EngineGame>(&self) -> anyhow::Result<Vec<Evaluation<G>>> {
        use EvaluationKind::{Network, Tables};
        let network = &self.network.network;
        let kinds = match (&self.eval[..], network) {
            ([], Some(_)) => &[Network],
            ([], None) if self.tables.is_empty() => &[Tables],
            (named, _) => named,
        };
        let is_used = network.is_none() || kinds.contains(&Network);
        ensure!(is_used, "--network is for the evaluation `network`: name it in --eval");
        let named = kinds.iter().map(|&kind| EvaluationChoice {
            kind: Some(kind),
            tables: None,
            network: network.clone().filter(|_| kind == Network),
        });
        let own =
            |path: &PathBuf| EvaluationChoice { tables: Some(TablesSource::File(path.clone())), ..Default::default() };
        named.chain(self.tables.iter().map(own)).map(|choice| Ok(choice.load()?)).collect()
    }

    fn documents(&self) -> [Option<&Path>; 3] {
        [&self.csv, &self.chart, &self.tree].map(Option::as_deref)
    }

    /// How many outputs would take the table's place.
    fn printed(&self) -> usize {
        usize::from(self.json) + self.documents().into_iter().flatten().filter(|path| is_standard_stream(path)).count()
    }

    fn check_outputs(&self) -> anyhow::Result<()> {
        ensure!(self.printed() <= 1, "only one of --json, --csv, --chart and --tree can print: give the others a file");
        let written = Vec::from_iter(self.documents().into_iter().flatten().filter(|path| !is_standard_stream(path)));
        for (index, path) in written.iter().enumerate() {
            let mut others = self
                .tables
                .iter()
                .chain(&self.network.network)
                .map(PathBuf::as_path)
                .chain(written[..index].iter().copied());
            ensure!(!others.any(|other| is_same_file(other, path)), "{} is named twice", path.display());
        }
        for path in [&self.chart, &self.tree].into_iter().flatten() {
            let ends_in = |other| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(other));
            let misleads = ["png", "jpg", "jpeg", "pdf"].into_iter().any(ends_in);
            ensure!(!misleads, "{}: pictures are drawn as SVG, so end the name in .svg", path.display());
        }
        let has_textbook = self.algorithm.iter().any(|&method| method != Method::Engine);
        ensure!(self.tree.is_none() || has_textbook, "--tree needs a textbook algorithm: the engine records no tree");
        Ok(())
    }

    fn conduct<G: EngineGame>(&self, experiment: &Experiment<G>) -> anyhow::Result<()> {
        self.check_outputs()?;
        // A path that cannot be written shows now, and not after an hour's search.
        let create = |path: &Option<PathBuf>, kind| path.as_ref().map(|path| Document::create(path, kind)).transpose();
        let csv_file = create(&self.csv, Kind::LabCsv)?;
        let (chart_file, tree_file) = (create(&self.chart, Kind::Svg)?, create(&self.tree, Kind::Svg)?);

        let signals = options::stop_on_interrupt()?;
        let (mut reporter, mut skipped) = (Reporter::new(self.printed() == 0, &signals), Vec::new());
        let mut tell = |event: Event| {
            if let Event::Skipped(plan) = event {
                skipped.push(serde_json::json!(plan));
            }
            reporter.tell(event);
        };
        let (runs, complete) = experiment.run(&signals, &mut tell).map_err(anyhow::Error::from_boxed)?;
        if !complete && !reporter.has_failed() {
            reporter.say(&format!("Stopped. Finished rows: {}.", runs.len()));
        }

        let title = svg::title(&experiment.history, experiment.notation);
        if let Some(file) = csv_file {
            file.write(&csv(&runs), complete)?;
        }
        if let Some(file) = chart_file {
            file.write(&svg::chart(&title, &runs, &experiment.best_case()), complete)?;
        }
        if let Some(file) = tree_file {
            match self.draw_tree(experiment, &runs, &title, &signals, &reporter)? {
                Some(picture) => file.write(&picture, complete)?,
                None => reporter.say("No tree is drawn, since its search was stopped or skipped."),
            }
        }
        reporter.finish()?;
        if self.json {
            let (fen, best_case) = (experiment.history.position().explicit_fen(), experiment.best_case());
            output::json(&Json { game: G::KIND, fen, runs: &runs, skipped, best_case, interrupted: !complete })?;
        }
        Ok(())
    }

    /// Searches the deepest row again, this time with the recorder, which would have slowed the row's time.
    fn draw_tree<G: EngineGame>(
        &self,
        experiment: &Experiment<G>,
        runs: &[Run],
        title: &str,
        signals: &Signals,
        reporter: &Reporter,
    ) -> anyhow::Result<Option<String>> {
        let searches = runs.iter().filter_map(|run| {
            let Method::Textbook(algorithm) = run.algorithm else { return None };
            let evaluation = experiment.evaluations.iter().find(|evaluation| evaluation.name() == run.eval)?;
            Some((Search { seed: experiment.seed, ..Search::new(algorithm, run.depth) }, evaluation))
        });
        let deepest = searches.max_by_key(|(search, _)| search.depth);
        let Some((search, evaluation)) = deepest.filter(|_| !signals.is_stopped()) else { return Ok(None) };
        reporter.say(&format!("Drawing the tree of {} at depth {}.", search.algorithm, search.depth));
        let (position, max_nodes) = (experiment.history.position(), self.tree_nodes as usize);
        let tree = search.record(position, evaluation, signals, experiment.notation, max_nodes);
        let tree = tree.map_err(anyhow::Error::from_boxed)?;
        if let Some(notice) = tree.cut_notice().filter(|_| tree.finished) {
            reporter.say(&format!("{notice} --tree-nodes sets the limit."));
        }
        Ok(tree.finished.then(|| svg::tree(title, &tree)))
    }
}

/// A file that is still to be written, or standard output.
struct Document(Option<(PathBuf, Output)>);

impl Document {
    fn create(path: &Path, kind: Kind) -> anyhow::Result<Self> {
        Ok(Self(if is_standard_stream(path) { None } else { Some((path.into(), Output::create(path, kind)?)) }))
    }

    fn write(self, text: &str, is_complete: bool) -> anyhow::Result<()> {
        let Some((path, mut file)) = self.0 else { return Ok(output::stdout().write_all(text.as_bytes())?) };
        file.write_all(text.as_bytes()).with_context(|| format!("cannot write {}", path.display()))?;
        if is_complete {
            file.commit()?;
        } else {
            warn(&format!("The unfinished result is in {}.", file.keep_partial()?.display()));
        }
        Ok(())
    }
}
