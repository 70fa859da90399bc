//! Training, with the samples and the optimiser's state in the GPU's memory.

use std::marker::PhantomData;
use std::ops::Range;

use fastrand::Rng;
use riverrook_engine::EngineGame;
use riverrook_engine::network::{Inputs, MOST_PIECES, PLANES};
use riverrook_kernels::WARP;
use riverrook_kernels::fit::{
    CHUNK, Chunk, Counter, Example, Forward, Gather, Layout, List, Members, Order, Roll, Rules, Sample, Slopes, Step,
    Whiten, rounded,
};
use riverrook_kernels::sums::{Sums, UNIT};

use crate::buffer::Buffer;
use crate::device::Entry;
use crate::{Error, Gpu};

/// A larger batch is taken in slices. Each example has four members, and their numbers must fit 16 bits.
const MOST_EXAMPLES: usize = 1 << 14;

#[derive(Debug)]
pub struct Learner<G> {
    gpu: Gpu,
    layout: Layout,
    order: Order,
    inputs: Buffer<Inputs>,
    samples: Buffer<Sample>,
    /// The parameters, and the optimiser's means and mean squares.
    state: [Buffer<f32>; 3],
    gradient: Buffer<f32>,
    /// A matrix for the rows of the gradient, and room for the product.
    whitening: Option<[Buffer<f32>; 2]>,
    hidden: Buffer<u8>,
    examples: Buffer<Example>,
    accumulators: Buffer<Sums>,
    losses: Buffer<f32>,
    slopes: Buffer<Slopes>,
    linear_slopes: Buffer<f32>,
    members: Buffer<Members>,
    counters: Buffer<Counter>,
    chunks: Buffer<Chunk>,
    gathering_warps: usize,
    game: PhantomData<G>,
}

impl<G: EngineGame> Learner<G> {
    /// Each part of `state` has the [`Layout`] for this width and these buckets.
    pub fn new(
        gpu: &Gpu,
        samples: &[Sample],
        (width, buckets): (usize, usize),
        state: [Vec<f32>; 3],
        batch: usize,
    ) -> Result<Self, Error> {
        let layout = Layout { inputs: G::inputs().count(), per_plane: G::inputs().per_plane(), width, buckets };
        assert!(width.is_multiple_of(UNIT) && state.iter().all(|part| part.len() == layout.parameters()));
        let count = samples.len().try_into().map_err(|_| Error::Full { bytes: size_of_val(samples) })?;
        let examples = batch.min(MOST_EXAMPLES).next_multiple_of(Members::COUNT);
        let hidden = Vec::from_iter(state[0][..layout.inputs * width].iter().copied().map(rounded));
        let most_enrolments = 2 * examples * (PLANES * MOST_PIECES + 2);
        Ok(Self {
            gpu: gpu.clone(),
            layout,
            order: Order { count, stride: 1 },
            inputs: Buffer::of(gpu, &[*G::inputs()])?,
            samples: Buffer::of(gpu, samples)?,
            state: [Buffer::of(gpu, &state[0])?, Buffer::of(gpu, &state[1])?, Buffer::of(gpu, &state[2])?],
            gradient: Buffer::zeroed(gpu, layout.parameters())?,
            whitening: None,
            hidden: Buffer::of(gpu, &hidden)?,
            examples: Buffer::zeroed(gpu, examples)?,
            accumulators: Buffer::zeroed(gpu, examples * 2 * width / UNIT)?,
            losses: Buffer::zeroed(gpu, examples)?,
            slopes: Buffer::zeroed(gpu, 4 * examples * width / Slopes::COUNT)?,
            linear_slopes: Buffer::zeroed(gpu, 4 * examples)?,
            members: Buffer::zeroed(gpu, layout.rows() * 2 * examples / Members::COUNT)?,
            counters: Buffer::zeroed(gpu, 1 + layout.rows())?,
            chunks: Buffer::zeroed(gpu, layout.rows() + most_enrolments / CHUNK)?,
            gathering_warps: gpu.0.resident_warps(&Entry::of::<Gather>())?,
            game: PhantomData,
        })
    }

    /// Has each input's gradient multiplied by a square matrix of the network's width before every step.
    pub fn whiten_with(&mut self, matrix: &[f32]) -> Result<(), Error> {
        assert_eq!(matrix.len(), self.layout.width.pow(2));
        self.whitening = Some([Buffer::of(&self.gpu, matrix)?, Buffer::zeroed(&self.gpu, self.layout.parameters())?]);
        Ok(())
    }

    /// Chooses another order for the samples.
    pub fn shuffle(&mut self, rng: &mut Rng) {
        fn common_factor(a: u32, b: u32) -> u32 {
            if b == 0 { a } else { common_factor(b, a % b) }
        }
        let count = self.order.count;
        let mut strides = std::iter::repeat_with(|| rng.u32(1..=count));
        self.order.stride = strides.find(|&stride| common_factor(count, stride) == 1).expect("1 is such a stride");
    }

    /// Takes a step on the samples at these places of the order.
    pub fn learn(&mut self, batch: Range<usize>, rules: Rules) -> Result<(), Error> {
        for first in batch.clone().step_by(self.examples.length) {
            self.add_gradient(first, (batch.end - first).min(self.examples.length))?;
        }
        let [parameters, means, mean_squares] = self.state.each_ref().map(|part| part.address);
        let (layout, inputs) = (self.layout, self.inputs.address);
        let (gradient, hidden) = (self.whitened_gradient()?, self.hidden.address);
        let step = Step { layout, inputs, rules, parameters, gradient, means, mean_squares, hidden };
        // SAFETY: each buffer has the size that the kernel asks for.
        unsafe { self.gpu.launch(&step, Step::threads(&layout).div_ceil(WARP)) }
    }

    /// The gradient for the step, which zeroes it.
    fn whitened_gradient(&mut self) -> Result<*mut f32, Error> {
        let (layout, gradient) = (self.layout, self.gradient.address);
        let Some([matrix, whitened]) = &self.whitening else { return Ok(gradient) };
        let whiten = Whiten { layout, matrix: matrix.address, gradient, whitened: whitened.address };
        // SAFETY: each buffer has the size that the kernel asks for.
        unsafe { self.gpu.launch(&whiten, layout.parameters().div_ceil(WARP)) }?;
        self.gradient.zero()?;
        Ok(whiten.whitened)
    }

    fn add_gradient(&mut self, first: usize, count: usize) -> Result<(), Error> {
        self.counters.zero()?;
        let (layout, order, examples) = (self.layout, self.order, self.examples.address);
        let (inputs, samples) = (self.inputs.address, self.samples.address);
        let list = List::<G> { inputs, samples, order, first, count, examples, game: PhantomData };
        let roll = Roll {
            slopes: self.slopes.address,
            linear_slopes: self.linear_slopes.address,
            members: self.members.address,
            most_members: 2 * self.examples.length,
            counters: self.counters.address,
            chunks: self.chunks.address,
        };
        let forward = Forward {
            layout,
            parameters: self.state[0].address,
            hidden: self.hidden.address.cast(),
            examples,
            accumulators: self.accumulators.address,
            losses: self.losses.address,
            roll,
        };
        let gather = Gather { layout, roll, gradient: self.gradient.address, warps: self.gathering_warps };
        // SAFETY: each buffer has the size that the kernels ask for, with no more than `count` examples.
        unsafe {
            self.gpu.launch(&list, count.div_ceil(WARP))?;
            self.gpu.launch(&forward, count)?;
            self.gpu.launch(&gather, gather.warps)
        }
    }

    /// The loss summed since the last call.
    pub fn take_loss(&mut self) -> Result<f64, Error> {
        // SAFETY: any bytes are floats.
        let losses = unsafe { self.losses.read(self.losses.length) }?;
        self.losses.zero()?;
        Ok(losses.into_iter().map(f64::from).sum())
    }

    /// As [`Learner::new`] took it.
    pub fn state(&self) -> Result<[Vec<f32>; 3], Error> {
        // SAFETY: any bytes are floats.
        let [parameters, means, mean_squares] = self.state.each_ref().map(|part| unsafe { part.read(part.length) });
        Ok([parameters?, means?, mean_squares?])
    }
}
