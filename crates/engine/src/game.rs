//! What the engine knows about a game beyond its rules.

use std::sync::{Arc, LazyLock, OnceLock};

use riverrook_knowledge::Knowledge;
use riverrook_rules::{Bitboard, Chess, Color, Game, Role, Xiangqi};

use crate::data::{self, DataError};
use crate::ending::{self, Tables};
use crate::network::{Inputs, Kernel, Network};
use crate::search::{Progress, Task, Thread};
use crate::tuning::Tuning;
use crate::{Analysis, Value};

/// A game that the engine plays.
pub trait EngineGame: Knowledge {
    /// Centipawns by [`Role::index`], for exchanges and as the knowledge that training starts from.
    /// The king is worth nothing, since it is never taken.
    const PIECE_VALUES: [i32; Role::COUNT] = Self::WORTH;

    #[doc(hidden)]
    const TUNING: Tuning;

    /// Whether changes in the evaluation teach every history of quiet moves, at the horizon too, or only the plain one
    /// inside the tree. In xiangqi, the former wins at a few thousand nodes a move but loses on a clock.
    #[doc(hidden)]
    const EVALUATION_TEACHES_WIDELY: bool;

    /// Whether a position without pawns has the same result when the board is turned.
    #[doc(hidden)]
    const BOARD_CAN_TURN: bool;

    /// A quick test that every position of the [`endings`](Self::endings) passes.
    #[doc(hidden)]
    fn is_small_ending(&self) -> bool;

    /// Whether an ending that is too large for the tables is all but surely drawn.
    #[doc(hidden)]
    fn is_likely_fortress(&self) -> bool;

    #[doc(hidden)]
    fn endings() -> &'static Tables<Self>;

    #[doc(hidden)]
    fn inputs() -> &'static Inputs;

    #[doc(hidden)]
    fn load_network() -> Result<Arc<Network<Self>>, DataError>;

    fn built_in_network() -> Arc<Network<Self>> {
        Self::load_network().expect("the network is built in, or was required first")
    }

    /// Runs one thread's search. Going through a function that is not generic compiles the search once a game, here,
    /// and not again in each crate that uses it.
    #[doc(hidden)]
    fn run(thread: &mut Thread<Self>, task: &Task<Self>, progress: Option<Progress>) -> Analysis;

    /// The network's output from nothing, compiled once a game in the same way.
    #[doc(hidden)]
    fn network_output(&self, network: &Network<Self>) -> Value;
}

/// The items that read the same for each game but cannot be generic: statics, and the entries to the hot code.
macro_rules! instantiate {
    ($game:ty) => {
        fn endings() -> &'static Tables<Self> {
            static ENDINGS: LazyLock<Tables<$game>> = LazyLock::new(Tables::shipped);
            &ENDINGS
        }

        fn inputs() -> &'static Inputs {
            static INPUTS: LazyLock<Inputs> = LazyLock::new(Inputs::new::<$game>);
            &INPUTS
        }

        fn load_network() -> Result<Arc<Network<Self>>, DataError> {
            static NETWORK: OnceLock<Arc<Network<$game>>> = OnceLock::new();
            data::network(&NETWORK)
        }

        #[inline(never)]
        fn run(thread: &mut Thread<Self>, task: &Task<Self>, progress: Option<Progress>) -> Analysis {
            thread.run(task, progress)
        }

        #[inline(never)]
        fn network_output(&self, network: &Network<Self>) -> Value {
            network.evaluate_with(Kernel::best(), self)
        }
    };
}

impl EngineGame for Chess {
    const TUNING: Tuning = Tuning::CHESS;
    const EVALUATION_TEACHES_WIDELY: bool = true;
    const BOARD_CAN_TURN: bool = true;

    #[inline]
    fn is_small_ending(&self) -> bool {
        self.occupied().count() <= 4 && !self.has_castling_rights()
    }

    #[inline]
    fn is_likely_fortress(&self) -> bool {
        false
    }

    instantiate!(Chess);
}

impl EngineGame for Xiangqi {
    const TUNING: Tuning = Tuning::XIANGQI;
    const EVALUATION_TEACHES_WIDELY: bool = false;
    const BOARD_CAN_TURN: bool = false;

    #[inline]
    fn is_small_ending(&self) -> bool {
        self.occupied().count() <= 8
    }

    #[inline]
    fn is_likely_fortress(&self) -> bool {
        let chariot = self.by_role(Role::Rook);
        let others = self.by_role(Role::Pawn) | self.by_role(Role::Knight) | self.by_role(Role::Cannon);
        let owner = || if (chariot & self.by_color(Color::White)).any() { Color::White } else { Color::Black };
        !others.any() && chariot.is_power_of_two() && ending::holds_against_chariot(self, owner())
    }

    instantiate!(Xiangqi);
}
