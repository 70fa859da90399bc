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
    aspiration_window: 17, 13;

    reverse_futility_depth: 8, 8;
    /// For each ply, and for the square of the depth.
    reverse_futility_margin: 39, 19;
    reverse_futility_growth: 3, 4;
    /// How much a corrected evaluation widens that margin, in sixteenths of the correction.
    reverse_futility_doubt: 8, 6;
    razoring_depth: 4, 3;
    razoring_margin: 301, 375;
    null_move_reduction: 4, 4;
    /// How far above beta the evaluation must be for each further ply of reduction.
    null_move_surplus: 195, 195;
    probcut_margin: 222, 220;
    stored_probcut_margin: 394, 462;

    /// The quiet moves tried at any depth, before the square of the depth is added.
    late_move_base: 6, 7;
    futility_depth: 8, 8;
    futility_base: 88, 130;
    futility_margin: 93, 100;
    noisy_futility_margin: 112, 125;
    history_pruning_margin: 3983, 3718;
    quiet_exchange_margin: 21, 24;
    noisy_exchange_margin: 102, 251;
    quiescence_futility_margin: 147, 145;
    /// The network's units in a centipawn of captured material, in sixteenths.
    capture_worth: 27, 23;

    singular_depth: 6, 6;
    /// In sixteenths of a unit for each ply of depth.
    singular_margin: 22, 19;
    double_extension_margin: 16, 17;
    shallow_singular_margin: 34, 34;

    reduction_base: 1398, 1061;
    /// The factor on log(depth) × log(move number).
    reduction_slope: 444, 431;
    reduction_noisy: 1321, 1107;
    reduction_off_pv: 1190, 1410;
    reduction_expected_cutoff: 1701, 1132;
    reduction_not_improving: 724, 833;
    reduction_noisy_hash_move: 807, 768;
    reduction_busy_children: 979, 783;
    reduction_check: 1025, 1025;
    reduction_killer: 1148, 1029;
    reduction_was_pv: 899, 725;
    reduction_after_best: 598, 577;
    /// For each unit by which the evaluation was corrected, and by which it falls short of alpha, in sixteenths.
    reduction_doubt: 111, 106;
    reduction_shortfall: 34, 32;
    /// The history score that is worth one ply.
    reduction_history: 12605, 8959;
    deeper_research_margin: 56, 48;
    hindsight_margin: 115, 121;

    /// The history that a checking move is ordered as having in addition.
    check_bonus: 7771, 10782;
    /// The same for taking a piece out of the reach of a lesser one, and out of the reach of all.
    flight_bonus: 8264, 7685;
    shelter_bonus: 2764, 2673;
    history_bonus_slope: 346, 264;
    history_bonus_limit: 2104, 1953;
    history_malus_slope: 324, 281;
    history_malus_limit: 1558, 1467;
    /// The history that a quiet move gains for each unit that it adds to the evaluation.
    history_evaluation_slope: 13, 11;

    /// Each part's share of the correction, in 1024ths.
    correction_by_pawns: 52, 41;
    correction_by_pieces: 61, 62;
    correction_by_moves: 51, 43;
}
