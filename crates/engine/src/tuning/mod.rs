//! The search's constants, each game's apart. Margins are in the network's units, exchange thresholds in centipawns,
//! and reductions in 1024ths of a ply.

#[cfg(feature = "spsa")]
pub mod spsa;

use crate::EngineGame;

/// The constants of a game. They fold into the code, unless the build is for tuning them.
#[inline(always)]
pub(crate) fn tuning<G: EngineGame>() -> Tuning {
    cfg_select! {
        feature = "spsa" => spsa::IN_USE.with(|games| games[G::KIND as usize].get()),
        _ => G::TUNING,
    }
}

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident: $chess:expr, $xiangqi:expr;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Tuning {
            pub const CHESS: Self = Self { $($name: $chess,)* };
            pub const XIANGQI: Self = Self { $($name: $xiangqi,)* };

            #[cfg(feature = "spsa")]
            fn fields(&mut self) -> Vec<(&'static str, &mut i32)> {
                vec![$((stringify!($name), &mut self.$name),)*]
            }
        }
    };
}

tuning! {
    // name: chess, xiangqi;
    aspiration_window: 18, 18;

    reverse_futility_depth: 8, 8;
    reverse_futility_margin: 70, 70;
    razoring_depth: 4, 3;
    razoring_margin: 300, 400;
    null_move_reduction: 4, 4;
    /// How far above beta the evaluation must be for each further ply of reduction.
    null_move_surplus: 200, 200;
    probcut_margin: 220, 220;

    /// The quiet moves tried at any depth, before the square of the depth is added.
    late_move_base: 3, 4;
    futility_depth: 8, 8;
    futility_base: 120, 120;
    futility_margin: 100, 100;
    history_pruning_margin: 3000, 3000;
    quiet_exchange_margin: 18, 22;
    noisy_exchange_margin: 85, 110;
    quiescence_futility_margin: 150, 150;
    /// The network's units in a centipawn of captured material, in sixteenths.
    capture_worth: 28, 24;

    singular_depth: 6, 6;
    /// In sixteenths of a unit for each ply of depth.
    singular_margin: 18, 18;
    double_extension_margin: 16, 16;

    reduction_base: 900, 800;
    /// The factor on log(depth) × log(move number).
    reduction_slope: 430, 400;
    reduction_noisy: 1024, 1024;
    reduction_off_pv: 1024, 1024;
    reduction_expected_cutoff: 1500, 1500;
    reduction_not_improving: 700, 700;
    reduction_noisy_hash_move: 800, 800;
    reduction_busy_children: 800, 800;
    reduction_check: 900, 1024;
    /// The history score that is worth one ply.
    reduction_history: 9000, 9000;
    deeper_research_margin: 45, 45;
    hindsight_margin: 120, 120;

    /// The history that a checking move is ordered as having in addition.
    check_bonus: 9000, 9000;
    /// The same for taking a piece out of the reach of a lesser one, and out of the reach of all.
    flight_bonus: 8000, 8000;
    shelter_bonus: 3000, 3000;
    history_bonus_slope: 220, 220;
    history_bonus_limit: 2000, 2000;
    history_malus_slope: 220, 220;
    history_malus_limit: 1500, 1500;
}
