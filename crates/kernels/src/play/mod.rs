//! Self-play, with one thread for each game.
//!
//! A warp works in ticks. First each lane searches its own game as far as the next position to evaluate, and then the
//! lanes evaluate those 32 positions together, one after another. So the search cannot recurse: it is a state machine,
//! whose [phases](player::Phase) all lanes go through in the same order. It is a simpler relative of the engine's
//! search, made for a few hundred nodes.

pub mod custom;
mod evaluation;
mod game;
mod line;
mod moves;
mod node;
mod player;
mod referee;
mod table;

use alloc::format;
use alloc::string::String;

pub use evaluation::{LEVELS, Network, OutputWeights};
pub use game::Ply;
pub use player::Player;
pub use referee::{End, Referee};
use riverrook_knowledge::Knowledge;

use crate::sums::Sums;
use crate::warp::converge;
use crate::{Kernel, WARP, Warp};

#[derive(Debug)]
#[repr(C)]
pub struct Play<G: Knowledge> {
    /// One for each thread. They begin as zeros.
    pub players: *mut Player<G>,
    /// For each player, [`LEVELS`] pairs of accumulators.
    pub accumulators: *mut Sums,
    pub network: Network,
    pub start: *const G,
    /// Room for a ply from each player in each round of each tick, and the number written.
    pub log: *mut Ply,
    pub logged: *mut u32,
    pub seed: u64,
    /// No new iteration starts after this many.
    pub nodes: u32,
    /// Most games are broken off where the ending begins.
    pub middlegames: bool,
    pub pace: Pace,
    /// The network has changed, so the searches in progress begin again.
    pub restarts: bool,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Pace {
    pub ticks: u32,
    /// The passes through the phases in a tick. A lane that needs more misses its turn to be evaluated.
    pub rounds: u32,
    /// The moves that a lane may look at in a round, while the others wait.
    pub picks: u32,
}

impl<G: Knowledge> Kernel for Play<G> {
    fn entry() -> String {
        format!("play_{}", G::KIND)
    }

    #[inline(always)]
    unsafe fn run(&self, warp: Warp) {
        // SAFETY: a lane has its own player to itself, and reads the others' only between the two barriers.
        unsafe {
            for tick in 0..self.pace.ticks {
                for thread in warp.threads() {
                    (*self.players.add(thread)).search(self, thread as u32, self.restarts && tick == 0);
                }
                converge();
                for thread in warp.number * WARP..(warp.number + 1) * WARP {
                    let accumulators = self.accumulators.add(thread * LEVELS * 2 * self.network.units as usize);
                    self.network.answer(warp, &raw mut (*self.players.add(thread)).request, accumulators);
                }
                converge();
            }
        }
    }
}
