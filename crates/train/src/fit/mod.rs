//! Fitting a network to self-play data.

mod calibration;
mod checkpoint;
mod label;
mod model;
mod optimiser;
mod sample;

use std::f32::consts::PI;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fastrand::Rng;
use label::Blend;
use model::{Model, Shape};
use optimiser::Optimiser;
use riverrook_engine::network::{Kernel, LANES, MAX_BUCKETS, MAX_WIDTH};
use riverrook_engine::{EngineGame, Network};
use riverrook_files::{Kind, Output, is_occupied};
use sample::{Dataset, Features, Sample};
use serde::{Deserialize, Serialize};

use crate::regression::sigmoid;
use crate::{Error, network_file};

/// The learning rate falls along a cosine to this share of its start.
const FINAL_RATE_SHARE: f32 = 0.01;
const WARM_UP_STEPS: f32 = 100.0;
/// Each thread has a whole gradient of its own, and adding up more of them would cost more than it saves.
const MOST_THREADS: usize = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub width: usize,
    pub buckets: usize,
    pub epochs: u32,
    pub batch: usize,
    pub learning_rate: f32,
    pub weight_decay: f32,
    /// The share of a position's score that is replaced by what the following moves showed.
    #[serde(default)]
    pub foresight: f32,
    /// The game result's share of the label.
    pub result_weight: f32,
    pub seed: u64,
}

impl Settings {
    fn check(&self, starting_width: usize) -> Result<(), Error> {
        let require = |holds: bool, rule: String| if holds { Ok(()) } else { Err(Error::Settings(rule)) };
        let width_fits = self.width.is_multiple_of(LANES) && (starting_width..=MAX_WIDTH).contains(&self.width);
        require(width_fits, format!("the width must be a multiple of {LANES} from {starting_width} to {MAX_WIDTH}"))?;
        require((1..=MAX_BUCKETS).contains(&self.buckets), format!("there must be 1 to {MAX_BUCKETS} buckets"))?;
        require(self.epochs > 0 && self.batch > 0, "the epochs and the batch size must be at least 1".into())?;
        let shares = [self.learning_rate, self.weight_decay, self.foresight, self.result_weight];
        let rule = "the learning rate, weight decay, foresight and result weight must each be from 0 to 1";
        require(shares.iter().all(|share| (0.0..=1.0).contains(share)), rule.into())
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// This many positions have been read so far.
    Loading(usize),
    /// Counted in positions, over all epochs.
    Training {
        done: usize,
        total: usize,
    },
    Epoch(Epoch),
}

/// The mean squared errors after one pass over the data.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Epoch {
    pub number: u32,
    pub training_loss: f32,
    pub validation_loss: f32,
}

/// A fit's files, and where it starts from.
#[derive(Debug)]
pub struct Job<'a, G> {
    pub data: &'a [PathBuf],
    /// Written after every epoch, with a checkpoint beside it until the last. Another fit's network stays until then.
    pub output: &'a Path,
    pub start: &'a Network<G>,
    pub settings: &'a Settings,
    pub threads: usize,
}

impl<G: EngineGame> Job<'_, G> {
    /// Trains until the last epoch or until `stop` is set, going on from the checkpoint if there is one.
    /// Returns the number of epochs that are done.
    pub fn run(&self, stop: &AtomicBool, mut progress: impl FnMut(Progress)) -> Result<u32, Error> {
        let (settings, start) = (self.settings, self.start.weights());
        settings.check(start.hidden_bias.len())?;
        // A path that cannot be written shows now, and not after the first epoch.
        Output::create(self.output, Kind::Network(G::KIND))?;
        let blend = Blend { foresight: settings.foresight, result_weight: settings.result_weight };
        let Dataset { mut training, validation, fingerprint } =
            Dataset::load::<G>(self.data, blend, |positions| progress(Progress::Loading(positions)))?;

        let mut rng = Rng::with_seed(settings.seed);
        let shape = Shape::new(G::inputs(), settings.width, settings.buckets);
        let mut trainer = Trainer::<G>::new(Model::grown_from(&start, shape, &mut rng), shape, settings, self.threads);
        let checkpoint = self.output.with_added_extension("checkpoint");
        let recipe = format!("{fingerprint} {settings:?} {start:?}");
        let Optimiser { mean, mean_square } = &mut trainer.optimiser;
        let restored = checkpoint::restore(&checkpoint, &recipe, [&mut trainer.model, mean, mean_square])?;

        let network =
            |model: &Model| Network::<G>::new(&model.quantised(calibration::measure::<G>(model, &validation)));
        let owns_output = !is_occupied(self.output)
            || restored > 0 && std::fs::read(self.output).ok() == Some(network(&trainer.model)?.to_bytes());

        let (positions, batches) = (training.len(), training.len().div_ceil(settings.batch));
        for epoch in 0..settings.epochs {
            // Finished epochs are shuffled too, so that a resumed fit sees the order that an unbroken one would.
            rng.shuffle(&mut training);
            if epoch < restored {
                continue;
            }
            let mut loss = 0.0;
            for (index, batch) in training.chunks(settings.batch).enumerate() {
                if stop.load(Relaxed) {
                    return Ok(epoch);
                }
                loss += f64::from(trainer.learn(batch, epoch as usize * batches + index + 1, batches));
                let done = epoch as usize * positions + index * settings.batch + batch.len();
                progress(Progress::Training { done, total: settings.epochs as usize * positions });
            }

            if owns_output || epoch + 1 == settings.epochs {
                network_file::save(self.output, &network(&trainer.model)?)?;
            }
            let Optimiser { mean, mean_square } = &trainer.optimiser;
            checkpoint::save(&checkpoint, &recipe, epoch + 1, [&trainer.model, mean, mean_square])?;
            let (training_loss, validation_loss) = ((loss / positions as f64) as f32, trainer.mean_loss(&validation));
            progress(Progress::Epoch(Epoch { number: epoch + 1, training_loss, validation_loss }));
        }
        std::fs::remove_file(&checkpoint).map_err(Error::io(&checkpoint))?;
        Ok(settings.epochs)
    }
}

struct Trainer<'a, G> {
    settings: &'a Settings,
    model: Model,
    optimiser: Optimiser,
    /// One for each thread.
    gradients: Vec<Model>,
    game: PhantomData<G>,
}

impl<'a, G: EngineGame> Trainer<'a, G> {
    fn new(model: Model, shape: Shape, settings: &'a Settings, threads: usize) -> Self {
        let gradients = (0..threads.clamp(1, MOST_THREADS)).map(|_| Model::zeros(shape)).collect();
        Self { settings, model, optimiser: Optimiser::new(shape), gradients, game: PhantomData }
    }

    /// Takes one step, counted from 1, and returns the batch's summed loss.
    fn learn(&mut self, batch: &[Sample], step: usize, steps_per_epoch: usize) -> f32 {
        let (model, settings) = (&self.model, self.settings);
        let mut shares = batch.chunks(batch.len().div_ceil(self.gradients.len())).zip(&mut self.gradients);
        let work = |(share, gradient)| summed_loss::<G>(model, share, Some(gradient));
        let loss = std::thread::scope(|scope| {
            let own = shares.next();
            let others: Vec<_> = shares.map(|share| scope.spawn(move || work(share))).collect();
            own.map_or(0.0, work) + others.into_iter().map(|other| other.join().expect("no panic")).sum::<f32>()
        });

        let done = step as f32 / (steps_per_epoch as f32 * settings.epochs as f32);
        let share = FINAL_RATE_SHARE + (1.0 - FINAL_RATE_SHARE) * (1.0 + (PI * done).cos()) / 2.0;
        let rate = settings.learning_rate * share * (step as f32 / WARM_UP_STEPS).min(1.0);
        Kernel::best().run(
            #[inline(always)]
            || self.optimiser.step(&mut self.model, &mut self.gradients, step, rate, settings.weight_decay),
        );
        loss
    }

    fn mean_loss(&self, samples: &[Sample]) -> f32 {
        let loss = |batch| f64::from(summed_loss::<G>(&self.model, batch, None));
        (samples.chunks(self.settings.batch).map(loss).sum::<f64>() / samples.len() as f64) as f32
    }
}

/// The squared error between the expected result and the label, summed over `samples`. Its derivative is added to
/// `gradient`, if given.
fn summed_loss<G: EngineGame>(model: &Model, samples: &[Sample], mut gradient: Option<&mut Model>) -> f32 {
    let (inputs, mut activations, mut loss) = (G::inputs(), model.activations(), 0.0);
    let mut features = Features::NONE;
    Kernel::best().run(
        #[inline(always)]
        || {
            for (index, sample) in samples.iter().enumerate() {
                sample.features::<G>(inputs, sample.pieces(), index % 2 == 1, &mut features);
                let (expected, label) = (sigmoid(model.forward(&features, &mut activations)), sample.label());
                loss += (expected - label).powi(2);
                if let Some(gradient) = &mut gradient {
                    let slope = 2.0 * (expected - label) * expected * (1.0 - expected);
                    model.backward(&features, &mut activations, slope, gradient);
                }
            }
        },
    );
    loss
}
