//! Taking steps of training, on the processor or on a GPU.

use std::marker::PhantomData;
use std::ops::Range;

use fastrand::Rng;
use riverrook_engine::EngineGame;
use riverrook_engine::network::Kernel;
use riverrook_gpu::Learner;
use riverrook_kernels::fit::{Rules, Sample};
use riverrook_kernels::sigmoid;

use super::features::Features;
use super::model::{Model, Shape};
use super::optimiser::Optimiser;
use super::whitening::Whitening;
use crate::Error;

/// Each thread has a whole gradient of its own, and adding up more of them would cost more than it saves.
const MOST_THREADS: usize = 8;

/// What a fit has learnt.
pub(super) struct State {
    pub model: Model,
    pub optimiser: Optimiser,
}

impl State {
    pub fn parts(&self) -> [&Model; 3] {
        [&self.model, &self.optimiser.mean, &self.optimiser.mean_square]
    }

    pub fn parts_mut(&mut self) -> [&mut Model; 3] {
        [&mut self.model, &mut self.optimiser.mean, &mut self.optimiser.mean_square]
    }
}

pub(super) trait Trainer {
    fn shuffle(&mut self, rng: &mut Rng);

    /// Takes a step on the samples at these places of the shuffled order.
    fn learn(&mut self, state: &mut State, batch: Range<usize>, rules: Rules) -> Result<(), Error>;

    /// Brings `state` up to date, and returns the epoch's summed loss.
    fn end_epoch(&mut self, state: &mut State) -> Result<f64, Error>;
}

impl<G: EngineGame> Trainer for Learner<G> {
    fn shuffle(&mut self, rng: &mut Rng) {
        self.shuffle(rng);
    }

    fn learn(&mut self, _: &mut State, batch: Range<usize>, rules: Rules) -> Result<(), Error> {
        Ok(self.learn(batch, rules)?)
    }

    fn end_epoch(&mut self, state: &mut State) -> Result<f64, Error> {
        state.parts_mut().into_iter().zip(self.state()?).for_each(|(part, numbers)| part.set_numbers(&numbers));
        Ok(self.take_loss()?)
    }
}

pub(super) struct Processor<'a, G> {
    whitening: Option<&'a Whitening>,
    samples: Vec<Sample>,
    /// One for each thread.
    gradients: Vec<Model>,
    loss: f64,
    game: PhantomData<G>,
}

impl<'a, G> Processor<'a, G> {
    pub fn new(samples: Vec<Sample>, shape: Shape, threads: usize, whitening: Option<&'a Whitening>) -> Self {
        let gradients = (0..threads.clamp(1, MOST_THREADS)).map(|_| Model::zeros(shape)).collect();
        Self { whitening, samples, gradients, loss: 0.0, game: PhantomData }
    }
}

impl<G: EngineGame> Trainer for Processor<'_, G> {
    fn shuffle(&mut self, rng: &mut Rng) {
        rng.shuffle(&mut self.samples);
    }

    fn learn(
        &mut self,
        State { model, optimiser }: &mut State,
        batch: Range<usize>,
        rules: Rules,
    ) -> Result<(), Error> {
        let share = batch.len().div_ceil(self.gradients.len());
        let mut shares = self.samples[batch].chunks(share).zip(&mut self.gradients);
        let work = |(share, gradient)| summed_loss::<G>(model, share, Some(gradient));
        self.loss += f64::from(std::thread::scope(|scope| {
            let own = shares.next();
            let others: Vec<_> = shares.map(|share| scope.spawn(move || work(share))).collect();
            own.map_or(0.0, work) + others.into_iter().map(|other| other.join().expect("no panic")).sum::<f32>()
        }));
        Kernel::best().run(
            #[inline(always)]
            || optimiser.step(model, &mut self.gradients, &rules, self.whitening),
        );
        Ok(())
    }

    fn end_epoch(&mut self, _: &mut State) -> Result<f64, Error> {
        Ok(std::mem::take(&mut self.loss))
    }
}

/// The squared error between the expected result and the label, summed over `samples`. Its derivative is added to
/// `gradient`, if given.
pub(super) fn summed_loss<G: EngineGame>(model: &Model, samples: &[Sample], mut gradient: Option<&mut Model>) -> f32 {
    let (inputs, mut activations, mut loss) = (G::inputs(), model.activations(), 0.0);
    let mut features = Features::NONE;
    Kernel::best().run(
        #[inline(always)]
        || {
            for (index, sample) in samples.iter().enumerate() {
                features.list::<G>(inputs, sample, sample.pieces(), index % 2 == 1);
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
