//! The `train fit` command.

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use riverrook_engine::network::Weights;
use riverrook_engine::{EngineGame, Network, THREADS, all_cores};
use riverrook_rules::GameKind;
use riverrook_train::data::Reader;
use riverrook_train::fit::{Epoch, Job, Progress, Settings};
use serde_json::json;

use super::device::DeviceArg;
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
    /// Get the most from few games, for a starting network that is already good
    #[arg(long, requires = "start")]
    refine: bool,
    /// Teach a starting network that is already good what decides games in the long run; needs many games
    #[arg(long, requires = "start", conflicts_with = "refine")]
    results: bool,
    /// Neurons in the hidden layer, a multiple of 32 [default: 128, or more if the starting network has; its own
    /// width to refine or for results]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Output rows, chosen by the number of pieces [default: 4, or more if the starting network has]
    #[arg(long, value_name = "N")]
    buckets: Option<usize>,
    /// Passes over the data [default: 4; 3 to refine, 1 for results]
    #[arg(long, value_name = "N")]
    epochs: Option<u32>,
    /// Positions in a step [default: 8192; 32768 to refine, 16384 for results]
    #[arg(long, value_name = "N")]
    batch: Option<usize>,
    /// The size of the first steps; later ones are smaller [default: 0.003; 0.0003 to refine, 0.00015 for
    /// results]
    #[arg(long, value_name = "X")]
    learning_rate: Option<f32>,
    /// How hard weights are pulled toward zero [default: 0.05; 0 to refine or for results]
    #[arg(long, value_name = "X")]
    weight_decay: Option<f32>,
    /// The share of a position's score that gives way to the scores of the moves after it [default: 0.75; 0.92 to
    /// refine, 0 for results]
    #[arg(long, value_name = "X")]
    foresight: Option<f32>,
    /// The game result's share of each label [default: 0; 0.55 for results]
    #[arg(long, value_name = "X")]
    result_weight: Option<f32>,
    /// Chooses the first weights and the order of the data
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Threads that share each step; at most 8 are used
    #[arg(long, value_name = "N", default_value_t = all_cores(), value_parser = args::count(THREADS))]
    threads: usize,
    #[command(flatten)]
    device: DeviceArg,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn game(&self) -> anyhow::Result<GameKind> {
        self.game.map_or_else(|| Ok(Reader::open(&self.data[0])?.game()), Ok)
    }

    fn settings(&self, start: &Weights) -> Settings {
        let usual = match (self.refine, self.results) {
            (true, _) => Settings::REFINING,
            (_, true) => Settings::RESULTS,
            _ => Settings::USUAL,
        };
        let least_width = if self.refine || self.results { 0 } else { usual.width };
        Settings {
            width: self.width.unwrap_or(least_width.max(start.hidden_bias.len())),
            buckets: self.buckets.unwrap_or(usual.buckets.max(start.output_bias.len())),
            epochs: self.epochs.unwrap_or(usual.epochs),
            batch: self.batch.unwrap_or(usual.batch),
            learning_rate: self.learning_rate.unwrap_or(usual.learning_rate),
            weight_decay: self.weight_decay.unwrap_or(usual.weight_decay),
            foresight: self.foresight.unwrap_or(usual.foresight),
            result_weight: self.result_weight.unwrap_or(usual.result_weight),
            method: usual.method,
            seed: self.seed,
        }
    }

    pub fn run<G: EngineGame>(&self) -> anyhow::Result<()> {
        let path = self.output.display();
        let is_start = self.start.as_ref().is_some_and(|start| riverrook_files::is_same_file(start, &self.output));
        ensure!(!is_start, "{path} is also the starting network, which would be lost: name another output");
        let start = self.start.as_deref().map_or_else(|| Ok(Network::material()), args::load_network::<G>)?;
        let (settings, gpu) = (&self.settings(&start.weights()), self.device.open()?);
        let job = Job {
            data: &self.data,
            output: &self.output,
            start: &start,
            settings,
            threads: self.threads,
            gpu: gpu.as_ref(),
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
                counter.suspend(|| output::say(&format!("epoch {number}/{}: {losses}", settings.epochs)));
                epochs
                    .push(json!({"epoch": number, "training_loss": training_loss, "validation_loss": validation_loss}));
            }
        });
        counter.finish_and_clear();

        let done = done?;
        if self.json {
            output::json(&json!({"finished": done == settings.epochs, "epochs": epochs}))
        } else if done == settings.epochs {
            Ok(writeln!(output::stdout(), "Wrote {path}.")?)
        } else {
            Ok(writeln!(
                output::stdout(),
                "Stopped after {done} of {} epochs. Run this again to go on.",
                settings.epochs
            )?)
        }
    }
}
