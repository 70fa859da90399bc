//! The vector kernels, chosen when the program runs. All give the same results.
//!
//! Each computes the sum of `clip(value)² × weight` as `(clipped × weight) × clipped`: the first product fits 16 bits,
//! and processors multiply 16-bit numbers and add them in pairs in one instruction.
#![allow(unsafe_code)]

#[cfg(not(target_feature = "simd128"))]
mod portable;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::LazyLock;

use super::{Accumulators, HIDDEN_ONE, LANES, Network};
use crate::{EngineGame, Value};

/// One cache line of 16-bit numbers. Its arithmetic is in `portable`, or else in `wasm`.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Block(pub [i16; LANES]);

impl Block {
    pub const ZERO: Self = Self([0; LANES]);
}

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub struct Kernel(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display(rename_all = "lowercase")]
enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_feature = "simd128")]
    Simd128,
    #[cfg(not(target_feature = "simd128"))]
    Portable,
}

impl Kernel {
    #[cfg(not(target_feature = "simd128"))]
    pub const PORTABLE: Self = Self(Instructions::Portable);

    /// The kernels that this processor runs, the fastest first.
    pub fn available() -> Vec<Self> {
        let mut kernels = Vec::new();
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            kernels.extend(is_x86_feature_detected!("avx512bw").then_some(Self(Instructions::Avx512)));
            kernels.push(Self(Instructions::Avx2));
        }
        #[cfg(target_feature = "simd128")]
        kernels.push(Self(Instructions::Simd128));
        #[cfg(not(target_feature = "simd128"))]
        kernels.push(Self::PORTABLE);
        kernels
    }

    /// The fastest kernel, or the available one that the environment variable `RIVERROOK_KERNEL` names.
    pub fn best() -> Self {
        static BEST: LazyLock<Kernel> = LazyLock::new(|| {
            let (kernels, wanted) = (Kernel::available(), std::env::var("RIVERROOK_KERNEL").ok());
            *kernels.iter().find(|kernel| Some(kernel.to_string()) == wanted).unwrap_or(&kernels[0])
        });
        *BEST
    }

    /// Runs `work` compiled for this kernel's instructions, as far as it is inlined: mark it `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            // SAFETY: only `available` makes this kernel, having detected its features.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { x86::with_avx512(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { x86::with_avx2(work) },
            #[cfg(target_feature = "simd128")]
            Instructions::Simd128 => work(),
            #[cfg(not(target_feature = "simd128"))]
            Instructions::Portable => work(),
        }
    }

    #[inline]
    pub(crate) fn evaluate<G: EngineGame>(
        self,
        network: &Network<G>,
        levels: &mut Accumulators<G>,
        line: &[G],
    ) -> Value {
        match self.0 {
            // SAFETY: only `available` makes this kernel, having detected its features.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { x86::evaluate_avx512(network, levels, line) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { x86::evaluate_avx2(network, levels, line) },
            #[cfg(target_feature = "simd128")]
            Instructions::Simd128 => wasm::evaluate(network, levels, line),
            #[cfg(not(target_feature = "simd128"))]
            Instructions::Portable => portable::evaluate(network, levels, line),
        }
    }
}
