use riverrook_rules::diagram::Diagram;
use riverrook_rules::{Chess, Game, Xiangqi, notation::coordinate};

use crate::played;

fn refusal<G: Game>(fen: &str) -> String {
    G::from_fen(fen).unwrap_err().to_string()
}

#[test]
fn a_bad_position_lists_every_fault() {
    assert_eq!(
        refusal::<Chess>("P3k3/8/8/8/8/8/8/4R3 w K - 0 1"),
        "invalid chess position: White's pawn cannot stand on a8; White has no king; \
         Black is in check but is not to move; castling right 'K' has no king and rook to match"
    );
    assert_eq!(
        refusal::<Xiangqi>("4k4/9/9/9/9/P8/P8/9/A8/RRR1K4 w"),
        "invalid xiangqi position: Red's advisor cannot stand on a1; Red has 3 chariots and may have 2; \
         Red's pawn on a4 shares its file with another before the river; the kings face each other on an open file"
    );
}

#[test]
fn malformed_text_names_the_cause() {
    for (fen, cause) in [
        ("", "empty"),
        ("8/8/8 w", "needs 8 ranks and has 3"),
        ("k7/8/8/8/8/8/8/K8 w", "rank 1 needs 8 squares and has 9"),
        ("k7/8/8/8/8/8/8/K6C w", "'C' is not a chess piece"),
        ("k7/8/8/8/8/8/8/K7 x", "side to move"),
        ("k7/8/8/8/8/8/8/K7 w - z9", "en passant"),
        ("k7/8/8/8/8/8/8/K7 w - - -1 1", "halfmove clock"),
        ("k7/8/8/8/8/8/8/K7 w - - 0 1 e4", "follows the last field"),
        ("kK6/8/8/8/8/8/8/8 w", "in check"),
        ("4k3/8/8/8/8/8/8/4KR2 w K", "Chess960"),
    ] {
        assert!(refusal::<Chess>(fen).contains(cause), "{fen}: {}", refusal::<Chess>(fen));
    }
}

#[test]
fn loose_fens_read_as_clean_ones() {
    let board = "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR";
    for rest in ["", " r", "[] w - - 0 0", "  w\t- - 0 1\r\n", " w 0 1"] {
        assert_eq!(Xiangqi::from_fen(&format!("{board}{rest}")).unwrap().fen(), Xiangqi::START_FEN);
    }
    let useless_en_passant = Chess::from_fen("4k3/8/8/8/4P3/8/8/4K3 b - e3 120 0").unwrap();
    assert_eq!(useless_en_passant.fen(), "4k3/8/8/8/4P3/8/8/4K3 b - - 120 1");
}

#[test]
fn mangled_fens_never_panic() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let mut fen: Vec<char> = rng.choice([Chess::START_FEN, Xiangqi::START_FEN]).unwrap().chars().collect();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..fen.len());
            fen[at] = rng.choice("kKqQrRpPnNcCaAhHe1369/ -車".chars().collect::<Vec<_>>()).unwrap();
        }
        let fen: String = fen.into_iter().collect();
        accepted += Chess::from_fen(&fen).map_or(0, |position| position.count_moves().min(1));
        accepted += Xiangqi::from_fen(&fen).map_or(0, |position| position.count_moves().min(1));
    }
    assert!(accepted > 100);
}

#[test]
fn chess960_castles_by_taking_the_rook() {
    let fen = "4k3/8/8/8/8/8/8/5K1R w H - 0 1";
    assert_eq!(played::<Chess>(fen, "f1h1").position().fen(), "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
    assert_eq!(played::<Chess>(fen, "f1g1").position().fen(), "4k3/8/8/8/8/8/8/6KR b - - 1 1");
    let exposed = Chess::from_fen("4k3/8/8/8/8/8/8/qRK5 w B - 0 1").unwrap();
    assert!(exposed.legal_moves().iter().all(|&mv| !exposed.is_castling(mv)));

    for (chess960, text) in [(false, "e1g1"), (true, "e1h1")] {
        let position = Chess::from_fen_with("4k3/8/8/8/8/8/8/4K2R w K", chess960).unwrap();
        let castle = coordinate::read(&position, "e1h1", 1).unwrap();
        assert_eq!(coordinate::write(&position, castle, 1), text);
    }
    for (number, rank) in [(0, "bbqnnrkr"), (959, "rkrnnqbb")] {
        assert!(Chess::chess960_start(number).unwrap().fen().starts_with(rank));
    }
    assert!(Chess::chess960_start(960).is_none());
    assert_eq!(Chess::chess960_start(518).unwrap().fen(), Chess::START_FEN);
}

#[test]
fn a_plain_diagram_is_ascii_with_coordinates() {
    let drawing = Diagram { flipped: true, ..Diagram::default() }.draw(&Xiangqi::start());
    let lines: Vec<&str> = drawing.lines().collect();
    assert_eq!(lines[0], "0  R  N  B  A  K  A  B  N  R");
    assert_eq!(lines[5], "   ~  ~  ~  ~  ~  ~  ~  ~  ~");
    assert_eq!(lines[11], "   i  h  g  f  e  d  c  b  a");
}
