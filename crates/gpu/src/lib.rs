//! Runs the [kernels](riverrook_kernels): [`Games`] for self-play, and [`Learner`] for training.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
#![allow(unsafe_code)]

mod buffer;
#[cfg(feature = "cuda")]
mod cuda;
mod device;
mod emulator;
mod games;
mod learner;

pub use device::{Error, Gpu};
pub use games::{Games, Played};
pub use learner::Learner;
