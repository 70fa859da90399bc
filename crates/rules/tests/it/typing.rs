//! Moves as people type them: in their own notation and language, and with slips.

use riverrook_rules::notation::{Typist, read_moves, write_moves};
use riverrook_rules::{Chess, Game, GameKind, MoveError, Notate, Notation, Xiangqi};

fn after<G: Game>(moves: &str) -> G {
    read_moves(&G::start(), moves).unwrap().into_iter().fold(G::start(), |position, mv| position.after(mv))
}

fn typed<G: Game>(position: &G, text: &str, notation: Notation) -> String {
    match position.read_move_as(text, notation) {
        Ok(mv) => position.write_move(mv, Notation::Coordinate),
        Err(error) => error.to_string(),
    }
}

fn in_letters(position: &Chess, text: &str, language: &str) -> Result<String, MoveError> {
    let typist = Typist::of(GameKind::Chess, &[text], Notation::San, language.parse().unwrap());
    Ok(position.write_move(typist.read(position, text)?, Notation::San))
}

#[test]
fn suggestions_are_in_the_users_notation_and_for_the_piece_named() {
    let start = Xiangqi::start();
    for (text, notation, piece) in [
        ("P2.8", Notation::Vietnamese, "P2"),
        ("Pháo 2 tấn 8", Notation::Vietnamese, "P2"),
        ("P2.8", Notation::Wxf, "C2"),
        ("炮二进八", Notation::Chinese, "炮二"),
        ("C2+8", Notation::Coordinate, "h2"),
    ] {
        let error = start.read_move_as(text, notation).unwrap_err();
        assert_eq!(error.candidates().len(), 12, "{error}");
        for candidate in error.candidates() {
            assert!(candidate.starts_with(piece), "{error}");
            assert!(typed(&start, candidate, notation).starts_with("h2"), "{candidate}");
        }
    }
    assert_eq!(typed(&start, "M3.4", Notation::Vietnamese), r#""M3.4" is illegal here; try M2.1, M2.3, M8.7 or M8.9"#);
    assert_eq!(
        typed(&Chess::start(), "Bc4", Notation::San),
        r#""Bc4" is illegal here; it names no piece that can move"#
    );
}

#[test]
fn a_slip_in_wxf_or_vietnamese_is_not_a_move_of_the_other() {
    let pawn_alone = Xiangqi::from_fen("3k5/9/9/7P1/9/9/9/9/9/C3K4 w").unwrap();
    assert!(typed(&pawn_alone, "P2.3", Notation::Vietnamese).contains("illegal here; try P9"));
    let central_cannon = after::<Xiangqi>("C2=5 H8+7");
    assert_eq!(typed(&central_cannon, "P5.4", Notation::Wxf), r#""P5.4" is illegal here; try P5+1"#);
    assert_eq!(typed(&central_cannon, "P5.4", Notation::Vietnamese), "e2e6");
}

#[test]
fn a_text_that_only_the_other_notation_can_mean_is_read() {
    let start = Xiangqi::start();
    for (text, mv) in [("P2-5", "h2e2"), ("B3.1", "g3g4"), ("M2.3", "h0g2"), ("C2.5", "h2e2"), ("P3+1", "g3g4")] {
        for notation in Notation::all_for(GameKind::Xiangqi) {
            assert_eq!(typed(&start, text, notation), mv, "{text} by a user of {notation}");
        }
    }
}

#[test]
fn every_move_reads_back_as_typed_in_the_notation_that_wrote_it() {
    let (mut rng, mut position) = (fastrand::Rng::with_seed(16), Xiangqi::start());
    for _ in 0..400 {
        for mv in position.legal_moves() {
            for notation in Notation::all_for(GameKind::Xiangqi) {
                assert_eq!(position.read_move_as(&position.write_move(mv, notation), notation), Ok(mv), "{position:?}");
            }
        }
        position = rng.choice(position.legal_moves()).map_or(Xiangqi::start(), |mv| position.after(mv));
    }
}

#[test]
fn the_piece_letters_of_other_languages_are_read() {
    for text in ["Sf3", "sf3", "Sg1-f3", "Cf3", "Jf3", "Кf3"] {
        assert_eq!(typed(&Chess::start(), text, Notation::San), "g1f3", "{text}");
    }
    assert_eq!(typed(&after::<Chess>("e4 e5"), "Gc4", Notation::San), "f1c4");
}

#[test]
fn a_letter_of_several_languages_never_moves_another_piece() {
    let refusal = |moves, text| typed(&after::<Chess>(moves), text, Notation::San);
    // In Czech this would be the bishop.
    assert_eq!(refusal("e4 e5", "Sc4"), r#""Sc4" is illegal here; try Na3, Nc3, Ne2, Nf3 or Nh3"#);
    assert_eq!(refusal("e4 e5", "Se2"), r#""Se2" is ambiguous: it could be Be2 or Ne2"#);
    assert_eq!(refusal("", "Pf3"), r#""Pf3" is ambiguous: it could be Nf3 or f3"#);
    // A phone's keyboard begins with a capital.
    assert_eq!(refusal("d4 e5 c3 exd4 Nf3 a6", "Cxd4"), r#""Cxd4" is ambiguous: it could be Nxd4 or cxd4"#);
}

#[test]
fn the_users_language_settles_a_letter() {
    let position = after::<Chess>("e4 e5");
    for (text, language, meant) in
        [("Se2", "polish", "Ne2"), ("Se2", "czech", "Be2"), ("Te2", "vietnamese", "Be2"), ("Ne2", "polish", "Ne2")]
    {
        assert_eq!(in_letters(&position, text, language).as_deref(), Ok(meant));
    }
    assert_eq!(in_letters(&position, "Hc3", "polish").unwrap_err().candidates(), ["Qe2", "Qf3", "Qg4", "Qh5"]);
}

#[test]
fn a_list_shows_its_own_language_and_notation() {
    fn last<G: Game>(moves: &str) -> String {
        write_moves(&G::start(), &read_moves(&G::start(), moves).unwrap(), Notation::Coordinate).pop().unwrap()
    }
    assert_eq!(last::<Chess>("e4 e5 Jf3 Jc6 Sc4"), "f1c4");
    assert_eq!(last::<Chess>("e4 e5 Cf3 a6 Re2"), "e1e2");
    assert_eq!(last::<Chess>("d4 e5 Sf3 exd4 c3 Sf6 Dxd4"), "d1d4");
    assert_eq!(last::<Xiangqi>("P2-5 M8.7 P5.4"), "e2e6");
    assert!(read_moves(&Chess::start(), "e4 e5 Sc4").is_err());
}
