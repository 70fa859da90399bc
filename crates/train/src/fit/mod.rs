//! Fitting a network to self-play data.

mod calibration;
mod checkpoint;
mod dataset;
mod features;
mod label;
mod model;
mod optimiser;
mod settings;
mod trainer;
mod whitening;

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use dataset::Dataset;
use fastrand::Rng;
use model::{Model, Shape};
use optimiser::Optimiser;
use riverrook_engine::{EngineGame, Network, share_out};
use riverrook_files::{Kind, Output, is_occupied};
use riverrook_gpu::{Gpu, Learner};
use riverrook_kernels::fit::Sample;
pub use settings::{Method, Settings};
use trainer::{Processor, State, Trainer, summed_loss};
use whitening::Whitening;

use crate::{Error, network_file};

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
    /// Takes the steps, if given.
    pub gpu: Option<&'a Gpu>,
}

impl<G: EngineGame> Job<'_, G> {
    /// Trains until the last epoch or until `stop` is set, going on from the checkpoint if there is one.
    /// Returns the number of epochs that are done.
    pub fn run(&self, stop: &AtomicBool, mut progress: impl FnMut(Progress)) -> Result<u32, Error> {
        let (settings, start) = (self.settings, self.start.weights());
        settings.check(start.hidden_bias.len())?;
        // A path that cannot be written shows now, and not after the first epoch.
        Output::create(self.output, Kind::Network(G::KIND))?;
        let Dataset { training, validation, fingerprint } =
            Dataset::load::<G>(self.data, settings, self.threads, |positions| {
                progress(Progress::Loading(positions));
            })?;

        let mut rng = Rng::with_seed(settings.seed);
        let shape = Shape::new(G::inputs(), settings.width, settings.buckets);
        let model = Model::grown_from(&start, shape, &mut rng);
        // Results are more decisive than scores. The search's margins are in the scores' units, so those are kept.
        let sharpness =
            if settings.method == Method::Results { calibration::sharpness::<G>(&model, &training) } else { 1.0 };
        let mut state = State { model: model.amplified(sharpness), optimiser: Optimiser::new(shape) };
        let whitening = (settings.method != Method::Plain).then(|| Whitening::measure::<G>(&state.model, &training));
        let checkpoint = self.output.with_added_extension("checkpoint");
        let recipe = format!("{fingerprint} {} {start:?}", settings.signature());
        let restored = checkpoint::restore(&checkpoint, &recipe, state.parts_mut())?;

        let network = |model: &Model| {
            let model = model.clone().amplified(1.0 / sharpness);
            Network::<G>::new(&model.quantised(calibration::measure::<G>(&model, &validation), whitening.as_ref()))
        };
        let owns_output = !is_occupied(self.output)
            || restored > 0 && std::fs::read(self.output).ok() == Some(network(&state.model)?.to_bytes());

        let (positions, batches) = (training.len(), training.len().div_ceil(settings.batch));
        let mut trainer = self.trainer(training, &state, whitening.as_ref())?;
        for epoch in 0..settings.epochs {
            // Finished epochs are shuffled too, so that a resumed fit sees the order that an unbroken one would.
            trainer.shuffle(&mut rng);
            if epoch < restored {
                continue;
            }
            for (index, first) in (0..positions).step_by(settings.batch).enumerate() {
                if stop.load(Relaxed) {
                    return Ok(epoch);
                }
                let end = first + settings.batch.min(positions - first);
                let rules = settings.rules(epoch as usize * batches + index + 1, batches, sharpness);
                trainer.learn(&mut state, first..end, rules)?;
                let done = epoch as usize * positions + end;
                progress(Progress::Training { done, total: settings.epochs as usize * positions });
            }
            let training_loss = (trainer.end_epoch(&mut state)? / positions as f64) as f32;

            if owns_output || epoch + 1 == settings.epochs {
                network_file::save(self.output, &network(&state.model)?)?;
            }
            checkpoint::save(&checkpoint, &recipe, epoch + 1, state.parts())?;
            let validation_loss = self.mean_loss(&state.model, &validation);
            progress(Progress::Epoch(Epoch { number: epoch + 1, training_loss, validation_loss }));
        }
        std::fs::remove_file(&checkpoint).map_err(Error::io(&checkpoint))?;
        Ok(settings.epochs)
    }

    fn trainer<'a>(
        &self,
        samples: Vec<Sample>,
        state: &State,
        whitening: Option<&'a Whitening>,
    ) -> Result<Box<dyn Trainer + 'a>, Error> {
        let &Settings { width, buckets, batch, .. } = self.settings;
        Ok(match self.gpu {
            Some(gpu) => {
                let mut learner =
                    Learner::<G>::new(gpu, &samples, (width, buckets), state.parts().map(Model::numbers), batch)?;
                if let Some(whitening) = whitening {
                    learner.whiten_with(&whitening.matrix)?;
                }
                Box::new(learner)
            }
            None => Box::new(Processor::<G>::new(samples, state.model.shape, self.threads, whitening)),
        })
    }

    fn mean_loss(&self, model: &Model, samples: &[Sample]) -> f32 {
        let batches = Vec::from_iter(samples.chunks(self.settings.batch));
        let losses = map_in_parallel(&batches, self.threads, |batch| f64::from(summed_loss::<G>(model, batch, None)));
        (losses.into_iter().sum::<f64>() / samples.len() as f64) as f32
    }
}

/// Keeps the order of the items.
fn map_in_parallel<T: Sync, U: Send>(items: &[T], threads: usize, map: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let mut mapped = Vec::with_capacity(items.len());
    let work = |(): &mut (), (place, item)| Some((place, map(item)));
    let ControlFlow::<Infallible>::Continue(()) =
        share_out(vec![(); threads.min(items.len()).max(1)], items.iter().enumerate(), work, |result| {
            mapped.push(result);
            ControlFlow::Continue(())
        });
    mapped.sort_unstable_by_key(|&(place, _)| place);
    mapped.into_iter().map(|(_, result)| result).collect()
}
