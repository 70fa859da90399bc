//! Each feature, in a position that has it and in one that just fails to.

use riverrook_rules::Color;

use super::*;
use crate::explain::features::features;

/// A case is a kind that favours White, a FEN with it and a FEN without, separated by semicolons.
fn check_features<G: EngineGame>(cases: &[&str]) {
    for case in cases {
        let [kind, with, without] = Vec::from_iter(case.split("; "))[..] else { panic!("{case}") };
        let find =
            |fen| features(&G::from_fen(fen).unwrap(), Color::White).into_iter().find(|it| it.kind.name() == kind);
        assert!(find(without).is_none(), "{case}");
        let story = Story::of(0, Fact::Feature(find(with).expect(case)));
        let line = Variation::new(History::new(G::start()), &finding(&G::start(), "", 0));
        let account = Account { branch: Branch::Refutation, line, story: Some(story) };
        for language in Language::ALL {
            assert!(!Speaker::new(language, None).tell(&account)[0].contains('$'), "{language}: {case}");
        }
    }
}

#[test]
fn chess_features() {
    check_features::<Chess>(&[
        "opposition; 8/4k3/8/4K3/4P3/8/8/8 b; 8/4k3/8/4K3/4P3/8/8/8 w",
        "shelter; 6k1/5p1p/8/6p1/8/8/8/3QK3 w; 6k1/5p1p/6p1/8/8/8/8/3QK3 w",
        "cannot-castle; rnbqkbnr/8/8/8/8/8/8/RNBQKBNR w KQ; rnbqkbnr/8/8/8/8/8/8/RNBQKBNR w k",
        "uncastled; rnbqkbnr/8/8/8/8/8/8/RNBQKBNR w k; rnbq1rk1/8/8/8/8/8/8/RNBQKBNR w",
        "exposed-king; 8/8/6k1/8/8/8/8/3QK3 w; 8/8/6k1/8/8/8/8/3RK3 w",
        "passed-pawn; 4k3/2p5/8/8/P7/8/8/4K3 w; 4k3/1p6/8/8/P7/8/8/4K3 w",
        "far-passed-pawn; 4k3/8/P7/8/8/8/8/4K3 w; 4k3/8/8/P7/8/8/8/4K3 w",
        "bind; 3qk3/8/5n2/6B1/8/8/8/4K3 w; 3qk3/8/5b2/6B1/8/8/8/4K3 w",
        "king-attacker; 6k1/5ppp/8/6NQ/8/8/8/4K3 w; 6k1/5ppp/8/7Q/8/5N2/8/4K3 w",
        "seventh-rank; 6k1/1R6/8/8/8/8/8/4K3 w; 6k1/8/1R6/8/8/8/8/4K3 w",
        "outpost; 4k3/8/3p4/3Np3/8/8/8/4K3 w; 4k3/2p5/3p4/3N4/8/8/8/4K3 w",
        "doubled-pawns; 4k3/2p5/2p5/8/8/8/8/4K3 w; 4k3/2p5/1p6/8/8/8/8/4K3 w",
        "isolated-pawn; 4k3/p4pp1/8/8/8/8/8/R3K3 w; 4k3/4ppp1/8/8/8/8/8/R3K3 w",
        "undeveloped; 1n2k3/8/8/8/8/8/8/4K3 w; 4k3/3n4/8/8/8/8/8/4K3 w",
        "shut-out; b3k3/1p6/8/8/8/8/8/4K3 w; b3k3/8/1p6/8/8/8/8/4K3 w",
        "edge-knight; 4k3/8/n7/8/8/8/8/4K3 w; 4k3/8/2n5/8/8/8/8/4K3 w",
        "open-file; r3k3/8/8/8/8/8/8/3RK3 w; 3rk3/8/8/8/8/8/8/3RK3 w",
        "pawn-break; 4k3/8/8/3p4/2P5/8/8/4K3 w; 4k3/8/8/3p4/8/2P5/8/4K3 w",
        "centre-pawn; 4k3/3p4/8/8/3P4/8/8/4K3 w; 4k3/3p4/8/8/8/3P4/8/4K3 w",
        "space; 4k3/6p1/8/6P1/8/8/8/4K3 w; 4k3/6p1/8/8/6P1/8/8/4K3 w",
        "active-king; 4k3/p7/8/8/4K3/8/8/8 w; 4k3/q7/8/8/4K3/8/8/8 w",
    ]);
}

#[test]
fn xiangqi_features() {
    check_features::<Xiangqi>(&[
        "hollow-cannon; 4k4/9/9/9/4C4/9/9/9/9/3K5 w; 4k4/4a4/4b4/9/4C4/9/9/9/9/3K5 w",
        "central-cannon; 4k4/4a4/4b4/9/4C4/9/9/9/9/3K5 w; 4k4/4a4/4b4/4p4/4C4/9/9/9/9/3K5 w",
        "bottom-cannon; C1bak4/9/9/9/9/9/9/9/9/R2K5 w; C1bak4/9/9/9/9/9/9/9/9/3K5 w",
        "missing-advisor; 3ak4/9/9/9/9/9/9/9/R8/1R1K5 w; 3aka3/9/9/9/9/9/9/9/R8/1R1K5 w",
        "missing-elephant; 2b1k4/9/9/9/9/9/9/C8/9/3K5 w; 2b1k4/9/9/9/9/9/9/R8/9/3K5 w",
        "palace-horse; 4k4/4n4/9/9/9/9/9/9/9/3K5 w; 4k4/9/4n4/9/9/9/9/9/9/3K5 w",
        "exposed-king; 9/4k4/9/9/9/9/9/9/9/R2K5 w; 4k4/9/9/9/9/9/9/9/9/R2K5 w",
        "crossed-pawn; 4k4/9/9/9/P8/9/9/9/9/3K5 w; 4k4/9/9/9/9/P8/9/9/9/3K5 w",
        "crossed-horse; 4k4/9/9/9/2N6/9/9/9/9/3K5 w; 4k4/9/9/9/9/2N6/9/9/9/3K5 w",
        "deep-chariot; 4k4/9/9/R8/9/9/9/9/9/3K5 w; 4k4/9/9/9/R8/9/9/9/9/3K5 w",
        "rib-file; 4k4/9/9/9/9/9/9/9/5R3/3K5 w; 4k4/9/9/9/9/9/9/9/6R2/3K5 w",
        "river-rank; 4k4/9/9/9/9/R8/9/9/9/3K5 w; 4k4/9/9/9/9/R1P6/9/9/9/3K5 w",
        "slow-chariot; r3k4/9/9/9/9/9/9/9/9/3K5 w; 1r2k4/9/9/9/9/9/9/9/9/3K5 w",
    ]);
}
