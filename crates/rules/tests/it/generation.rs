use riverrook_rules::{Chess, Game, Move, MoveKind, Square, Xiangqi, notation::coordinate, perft};

use crate::random_positions;

fn check_suite<G: Game>(file: &str, chess960: bool, most_nodes: u64) {
    let suite = riverrook_testdata::text(file);
    let mut checked = 0;
    for line in suite.lines() {
        let mut fields = line.split(';');
        let position = G::from_fen_with(fields.next().unwrap(), chess960).unwrap_or_else(|e| panic!("{line}: {e}"));
        for field in fields {
            let (depth, nodes) = field.trim().trim_start_matches('D').split_once(' ').unwrap();
            let nodes: u64 = nodes.parse().unwrap();
            if nodes <= most_nodes {
                assert_eq!(perft(&position, depth.parse().unwrap()), nodes, "{line}");
                checked += 1;
            }
        }
    }
    assert!(checked >= 40, "only {checked} counts in {file}");
}

#[test]
#[ignore = "reads ../shared/data"]
fn chess_perft() {
    check_suite::<Chess>("chess/perft.epd", false, 500_000);
}

#[test]
#[ignore = "reads ../shared/data"]
fn chess960_perft() {
    check_suite::<Chess>("chess/perft960.epd", true, 50_000);
}

#[test]
#[ignore = "reads ../shared/data"]
fn xiangqi_perft() {
    check_suite::<Xiangqi>("xiangqi/perft.epd", false, 5_000_000);
}

fn shortcuts_agree_with_the_slow_way<G: Game>(start: &G) {
    for (index, position) in random_positions(start, 20).iter().enumerate() {
        let legal = position.legal_moves();
        assert_eq!(position.count_moves(), legal.len());
        for (kind, noisy) in [(MoveKind::Noisy, true), (MoveKind::Quiet, false)] {
            let mut listed = Vec::new();
            position.for_each_move(kind, |mv| listed.push(mv));
            let expected: Vec<Move> = legal.iter().copied().filter(|&mv| position.is_noisy(mv) == noisy).collect();
            assert_eq!(listed, expected, "{position:?}");
        }
        for &mv in &legal {
            assert_eq!(position.gives_check(mv), position.after(mv).in_check(), "{mv:?} in {position:?}");
            let text = coordinate::write(position, mv, 1);
            assert_eq!(coordinate::read(position, &text, 1), Some(mv), "{text} in {position:?}");
        }

        let reread = G::from_fen_with(&position.fen(), position.is_chess960()).unwrap();
        assert_eq!((reread.key(), reread.fen()), (position.key(), position.fen()));
        assert_eq!(reread.checkers(), position.checkers());
        assert_eq!(G::from_fen(&position.explicit_fen()).unwrap().key(), position.key());
        assert!(Square::all::<G>().all(|square| reread.piece_at(square) == position.piece_at(square)));
        if let Some(passed) = position.pass() {
            assert_eq!(G::from_fen(&passed.explicit_fen()).unwrap().key(), passed.key());
        }

        if index % 20 == 0 {
            let accepted: Vec<Move> = (0..=u16::MAX).map(Move::from_bits).filter(|&mv| position.is_legal(mv)).collect();
            assert_eq!(accepted.len(), legal.len(), "{position:?}");
            assert!(accepted.iter().all(|mv| legal.contains(mv)));
        }
    }
}

#[test]
fn chess_shortcuts() {
    shortcuts_agree_with_the_slow_way(&Chess::start());
    shortcuts_agree_with_the_slow_way(&Chess::from_fen("rk2r3/pppppppp/8/8/8/8/PPPPPPPP/RK2R3 w KQkq -").unwrap());
}

#[test]
fn xiangqi_shortcuts() {
    shortcuts_agree_with_the_slow_way(&Xiangqi::start());
}
