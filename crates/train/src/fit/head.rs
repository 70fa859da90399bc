//! The head's weights in floating point: where they start from, and both passes through them on the processor.

use fastrand::Rng;
use riverrook_engine::network::Weights;
use riverrook_engine::network::head::{Layout, NEURONS, ONE, PASSED, READ};
use riverrook_kernels::fit::head::{Tail, dot};
use riverrook_rules::{Color, Role};

/// The head of a network that is no wider, with nothing yet for the new neurons. If it has none, a random one that is
/// silent at first. `old_bucket` finds a bucket in that network.
pub(super) fn grow(
    head: &mut [f32],
    layout: Layout,
    old: &Weights,
    old_bucket: impl Fn(usize) -> usize,
    rng: &mut Rng,
) {
    if old.head.is_empty() {
        let mut randomise = |row: &mut [f32], size: f32| row.fill_with(|| size * (2.0 * rng.f32() - 1.0));
        for neuron in 0..NEURONS {
            let (views, facts) = head[layout.second(neuron)].split_at_mut(2 * layout.width);
            randomise(views, 2.25 / (layout.width as f32).sqrt());
            // A bias, so that most neurons start active.
            Color::ALL.into_iter().for_each(|color| facts[Role::King.of(color).index()] = 0.6);
            randomise(&mut head[layout.third(neuron)], 0.4);
        }
        return;
    }
    let before = old.head_layout();
    let mut copy = |from: usize, to: usize, length: usize| {
        for (new, &old) in head[to..][..length].iter_mut().zip(&old.head[from..]) {
            *new = f32::from(old) / ONE as f32;
        }
    };
    for neuron in 0..NEURONS {
        let (from, to) = (before.second(neuron).start, layout.second(neuron).start);
        copy(from, to, before.width);
        copy(from + before.width, to + layout.width, before.width);
        copy(from + 2 * before.width, to + 2 * layout.width, before.inputs() - 2 * before.width);
        copy(before.third(neuron).start, layout.third(neuron).start, PASSED);
    }
    for bucket in 0..layout.buckets {
        copy(before.output(old_bucket(bucket)).start, layout.output(bucket).start, READ);
    }
}

/// What the backward pass needs from the forward one.
#[derive(Debug)]
pub(super) struct Pass {
    layout: Layout,
    pub inputs: Vec<f32>,
    values: [f32; READ],
}

impl Pass {
    pub fn new(layout: Layout) -> Self {
        Self { layout, inputs: vec![0.0; layout.inputs()], values: [0.0; _] }
    }

    #[inline(always)]
    fn tail<'a>(&self, head: &'a [f32], bucket: usize) -> Tail<'a> {
        let third = head[self.layout.third(0).start..].as_chunks().0.first_chunk();
        let output = head[self.layout.output(bucket)].first_chunk();
        Tail { third: third.expect("the layout has it"), output: output.expect("the layout has it") }
    }

    /// The head's share of the output, in logits.
    #[inline(always)]
    pub fn forward(&mut self, head: &[f32], bucket: usize) -> f32 {
        let (tail, mut sums) = (self.tail(head, bucket), [0.0; NEURONS]);
        for (neuron, sum) in sums.iter_mut().enumerate() {
            *sum = dot(&self.inputs, &head[self.layout.second(neuron)]);
        }
        self.values = tail.forward(sums);
        dot(&self.values, tail.output)
    }

    /// Adds to the head's `gradient`, and sets the slopes `by_inputs`.
    #[inline(always)]
    pub fn backward(&self, head: &[f32], bucket: usize, slope: f32, gradient: &mut [f32], by_inputs: &mut [f32]) {
        let (layout, slopes) = (self.layout, self.tail(head, bucket).backward(&self.values, slope));
        add_times(&mut gradient[layout.output(bucket)], slope, &self.values);
        by_inputs.fill(0.0);
        for neuron in 0..NEURONS {
            add_times(&mut gradient[layout.third(neuron)], slopes.third[neuron], &self.values[..PASSED]);
            if slopes.second[neuron] != 0.0 {
                add_times(&mut gradient[layout.second(neuron)], slopes.second[neuron], &self.inputs);
                add_times(by_inputs, slopes.second[neuron], &head[layout.second(neuron)]);
            }
        }
    }
}

#[inline(always)]
fn add_times(sums: &mut [f32], factor: f32, terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}
