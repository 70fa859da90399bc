//! The `train fit` command.

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use riverrook_engine::{EngineGame, Network, THREADS, all_cores};
use riverrook_rules::GameKind;
use riverrook_train::data::Reader;
use riverrook_train::fit::{Epoch, Job, Progress, Settings};
use serde_json::json;

use crate::{args, interrupt, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Data files from `train generate`
    #[arg(required = true, value_name = "FILE")]
    data: Vec<PathBuf>,
    /// The network file to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// chess or xiangqi [default: what the data holds]
    #[arg(long)]
    game: Option<GameKind>,
    /// Start from this network, which may be narrower [default: material values and random weights]
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Neurons in the hidden layer, a multiple of 32
    #[arg(long, value_name = "N", default_value_t = 128)]
    width: usize,
    /// Output rows, chosen by the number of pieces
    #[arg(long, value_name = "N", default_value_t = 4)]
    buckets: usize,
    /// Passes over the data
    #[arg(long, value_name = "N", default_value_t = 4)]
    epochs: u32,
    /// Positions in a step
    #[arg(long, value_name = "N", default_value_t = 8192)]
    batch: usize,
    /// The size of the first steps; later ones are smaller
    #[arg(long, value_name = "X", default_value_t = 0.003)]
    learning_rate: f32,
    /// How hard weights are pulled toward zero
    #[arg(long, value_name = "X", default_value_t = 0.05)]
    weight_decay: f32,
    /// The share of a position's score that gives way to the scores of the moves after it
    #[arg(long, value_name = "X", default_value_t = 0.75)]
    foresight: f32,
    /// The game result's share of each label
    #[arg(long, value_name = "X", default_value_t = 0.0)]
    result_weight: f32,
    /// Chooses the first weights and the order of the data
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Threads that share each step; at most 8 are used
    #[arg(long, value_name = "N", default_value_t = all_cores(), value_parser = args::count(THREADS))]
    threads: usize,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn game(&self) -> anyhow::Result<GameKind> {
        self.game.map_or_else(|| Ok(Reader::open(&self.data[0])?.game()), Ok)
    }

    fn settings(&self) -> Settings {
        let &Self { width, buckets, epochs, batch, learning_rate, weight_decay, seed, .. } = self;
        let &Self { foresight, result_weight, .. } = self;
        Settings { width, buckets, epochs, batch, learning_rate, weight_decay, foresight, result_weight, seed }
    }

    pub fn run<G: EngineGame>(&self) -> anyhow::Result<()> {
        let path = self.output.display();
        let is_start = self.start.as_ref().is_some_and(|start| riverrook_files::is_same_file(start, &self.output));
        ensure!(!is_start, "{path} is also the starting network, which would be lost: name another output");
        let start = self.start.as_deref().map_or_else(|| Ok(Network::material()), args::load_network::<G>)?;
        let job = Job {
            data: &self.data,
            output: &self.output,
            start: &start,
            settings: &self.settings(),
            threads: self.threads,
            gpu: None,
        };

        let (counter, mut epochs) = (super::position_counter(), Vec::new());
        let done = job.run(interrupt::catch(|| {})?, |progress| match progress {
            Progress::Loading(positions) => counter.set_position(positions as u64),
            Progress::Training { done, total } => {
                counter.set_position(done as u64);
                if counter.length().is_none() {
                    super::show_as_bar(&counter, total as u64);
                    counter.reset_eta();
                }
            }
            Progress::Epoch(Epoch { number, training_loss, validation_loss }) => {
                let losses = format!("training loss {training_loss:.6}, validation loss {validation_loss:.6}");
                counter.suspend(|| output::say(&format!("epoch {number}/{}: {losses}", self.epochs)));
                epochs
                    .push(json!({"epoch": number, "training_loss": training_loss, "validation_loss": validation_loss}));
            }
        });
        counter.finish_and_clear();

        let done = done?;
        if self.json {
            output::json(&json!({"finished": done == self.epochs, "epochs": epochs}))
        } else if done == self.epochs {
            Ok(writeln!(output::stdout(), "Wrote {path}.")?)
        } else {
            Ok(writeln!(output::stdout(), "Stopped after {done} of {} epochs. Run this again to go on.", self.epochs)?)
        }
    }
}
