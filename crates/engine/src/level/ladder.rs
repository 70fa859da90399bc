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
    rung(30, 90, 0.9, [154, 200]),
    rung(38, 77, 0.6, [339, 360]),
    rung(52, 66, 0.4, [498, 499]),
    rung(75, 56, 0.27, [624, 589]),
    rung(110, 48, 0.19, [771, 735]),
    rung(155, 42, 0.13, [920, 838]),
    rung(225, 36, 0.09, [1028, 912]),
    rung(340, 31, 0.063, [1172, 1054]),
    rung(500, 27, 0.045, [1319, 1168]),
    rung(730, 23, 0.032, [1467, 1268]),
    rung(1050, 20, 0.022, [1565, 1353]),
    rung(1600, 17, 0.015, [1717, 1476]),
    rung(2400, 14, 0.009, [1932, 1640]),
    rung(3600, 12, 0.005, [2141, 1798]),
    rung(6200, 10, 0.003, [2352, 2005]),
    rung(11_000, 8, 0.0015, [2559, 2265]),
    rung(19_000, 6, 0.0, [2796, 2469]),
    rung(33_000, 5, 0.0, [2994, 2605]),
    rung(57_000, 4, 0.0, [3169, 2792]),
    rung(u64::MAX, 0, 0.0, [3397, 3048]),
];
