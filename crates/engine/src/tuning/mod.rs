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
    aspiration_window: 19, 14;
    /// For each ply: how far a stored score must be above beta to make up for a missing ply.
    shallow_entry_margin: 6, 8;
    /// How far the evaluation may fall in a turn and still count as improving.
    improving_slack: 12, 12;

    reverse_futility_depth: 8, 8;
    /// For each ply, and for the square of the depth.
    reverse_futility_margin: 40, 18;
    reverse_futility_growth: 3, 5;
    /// How much a corrected evaluation widens that margin, in sixteenths of the correction.
    reverse_futility_doubt: 8, 6;
    razoring_depth: 4, 3;
    razoring_margin: 271, 383;
    null_move_reduction: 5, 5;
    /// How far above beta the evaluation must be for each further ply of reduction.
    null_move_surplus: 195, 195;
    probcut_margin: 238, 233;
    /// How much less is asked of a position that is improving.
    probcut_improving: 70, 70;
    stored_probcut_margin: 394, 462;

    /// The quiet moves tried at any depth, before the square of the depth is added.
    late_move_base: 6, 7;
    /// The evaluation's lead that is worth one more of them for each ply of depth.
    late_move_lead: 40, 40;
    futility_depth: 8, 8;
    futility_base: 87, 122;
    futility_margin: 81, 86;
    /// The history that adds one unit to the futility margin.
    futility_history: 300, 320;
    noisy_futility_margin: 105, 118;
    history_pruning_margin: 3845, 3845;
    quiet_exchange_margin: 21, 24;
    noisy_exchange_margin: 107, 280;
    quiescence_futility_margin: 129, 119;
    /// The material that a capture at the horizon may lose.
    quiescence_exchange_margin: 60, 60;
    /// The network's units in a centipawn of captured material, in sixteenths.
    capture_worth: 27, 24;

    singular_depth: 6, 6;
    /// In sixteenths of a unit for each ply of depth.
    singular_margin: 23, 20;
    double_extension_margin: 15, 16;
    triple_extension_margin: 90, 94;
    shallow_singular_margin: 33, 34;

    reduction_base: 1311, 1000;
    /// The factor on log(depth) × log(move number).
    reduction_slope: 431, 419;
    reduction_noisy: 1383, 1196;
    reduction_off_pv: 1105, 1330;
    reduction_expected_cutoff: 1701, 1132;
    reduction_not_improving: 770, 833;
    reduction_noisy_hash_move: 807, 762;
    reduction_busy_children: 977, 787;
    reduction_check: 984, 933;
    reduction_killer: 1244, 1117;
    reduction_was_pv: 1035, 758;
    reduction_after_best: 628, 577;
    reduction_after_late_move: 667, 700;
    /// For each unit by which the evaluation was corrected, and by which it falls short of alpha, in sixteenths.
    reduction_doubt: 123, 113;
    reduction_shortfall: 34, 30;
    /// The history score that is worth one ply.
    reduction_history: 13225, 8959;
    deeper_research_margin: 53, 44;
    hindsight_margin: 123, 127;

    /// The nodes that a proof of mate with quiet moves gets in a won game, in sixteenths of the main search's.
    quiet_proof_share: 16, 1;

    /// The history that a checking move is ordered as having in addition.
    check_bonus: 8460, 11892;
    /// The same for taking a piece out of the reach of a lesser one, and out of the reach of all.
    flight_bonus: 8643, 8166;
    shelter_bonus: 2632, 2561;
    history_bonus_slope: 460, 360;
    history_bonus_limit: 2194, 1953;
    history_malus_slope: 374, 315;
    history_malus_limit: 1478, 1345;
    /// The history that a quiet move gains for each unit that it adds to the evaluation, the most that it
    /// can gain or lose so, and what it gains besides.
    history_evaluation_slope: 9, 12;
    history_evaluation_limit: 600, 1000;
    history_evaluation_base: 240, 200;

    /// What a capture in the search takes off the evaluation, in 1024ths: this for any, and the next for each 100
    /// centipawns of the victim.
    trade_discount: 6, 3;
    trade_discount_slope: 3, 1;

    /// The share of an error that is learnt for each ply of depth, in 256ths.
    correction_rate: 66, 64;
    /// Each part's share of the correction, in 1024ths.
    correction_by_pawns: 52, 39;
    correction_by_pieces: 65, 66;
    correction_by_minor_pieces: 38, 38;
    correction_by_last_move: 40, 42;
    correction_by_moves: 52, 46;
}

impl Tuning {
    /// For [a broad search](crate::Limits::is_broad). A deep search gets another look at a pruned move in its next
    /// iteration, but in self-play the opponent finds it a move later, and the scores jump.
    #[inline(always)]
    pub(crate) fn broadened(self) -> Self {
        Self {
            late_move_base: 18,
            late_move_lead: 10,
            futility_base: 50,
            futility_margin: 110,
            // No history is that bad.
            history_pruning_margin: 1 << 18,
            quiet_exchange_margin: 100,
            noisy_exchange_margin: 600,
            ..self
        }
    }
}
