//! A step of training, in five kernels.
//!
//! [`List`] finds each sample's inputs. [`Forward`] evaluates the sample, works out the slope of the loss by each
//! neuron, and enrols those slopes with the rows of weights that took part. [`Gather`] adds up each row's slopes, which
//! is many times quicker than every sample adding to every row of its own. [`Products`] does the same for the
//! head, and [`Step`] moves the weights.
//!
//! The forward pass uses the hidden weights rounded to bytes, as the engine will, which saves most of its reading.

mod forward;
mod gather;
pub mod head;
mod list;
mod products;
mod rule;
mod sample;
mod step;

pub use forward::Forward;
pub use gather::{CHUNK, Chunk, Counter, Gather, Members, Roll, Slopes};
pub use list::{Example, List, Order};
pub use products::{Notes, Products};
use riverrook_knowledge::Inputs;
pub use rule::{Rule, Rules};
pub use sample::Sample;
pub use step::{Step, rounded};

/// Where the parameters lie. There is a row for each input, one for the bias, one for each family of inputs, and two
/// for each bucket's output weights. After the rows come the head, the direct weights, and each bucket's bias.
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
    pub fn head(&self) -> riverrook_knowledge::head::Layout {
        riverrook_knowledge::head::Layout { width: self.width, buckets: self.buckets }
    }

    #[inline(always)]
    fn head_start(&self) -> usize {
        self.rows() * self.width
    }

    #[inline(always)]
    fn direct(&self, input: usize) -> usize {
        self.head_start() + self.head().weights() + input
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
