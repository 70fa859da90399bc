use riverrook_rules::notation::{Dialect, looks_like_move, read_moves, write_moves};
use riverrook_rules::{Chess, Game, MoveError, Notate, Notation, Xiangqi};

use crate::random_positions;

const TWO_CHARIOTS: &str = "3k5/9/9/2R6/9/9/2R6/9/9/4K4 w";
const THREE_PAWNS: &str = "5k3/9/2P6/2P6/2P6/9/9/9/9/4K4 w";
const FOUR_PAWNS: &str = "5k3/2P6/2P6/2P6/2P6/9/9/9/9/4K4 w";
const FIVE_PAWNS: &str = "2P2k3/2P6/2P6/2P6/2P6/9/9/9/9/4K4 w";
const TWO_FILES: &str = "5k3/9/2P6/2P3P2/2P3P2/9/9/9/9/4K4 w";
const BLACK_PAWNS: &str = "4k4/9/9/9/9/2p3p2/2p3p2/2p6/9/3K5 b";
const GUARDS: &str = "3k5/9/9/9/9/2B6/9/3A5/9/2BAK4 w";

fn coordinates<G: Game>(fen: &str, text: &str) -> String {
    let position = G::from_fen(fen).unwrap();
    let mv = position.read_move(text).unwrap_or_else(|error| panic!("{error} in {fen}"));
    position.write_move(mv, Notation::Coordinate)
}

fn error<G: Game>(fen: &str, text: &str) -> String {
    G::from_fen(fen).unwrap().read_move(text).unwrap_err().to_string()
}

fn assert_round_trips<G: Game>(fens: &[&str], games: u64) {
    for start in fens.iter().map(|fen| G::from_fen(fen).unwrap()) {
        for position in random_positions(&start, games).into_iter().chain([start]) {
            for mv in position.legal_moves() {
                for notation in Notation::all_for(G::KIND) {
                    let text = position.write_move(mv, notation);
                    assert_eq!(position.read_move_in(&text, Dialect::of(notation)), Ok(mv), "{position:?}");
                    assert!(looks_like_move(&text), "{text}");
                    match position.read_move(&text) {
                        Err(MoveError::Ambiguous { .. }) => assert_eq!(notation, Notation::Vietnamese, "{text}"),
                        read => assert_eq!(read, Ok(mv), "{text} in {position:?}"),
                    }
                }
            }
        }
    }
}

#[test]
fn every_chess_move_survives_every_notation() {
    let castling_and_promotion = "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R w KQkq - 0 1";
    let many_queens = "6nk/6pp/8/1Q1Q4/8/1Q1Q4/8/K7 w - - 0 1";
    let shuffled = "1rk3r1/pppppppp/8/8/8/8/PPPPPPPP/1RK3R1 w GBgb - 0 1";
    assert_round_trips::<Chess>(&[Chess::START_FEN, castling_and_promotion, many_queens, shuffled], 8);
}

#[test]
fn every_xiangqi_move_survives_every_notation() {
    let fens = [Xiangqi::START_FEN, TWO_CHARIOTS, THREE_PAWNS, FOUR_PAWNS, FIVE_PAWNS, TWO_FILES, BLACK_PAWNS, GUARDS];
    assert_round_trips::<Xiangqi>(&fens, 6);
}

#[test]
fn tandem_pieces_are_written_and_read_in_every_form() {
    // The move, then WXF, Chinese and Vietnamese as written, then forms that are only read.
    for (fen, row) in [
        (TWO_CHARIOTS, "c6b6 R+=8 前车平八 Xt-8 R+.8 +R=8 前俥平八 r+=8"),
        (TWO_CHARIOTS, "c3b3 R-=8 后车平八 Xs-8 R-.8 -R=8 後車平8"),
        (TWO_CHARIOTS, "c6c9 R++3 前车进三 Xt.3 R7+3 车七进三"),
        (THREE_PAWNS, "c7b7 17=8 前兵平八 Bt-8 P+.8 Pa.8 前七平八 前兵七平八"),
        (THREE_PAWNS, "c6b6 27=8 中兵平八 Bg-8 P7.8 P..8 Pb=8 二兵平八"),
        (THREE_PAWNS, "c5b5 37=8 后兵平八 Bs-8 P-.8 -P=8 后七平八"),
        (THREE_PAWNS, "c7c8 17+1 前兵进一 Bt.1 P7+1 兵七进一"),
        (FOUR_PAWNS, "c8b8 17=8 一兵平八 B17-8 ++.8 前兵平八"),
        (FOUR_PAWNS, "c7b7 27=8 二兵平八 B27-8 P+.8"),
        (FOUR_PAWNS, "c6b6 37=8 三兵平八 B37-8 P-.8"),
        (FOUR_PAWNS, "c5b5 47=8 四兵平八 B47-8 --.8 后兵平八"),
        (FIVE_PAWNS, "c7b7 37=8 三兵平八 B37-8 P7.8 中兵平八"),
        (FIVE_PAWNS, "c5b5 57=8 五兵平八 B57-8 --.8 Pe.8"),
        (TWO_FILES, "g6h6 13=2 一兵平二 Bt3-2 3+.2"),
        (TWO_FILES, "c7b7 17=8 三兵平八 Bt7-8 7+.8 Pc.8 前七平八"),
        (TWO_FILES, "c6b6 27=8 四兵平八 Bg7-8 77.8"),
        (TWO_FILES, "c5b5 37=8 五兵平八 Bs7-8 7-.8"),
        (BLACK_PAWNS, "c4b4 33=2 三卒平２ Bs3-2 3-.2"),
        (BLACK_PAWNS, "c3b3 23=2 二卒平２ Bg3-2 33.2"),
        (BLACK_PAWNS, "g3h3 17=8 四卒平８ Bt7-8 ４卒平８"),
        (GUARDS, "c4e2 E7-5 相七退五 T7/5 E+-5 B7-5 V7/5"),
        (GUARDS, "d0e1 A6+5 仕六进五 S6.5 A-+5 后仕进五"),
    ] {
        let texts: Vec<_> = row.split(' ').collect();
        texts.iter().for_each(|text| assert_eq!(coordinates::<Xiangqi>(fen, text), texts[0], "{text}"));
        let position = Xiangqi::from_fen(fen).unwrap();
        let mv = position.read_move(texts[0]).unwrap();
        let written = [Notation::Wxf, Notation::Chinese, Notation::Vietnamese].map(|to| position.write_move(mv, to));
        assert_eq!(written, texts[1..4]);
    }
}

#[test]
fn reads_xiangqi_as_people_type_it() {
    let cannon = "h2e2|H2-E2|H2E2|C2.5|c2=5|Ｃ２＝５|炮二平五|砲2平5|炮 二 平 五|P2-5|P2–5|Che2|Pháo 2 bình 5|PHÁO 2 BÌNH 5|\
                  phao2binh5|Pha\u{301}o 2 bi\u{300}nh 5| C2=5! ";
    let others = [("N2+3|M2.3|Mã 2 tấn 3|Hg2|傌二進三", "h0g2"), ("Tướng 5 tấn 1|Tg5.1|T5.1|K5+1", "e0e1")];
    for (texts, expected) in [(cannon, "h2e2"), ("Tượng 3 tiến 5|T3.5", "g0e2")].into_iter().chain(others) {
        texts.split('|').for_each(|text| assert_eq!(coordinates::<Xiangqi>(Xiangqi::START_FEN, text), expected));
    }
}

#[test]
fn reads_chess_as_people_type_it() {
    let fen = "r3k3/1P6/8/3pP3/2n5/1P6/4B3/4K1NR w - d6 0 1";
    let castling = "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1";
    for (fen, texts, expected) in [
        (fen, "Nf3|nf3|NF3|Ngf3|N1f3|Ng1f3|Ng1-f3|♘f3|♞f3|Ｎｆ３|Nf3+|Nf3!?|G1F3|g1-f3|g1 f3", "g1f3"),
        (fen, "b8=Q|b8Q|b8q|b7b8q|b7b8Q|b8(Q)|b8/Q|b8=♕+|B8=Q", "b7b8q"),
        (fen, "bxa8=N|ba8N|b7xa8n", "b7a8n"),
        (fen, "exd6|ed6|exd6 e.p.|exd6ep|e:d6|e×d6", "e5d6"),
        (fen, "bxc4|b3c4", "b3c4"),
        (fen, "Bxc4|Bc4", "e2c4"),
        (fen, "bd3|Bd3", "e2d3"),
        (castling, "O-O|0-0|o-o|OO|0–0|e1g1|e1h1|O-O+", "e1g1"),
        (castling, "O-O-O|0-0-0|ooo|e1c1", "e1c1"),
    ] {
        texts.split('|').for_each(|text| assert_eq!(coordinates::<Chess>(fen, text), expected, "{text}"));
    }
    assert_eq!(error::<Chess>(fen, "bc4"), r#""bc4" is ambiguous: it could be Bxc4 or bxc4"#);
    assert_eq!(error::<Chess>(fen, "b8"), r#""b8" is ambiguous: it could be b8=B, b8=N, b8=Q+ or b8=R+"#);
    for text in ["c4", "b8=K", "Nf3=Q", "Kg1"] {
        assert!(error::<Chess>(fen, text).contains("illegal"), "{text}");
    }
    assert!(error::<Chess>(castling, "Kh1").contains("illegal"));
}

#[test]
fn errors_say_why_and_list_candidates() {
    let start = Chess::START_FEN;
    assert_eq!(error::<Chess>(start, "Nf4"), r#""Nf4" is illegal here; try Na3, Nc3, Nf3 or Nh3"#);
    assert_eq!(error::<Chess>(start, "e2e5"), r#""e2e5" is illegal here; try e3 or e4"#);
    assert_eq!(error::<Xiangqi>(TWO_CHARIOTS, "R7=8"), r#""R7=8" is ambiguous: it could be R+=8 or R-=8"#);
    for text in ["", "Dd4", "Cf3", "e9", "é", "\u{1b}[2J"] {
        assert!(error::<Chess>(start, text).contains("is not a chess move"), "{text}");
    }
    assert!(!error::<Chess>(start, "\u{1b}[2J").contains('\u{1b}'));
}

#[test]
fn a_text_of_both_wxf_and_vietnamese_needs_a_preference() {
    let position = Xiangqi::from_fen("3k5/9/9/7P1/9/9/9/9/7C1/4K4 w").unwrap();
    assert_eq!(position.read_move("P2.3").unwrap_err().candidates(), ["C2+3", "P2=3"]);
    assert_eq!(position.read_move_as("P2.3", Notation::Wxf), position.read_move("h6g6"));
    assert_eq!(position.read_move_as("P2.3", Notation::Vietnamese), position.read_move("h1h4"));
}

#[test]
fn reads_lists_of_moves() {
    fn read<G: Game>(text: &str) -> String {
        match read_moves(&G::start(), text) {
            Ok(moves) => write_moves(&G::start(), &moves, Notation::Coordinate).join(" "),
            Err(error) => error.to_string(),
        }
    }
    for text in ["1.e4 1...e5 2. Nf3 *", "e2e4, e5, nf3", "e4 e5 Sf3", "e4 e5 Кf3"] {
        assert_eq!(read::<Chess>(text), "e2e4 e7e5 g1f3");
    }
    for text in ["1.炮二平五马８进７", "Pháo 2 bình 5 Mã 8 tấn 7", "1. P2-5 M8.7", "C2.5 M8.7", "h2e2 H8+7"]
    {
        assert_eq!(read::<Xiangqi>(text), "h2e2 h9g7");
    }
    assert!(read::<Chess>("e4 e5 Re2").starts_with(r#"move 3 of the list: "Re2" is illegal"#));
    assert!(read::<Xiangqi>("h3e3").contains("illegal"));
}
