//! What each level is. `docs/levels.md` says how the ratings were measured.

#[derive(Clone, Copy, Debug)]
pub(super) struct Faults {
    /// The positions that it looks at for one move. The first ply is always searched whole.
    pub nodes: u64,
    /// The most by which it misjudges one piece's square, in centipawns.
    pub misjudgement: u16,
    /// The odds of overlooking a plain capture.
    pub oversight: f32,
}

impl Faults {
    pub const fn none(nodes: u64) -> Self {
        Self { nodes, misjudgement: 0, oversight: 0.0 }
    }
}

pub(super) struct Rung {
    pub faults: Faults,
    /// In chess and in xiangqi.
    pub ratings: [u16; 2],
}

const fn rung(nodes: u64, misjudgement: u16, oversight: f32, ratings: [u16; 2]) -> Rung {
    Rung { faults: Faults { nodes, misjudgement, oversight }, ratings }
}

pub(super) const RUNGS: [Rung; 20] = [
    rung(30, 120, 1.6, [298, 200]),
    rung(32, 96, 1.0, [535, 397]),
    rung(38, 79, 0.64, [688, 538]),
    rung(52, 66, 0.41, [872, 698]),
    rung(78, 55, 0.26, [1054, 848]),
    rung(120, 46, 0.17, [1209, 1039]),
    rung(180, 39, 0.11, [1367, 1120]),
    rung(270, 32, 0.07, [1555, 1239]),
    rung(400, 27, 0.047, [1701, 1376]),
    rung(580, 23, 0.031, [1862, 1489]),
    rung(840, 19, 0.02, [2026, 1654]),
    rung(1200, 16, 0.012, [2202, 1755]),
    rung(1750, 13, 0.007, [2399, 2040]),
    rung(2600, 11, 0.004, [2555, 2177]),
    rung(4000, 9, 0.002, [2720, 2295]),
    rung(6300, 8, 0.001, [2860, 2437]),
    rung(10_000, 6, 0.0, [3082, 2589]),
    rung(17_000, 5, 0.0, [3236, 2701]),
    rung(29_000, 4, 0.0, [3386, 2785]),
    rung(u64::MAX, 0, 0.0, [3544, 2937]),
];
