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
    rung(30, 90, 0.9, [270, 200]),
    rung(38, 77, 0.6, [416, 346]),
    rung(52, 66, 0.4, [562, 492]),
    rung(75, 56, 0.27, [708, 638]),
    rung(110, 48, 0.19, [854, 784]),
    rung(155, 42, 0.13, [1000, 930]),
    rung(225, 36, 0.09, [1146, 1076]),
    rung(340, 31, 0.063, [1292, 1222]),
    rung(500, 27, 0.045, [1438, 1368]),
    rung(730, 23, 0.032, [1584, 1514]),
    rung(1050, 20, 0.022, [1730, 1660]),
    rung(1600, 17, 0.015, [1876, 1806]),
    rung(2400, 14, 0.009, [2022, 1952]),
    rung(3600, 12, 0.005, [2168, 2098]),
    rung(6200, 10, 0.003, [2314, 2244]),
    rung(11_000, 8, 0.0015, [2460, 2390]),
    rung(19_000, 6, 0.0, [2606, 2536]),
    rung(33_000, 5, 0.0, [2752, 2682]),
    rung(57_000, 4, 0.0, [2898, 2828]),
    rung(u64::MAX, 0, 0.0, [3044, 2974]),
];
