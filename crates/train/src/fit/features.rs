//! A sample's inputs, listed for the processor's trainer.

use riverrook_engine::EngineGame;
use riverrook_engine::network::{Inputs, MOST_PIECES, PLANES};
use riverrook_kernels::fit::Sample;
use riverrook_rules::Placed;

const MOST_INPUTS: usize = PLANES * MOST_PIECES;

/// The active inputs of the mover's view and of the other.
pub(super) struct Features {
    /// Those of the first plane, which are the pieces themselves, come first.
    inputs: [[u16; MOST_INPUTS]; 2],
    length: usize,
    pub pieces: usize,
}

impl Features {
    pub const NONE: Self = Self { inputs: [[0; _]; 2], length: 0, pieces: 0 };

    #[inline(always)]
    pub fn of_view(&self, view: usize) -> &[u16] {
        &self.inputs[view][..self.length]
    }

    #[inline(always)]
    pub fn of_pieces(&self, view: usize) -> &[u16] {
        &self.inputs[view][..self.pieces]
    }

    /// As [`Sample::for_each_input`] finds them.
    #[inline(always)]
    pub fn list<G: EngineGame>(
        &mut self,
        inputs: &Inputs,
        sample: &Sample,
        pieces: impl Iterator<Item = Placed>,
        reflected: bool,
    ) {
        self.length = 0;
        self.pieces = sample.for_each_input::<G>(
            inputs,
            pieces,
            reflected,
            #[inline(always)]
            |[own, other]| {
                let place = self.length % MOST_INPUTS;
                (self.inputs[0][place], self.inputs[1][place], self.length) = (own, other, self.length + 1);
            },
        );
    }
}
