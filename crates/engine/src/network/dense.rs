//! The [head](riverrook_knowledge::head), laid out for the vector kernels.

use std::ops::Range;

use riverrook_knowledge::head::{self, FACTS, Layout, NEURONS, READ};

use super::LANES;
use super::kernel::{Block, ROWS};

/// For each group of neurons and each block of inputs in turn, the group's weights.
#[derive(Debug)]
struct Layer(Vec<[Block; ROWS]>);

impl Layer {
    fn new(weights: &[i16], row: impl Fn(usize) -> Range<usize>) -> Self {
        let block = |neuron, block: usize| Block(weights[row(neuron)].as_chunks().0[block]);
        let blocks = row(0).len() / LANES;
        let group = |first| (0..blocks).map(move |place| std::array::from_fn(|neuron| block(first + neuron, place)));
        Self((0..NEURONS).step_by(ROWS).flat_map(group).collect())
    }

    #[inline(always)]
    fn sums(&self, inputs: &[Block], dots: &impl Fn(&[Block], &[[Block; ROWS]]) -> [i32; ROWS]) -> [i32; NEURONS] {
        let mut sums = [0; NEURONS];
        for (group, sums) in sums.as_chunks_mut().0.iter_mut().enumerate() {
            *sums = dots(inputs, &self.0[group * inputs.len()..][..inputs.len()]);
        }
        sums
    }
}

#[derive(Debug)]
pub(super) struct Head {
    /// As the file has them.
    pub weights: Vec<i16>,
    second: Layer,
    third: Layer,
    /// By bucket.
    output: Vec<[i16; READ]>,
}

impl Head {
    pub fn new(weights: &[i16], layout: Layout) -> Self {
        Self {
            weights: weights.into(),
            second: Layer::new(weights, |neuron| layout.second(neuron)),
            third: Layer::new(weights, |neuron| layout.third(neuron)),
            output: weights[layout.output(0).start..].as_chunks().0.into(),
        }
    }

    /// `inputs` is room for them, `views` has the mover's accumulator first, and `dots` is the kernel's product of a
    /// group's weights with the inputs.
    #[inline(always)]
    pub fn evaluate(
        &self,
        inputs: &mut [Block],
        views: [&[Block]; 2],
        facts: [i16; FACTS],
        bucket: usize,
        dots: impl Fn(&[Block], &[[Block; ROWS]]) -> [i32; ROWS],
    ) -> i32 {
        let blocks = views[0].len();
        inputs[2 * blocks] = Block(facts);
        for block in 0..blocks {
            (inputs[block], inputs[blocks + block]) = (views[0][block].squared(), views[1][block].squared());
        }
        head::output(
            self.second.sums(inputs, &dots),
            #[inline(always)]
            |passed| self.third.sums(&[Block(passed)], &dots),
            &self.output[bucket],
        )
    }
}
