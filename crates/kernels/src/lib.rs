//! Self-play and training as a GPU runs them, and the parts of both that the processor's own versions share.
//!
//! Every [`Kernel`] also compiles for the processor, where it is tested: see [`Warp`].
//!
//! This crate is internal to Riverrook: its interface may change in any release.
#![cfg_attr(target_arch = "nvptx64", no_std, feature(abi_ptx, asm_experimental_arch, stdarch_nvptx))]
#![allow(unsafe_code)]

extern crate alloc;

#[cfg(target_arch = "nvptx64")]
mod entries;
pub mod fit;
mod lanes;
/// All that differs between a GPU and a processor.
#[cfg_attr(target_arch = "nvptx64", path = "machine/nvptx.rs")]
#[cfg_attr(not(target_arch = "nvptx64"), path = "machine/processor.rs")]
mod machine;
pub mod play;
pub mod sums;
mod warp;
mod words;

pub use warp::{Kernel, WARP, Warp, sigmoid};
