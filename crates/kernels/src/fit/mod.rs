//! A step of training, in four or five kernels.
//!
//! [`List`] finds each sample's inputs. [`Forward`] evaluates the sample, works out the slope of the loss by each
//! neuron, and enrols those slopes with the rows of weights that took part. [`Gather`] adds up each row's slopes, which
//! is many times quicker than every sample adding to every row of its own. [`Whiten`] evens the sums out, if
//! the fit refines a network. [`Step`] moves the weights.
//!
//! The forward pass uses the hidden weights rounded to bytes, as the engine will, which saves most of its reading.

mod forward;
mod gather;
mod list;
mod rule;
mod sample;
mod step;
mod whiten;

pub use forward::Forward;
pub use gather::{CHUNK, Chunk, Counter, Gather, Members, Roll, Slopes};
pub use list::{Example, List, Order};
use riverrook_knowledge::Inputs;
pub use rule::{Rule, Rules};
pub use sample::Sample;
pub use step::{Step, rounded};
pub use whiten::Whiten;

/// Where the parameters lie. There is a row for each input, one for the bias, one for each family of inputs, and two
/// for each bucket's output weights. After the rows come the direct weights, and the bias of each bucket.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Layout {
    pub inputs: usize,
    pub per_plane: usize,
    pub width: usize,
    pub buckets: usize,
}

impl Layout {
    #[inline(always)]
    pub fn bias_row(&self) -> usize {
        self.inputs
    }

    #[inline(always)]
    pub fn family_row(&self, family: usize) -> usize {
        self.inputs + 1 + family
    }

    #[inline(always)]
    pub fn output_row(&self, bucket: usize, view: usize) -> usize {
        self.family_row(Inputs::FAMILIES) + 2 * bucket + view
    }

    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.output_row(self.buckets, 0)
    }

    #[inline(always)]
    fn direct(&self, input: usize) -> usize {
        self.rows() * self.width + input
    }

    #[inline(always)]
    fn output_bias(&self, bucket: usize) -> usize {
        self.direct(self.per_plane) + bucket
    }

    #[inline(always)]
    pub fn parameters(&self) -> usize {
        self.output_bias(self.buckets)
    }
}
