//! Self-play, with one thread for each game.
//!
//! A warp works in ticks. First each lane searches its own game as far as the next position to evaluate, and then the
//! lanes evaluate those 32 positions together, one after another. So the search cannot recurse: it is a state machine,
//! whose [phases](player::Phase) all lanes go through in the same order. It is a simpler relative of the engine's
//! search, tuned for a few hundred evaluations a move.

mod crew;
pub mod custom;
mod evaluation;
mod game;
mod line;
mod list;
mod moves;
mod node;
mod player;
mod referee;
mod table;

use alloc::format;
use alloc::string::String;

use crew::Crew;
pub use evaluation::{LEVELS, Network, OutputWeights};
pub use game::Ply;
pub use player::Player;
pub use referee::{End, Referee};
use riverrook_knowledge::Knowledge;

use crate::sums::Sums;
use crate::{Kernel, Warp};

#[derive(Debug)]
#[repr(C)]
pub struct Play<G: Knowledge> {
    /// One for each thread. They begin as zeros.
    pub players: *mut Player<G>,
    /// For each player, [`LEVELS`] pairs of accumulators.
    pub accumulators: *mut Sums,
    pub network: Network,
    pub start: *const G,
    /// Room for each player's [most moves](Pace::most_moves), and the number written.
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

impl Pace {
    /// Playing a move is rare and slow, and holds the whole block up. So those who have one wait for such a tick.
    const MOVING_ONE_IN: u32 = 8;

    /// The most that a player makes in a launch.
    pub fn most_moves(self) -> usize {
        self.ticks.div_ceil(Self::MOVING_ONE_IN) as usize
    }
}

impl<G: Knowledge> Kernel for Play<G> {
    const BLOCK: usize = 16;

    fn entry() -> String {
        format!("play_{}", G::KIND)
    }

    #[inline(always)]
    unsafe fn run(&self, warp: Warp) {
        // SAFETY: there is a player for each thread, and no other warp uses this one's.
        let mut crew = unsafe { Crew::new(self, warp) };
        if self.restarts {
            crew.restart();
        }
        for tick in 0..self.pace.ticks {
            crew.tick(tick.is_multiple_of(Pace::MOVING_ONE_IN));
        }
        crew.finish();
    }
}
