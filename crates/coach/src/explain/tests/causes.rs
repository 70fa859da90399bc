//! Where a line has several true facts, the one that is named is the cause.

use super::*;

fn motifs(case: &str) -> String {
    explanation::<Chess>(case).motifs().join(" ")
}

#[test]
fn a_piece_that_a_block_would_save_is_not_trapped() {
    let case = "rnbq1rk1/pppp2pp/4Pn2/2b5/8/1P6/PBPP1PPP/RN1QKBNR w; Bxf6; Qxf6 Nf3 Qxa1 Bc4 dxe6 Be2; exd7 Qxd7";
    assert_eq!(motifs(case), "mate-threat loses-material");
}

#[test]
fn a_fork_goes_before_the_promotion_or_the_checks_that_it_leads_to() {
    let case = "r3r1k1/p5p1/1Pp4p/q2p1b2/4p3/P3P1BP/2Q2PP1/R4RK1 b; Rec8; b7 Qa6 bxa8=Q Rxa8 Rfc1 Bd7; Qxb6 Rab1 Qa6";
    assert!(motifs(case).starts_with("fork"), "{}", motifs(case));
    let case = "r1bq3k/ppp3pp/5r2/4n3/2B5/1P3N2/P1PP1KPP/RN1Q3R w; Rf1; \
                Qd4+ Ke1 Nxf3+ gxf3 Bh3 d3 Re8+ Kd2 Bxf1 Qxf1 Qxa1 Bd5; d4 Nxf3 gxf3 b5";
    assert_eq!(motifs(case), "fork loses-material");
}

#[test]
fn a_defender_behind_another_counts() {
    let case = "r3r1k1/5ppp/1qb2n2/p3B3/1p6/1P4Q1/2PN1PPP/R3R1K1 b; Bb7; Nc4 Qa6 Rxa5 Qc6 Rxa8 Bxa8 h3; Bd5 h3";
    assert!(!motifs(case).contains("loose-piece"));
}

#[test]
fn a_piece_that_had_to_capture_is_not_lost_for_being_loose() {
    let case = "5rk1/3q1p1p/p1r3p1/1p1Np1b1/4P1P1/1P1P1n1B/QP5P/1K1R3R w; Nc3; Nd2+ Rxd2 Bxd2 Nd5 Rfc8; Bg2 Nd4";
    assert_eq!(motifs(case), "loses-material");
}

#[test]
fn a_quick_loss_is_told_beside_a_cause_in_the_best_line() {
    let case = "3r4/4k2p/8/8/8/2N5/8/3R2K1 w; Ra1; Kf7 Nd5 Rxd5 Kf2 Kg6; Rxd8 Kxd8 Kg2";
    assert_eq!(motifs(case), "loses-material known-ending");
}
