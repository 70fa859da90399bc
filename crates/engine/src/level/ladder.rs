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
    rung(30, 90, 0.9, [200, 200]),
    rung(40, 75, 0.55, [335, 335]),
    rung(60, 62, 0.35, [470, 470]),
    rung(90, 52, 0.23, [605, 605]),
    rung(130, 44, 0.15, [740, 740]),
    rung(200, 38, 0.1, [875, 875]),
    rung(300, 32, 0.07, [1010, 1010]),
    rung(450, 28, 0.05, [1145, 1145]),
    rung(650, 24, 0.035, [1280, 1280]),
    rung(950, 21, 0.025, [1415, 1415]),
    rung(1_400, 18, 0.017, [1550, 1550]),
    rung(2_000, 15, 0.011, [1685, 1685]),
    rung(3_000, 13, 0.007, [1820, 1820]),
    rung(4_500, 11, 0.004, [1955, 1955]),
    rung(7_000, 9, 0.002, [2090, 2090]),
    rung(11_000, 7, 0.001, [2225, 2225]),
    rung(17_000, 6, 0.0, [2360, 2360]),
    rung(28_000, 5, 0.0, [2495, 2495]),
    rung(48_000, 4, 0.0, [2630, 2630]),
    rung(u64::MAX, 0, 0.0, [2800, 2800]),
];
