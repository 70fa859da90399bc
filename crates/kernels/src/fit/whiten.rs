//! Multiplying each input's row of the gradient by a matrix: one thread for each parameter.

use alloc::string::String;

use super::Layout;
use crate::{Kernel, Warp};

#[derive(Debug)]
#[repr(C)]
pub struct Whiten {
    pub layout: Layout,
    /// As many rows as there are neurons.
    pub matrix: *const f32,
    /// Two arrays with the one layout. What is not in an input's row is copied.
    pub gradient: *const f32,
    pub whitened: *mut f32,
}

impl Kernel for Whiten {
    fn entry() -> String {
        "whiten".into()
    }

    #[inline(always)]
    unsafe fn run(&self, warp: Warp) {
        let Layout { inputs, width, .. } = self.layout;
        for place in warp.threads().filter(|&place| place < self.layout.parameters()) {
            let (row, neuron) = (place / width, place % width);
            // SAFETY: no two threads write to the same place.
            unsafe {
                let term = |other| *self.gradient.add(row * width + other) * *self.matrix.add(other * width + neuron);
                *self.whitened.add(place) =
                    if row < inputs { (0..width).map(term).sum() } else { *self.gradient.add(place) };
            }
        }
    }
}
