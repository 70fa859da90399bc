//! Bad input: what is kept, and what is said.

use riverrook_records::{AnyRecord, Format, Limit, NodeId, Problem, ReadOptions, read_all, with_record};

use crate::{movetext, read, read_clean, write};

const NEXT: &str = "\n\n[Event \"next\"]\n\n1. d4 *\n";

/// The movetext without the text that was left unread.
fn moves_read(record: &AnyRecord) -> String {
    let mut record = record.clone();
    with_record!(&mut record, record => {
        for id in Vec::from_iter(record.walk().map(|(id, _)| id).chain([NodeId::ROOT])) {
            let comment = &mut record.notes_mut(id).comment;
            comment.truncate(comment.find("[%unread").unwrap_or(comment.len()));
        }
    });
    movetext(&record)
}

/// Reads a bad game and a good one, which must survive.
#[track_caller]
fn assert_fault(text: &str, kept: Option<&str>, warning: &str) {
    let games = read(format!("{text}{NEXT}"));
    assert_eq!(
        games.records.iter().map(moves_read).collect::<Vec<_>>(),
        Vec::from_iter(kept.into_iter().chain(["1. d4 *"])),
        "{text}"
    );
    assert_eq!(games.warnings.len(), 1, "{:?}", games.warnings);
    assert!(games.warnings[0].to_string().starts_with(warning), "{}", games.warnings[0]);
}

fn error(input: impl AsRef<[u8]>) -> String {
    read_all(input.as_ref(), ReadOptions::default()).unwrap_err().to_string()
}

#[test]
fn a_bad_move_costs_only_the_rest_of_its_line() {
    let illegal = "game 1, line 3, move 2... \"Nf5\" is illegal here; try Na6, Nc6, Ne7, Nf6 or Nh6";
    assert_fault("[Event \"a\"]\n1. e4 e5\n2. Nf3 Nf5 3. d4 1-0", Some("1. e4 e5 2. Nf3 1-0"), illegal);
    assert_fault(
        "1. e4 (1. d4 d3 (1... d5) 2. c4) (1. c4) e5 *",
        Some("1. e4 (1. d4) (1. c4) 1... e5 *"),
        "game 1, line 1, move 1... \"d3\"",
    );
    assert_fault(
        "1. e4 e5 2. Zf3 d5 3. d4 *",
        Some("1. e4 e5 *"),
        "game 1, line 1, move 2. \"Zf3\" is not a chess move",
    );
    assert_fault("1. e4 e5 2. Re2 *", Some("1. e4 e5 *"), "game 1, line 1, move 2. \"Re2\" is illegal");
    assert_fault("1. e4 e5 2. Ke1 *", Some("1. e4 e5 *"), "game 1, line 1, move 2. \"Ke1\" is illegal");
    assert_fault("1. e4 f6 2. Qh5+ -- *", Some("1. e4 f6 2. Qh5+ *"), "game 1, line 1, move 2... a side in check");
    assert_fault("1. 炮二平五 马８进８ *", Some("1. C2=5 *"), "game 1, line 1, move 1... \"马８进８\" is illegal");
    assert_fault("1. 马二进二 *", None, "game 1, line 1, move 1. \"马二进二\" is illegal");
}

#[test]
fn a_move_that_has_lost_its_piece_is_not_a_pawn_move() {
    for knight_move in ["N f3", "♘ f3", "\u{E028}f3", "\u{FFFD}f3"] {
        assert_fault(&format!("1. e4 e5 2. {knight_move} *"), Some("1. e4 e5 *"), "game 1, line 1, move 2. ");
    }
}

#[test]
fn broken_structure_does_not_swallow_the_next_game() {
    assert_fault("1. e4 {open e5", Some("1. e4 {open e5} *"), "game 1, line 1: a comment is never closed");
    assert_fault("1. e4\n(1. c4 1-0", Some("1. e4 (1. c4) 1-0"), "game 1, line 2: a variation is never closed");
    assert_fault("1. e4 ) e5 *", Some("1. e4 e5 *"), "game 1, line 1: a closing parenthesis");
    assert_fault("[Event \"a\"] (1. c4) 1. e4 *", Some("1. e4 *"), "game 1, line 1: a variation stands before");
    assert_fault("[Result \"1-0\"] 1. e4 0-1", Some("1. e4 1-0"), "game 1, line 1: the Result tag says 1-0");
    assert_eq!(read("[A \"a\"]\n1. e4 {open\n\n[A \"b\"]\n1. d4 {closed} *").records.len(), 2);
}

#[test]
fn a_game_that_cannot_be_set_up_is_refused() {
    assert_fault("[Variant \"Atomic\"] 1. e4 *", None, "game 1, line 1: the variant \"Atomic\" is not supported");
    assert_fault("[FEN \"8/8/8/8/8/8/8/K7 w\"] *", None, "game 1, line 1: the start position is wrong");
    assert_fault("4k3/8/8/8/8/8/8/4K3 x - - 0 1", None, "game 1, line 1: the start position is wrong");
    assert_fault("12. Nf3 Nf6 *", None, "game 1, line 1: the moves do not start at move 1");
    let odds = "[FEN \"4k3/8/8/8/8/8/8/4K2R w KQ - 0 1\"] 1. O-O *";
    assert_fault(odds, Some("1. O-O *"), "game 1, line 1: the FEN gives rights");
}

#[test]
fn letters_that_fit_two_languages_are_refused_by_name() {
    let knight_or_bishop = "1. e4 e5 2. Se2 *";
    assert_fault(knight_or_bishop, None, "game 1, line 1: the piece letters may be German or Czech");
}

#[test]
fn a_file_without_a_game_says_what_it_is() {
    for prose in ["", " \n", "Dear Sir, I play 1. e4 when I can.", "{\"games\": []}", "1. Buy milk\n2. Call home"] {
        assert!(error(prose).starts_with("no game was found"), "{prose}");
    }
    assert!(error("[Event \"a\"]\n1. P-K4 P-K4 *").contains("\"P-K4\" is not a chess move"));
    assert!(error(b"PK\x03\x04").contains("zip"));
    assert!(error(b"CCBridge\x15\0").contains("CCBridge"));
    assert!(error(b"\x7FELF\x02\x01\0\0\x03\0>\0\x01".repeat(2)).contains("binary"));
    assert!(error(b"XQ\x0A\0\0").contains("ends in the middle"));
    assert!(error([b"XQ\x13".as_slice(), &[0; 1029]].concat()).contains("XQF version 19"));
}

#[test]
fn a_cut_xqf_file_keeps_its_first_moves() {
    let (file, _) = write(&read_clean("1. C2=5 H8+7 2. H2+3"), Format::Xqf, None);
    let games = read(&file[..file.len() - 3]);
    assert_eq!(moves_read(&games.records[0]), "1. C2=5 H8+7 *");
    assert_eq!(games.warnings[0].to_string(), "game 1, move 2. the file ends in the middle of the game");
}

#[test]
fn bad_dhtmlxq_lines_do_not_cost_the_others() {
    let games = read("[DhtmlXQ_movelist]774770[/DhtmlXQ_x]\n[DhtmlXQ_move_0_1_1]26252625[/DhtmlXQ_x]");
    assert_eq!(moves_read(&games.records[0]), "1. C2=5 (1. P7+1) *");
    assert_eq!(Vec::from_iter(games.warnings.iter().map(|warning| warning.line)), [Some(1), Some(2)]);
    let cycle = read("[DhtmlXQ_move_1_1_2]2625[/DhtmlXQ_x][DhtmlXQ_move_2_1_1]2625[/DhtmlXQ_x]");
    assert_eq!(cycle.records[0].unread()[0].text, "move_1_1_2: 2625\nmove_2_1_1: 2625");
}

#[test]
fn limits_are_exact_and_named() {
    let nested = |depth| format!("1. e4 {}{} *", "(1. e4 ".repeat(depth), ")".repeat(depth));
    let shuffle = |plies: usize| Vec::from_iter(["Nf3", "Nf6", "Ng1", "Ng8"].into_iter().cycle().take(plies)).join(" ");
    let wide = |moves: usize| format!("e4 {}*", "(d4) ".repeat(moves - 1));
    assert_eq!(read_clean(nested(1_000))[0].move_count(), 1_001);
    assert_eq!(read_clean(shuffle(20_000))[0].move_count(), 20_000);
    assert_eq!(read_clean(wide(500_000))[0].move_count(), 500_000);
    for (text, limit) in [
        (nested(1_001), Limit::Nesting),
        (format!("1. e4 {}", "(".repeat(100_000)), Limit::Nesting),
        (shuffle(20_001), Limit::LinePlies),
        (wide(500_001), Limit::TreeMoves),
        (format!("[Event \"a\"] {} *", "[A \"\"]".repeat(1_000)), Limit::Tags),
        (format!("[Event \"a\"] 1. e4 {{{}}} e5 *", "x".repeat(40 << 20)), Limit::GameBytes),
    ] {
        let games = read(text + NEXT);
        assert_eq!(Vec::from_iter(games.warnings.into_iter().map(|warning| warning.problem)), [Problem::Limit(limit)]);
        assert_eq!(Vec::from_iter(games.records.iter().map(movetext)), ["1. d4 *"]);
    }
}

#[test]
fn the_faults_of_one_game_are_bounded() {
    let warnings = read(format!("1. e4 {} *", "(1. e5)".repeat(150))).warnings;
    assert_eq!((warnings.len(), &warnings[100].problem), (101, &Problem::More(50)));
}

#[test]
fn p_as_pawn_or_knight_is_refused_by_name() {
    assert_fault("1. e4 e5 2. Pf3 Pc6 *", None, "game 1, line 1: the piece letters may be English or Dutch");
}

#[test]
fn a_remembered_language_does_not_override_english() {
    let games =
        read("1. e4 e5 2. Cf3 Cc6 3. Fb5 *\n".to_owned() + &"[FEN \"4k3/8/8/8/8/8/8/R3K3 w\"] 1. Rd1 *\n".repeat(2));
    assert_eq!(Vec::from_iter(games.records[1..].iter().map(movetext)), ["1. Rd1 *"; 2]);
    let french = Problem::AssumedEnglish("french".parse().unwrap());
    assert_eq!(Vec::from_iter(games.warnings.iter().map(|warning| &warning.problem)), [&french; 2]);
}

#[test]
fn what_is_missing_or_left_out_is_reported() {
    assert_fault(
        "1. e4 e5 3. d4 d5 4. c4 *",
        Some("1. e4 e5 2. d4 d5 3. c4 *"),
        "game 1, line 1: the move numbers jump from 1 to 3",
    );
    assert_eq!(movetext(&read_clean("1. e4 e5 d4 d5 3. c4 *")[0]), "1. e4 e5 2. d4 d5 3. c4 *");
    assert_fault("1. e4 $300 e5 *", Some("1. e4 e5 *"), "game 1, line 1: \"$300\" is not a glyph");
    assert_fault(
        "[A \"a\"][B \"b\"][B \"c\"][B \"c\"] 1. e4 *",
        Some("1. e4 *"),
        "game 1, line 1: the tag \"B\" is repeated",
    );
    assert_fault("1. d4 {x} foo bar *", Some("1. d4 {x} *"), "game 1, line 1, move 1... \"foo\"");
}

#[test]
fn a_game_never_becomes_another_in_silence() {
    for (text, kept, warning) in [
        ("[Event \"a\"] ez4 e5 2. Nf3 Nc6 *", Some("*"), "game 1, line 1, move 1. \"ez4\" is not a chess move"),
        ("ez4 e5 2. Nf3 Nc6 *", None, "game 1, line 1, move 1. \"ez4\""),
        ("ez4 e5\nNf3 Nc6 *", None, "game 1, line 1, move 1. \"ez4\""),
        ("Nz3 Nf6\nc4 e6 *", None, "game 1, line 1, move 1. \"Nz3\""),
        ("炮二乎五 马8进7\n马二进三 卒7进1 *", None, "game 1, line 1, move 1. \"炮二乎五\""),
        ("P2-55 M8.7\nM2.3 B7.1 *", None, "game 1, line 1, move 1. \"P2-55\""),
        ("[FEN \"4k3/8/8/8/8/8/8/4K2R w\"] Rz2 Kd7 2. Ke2 *", Some("*"), "game 1, line 1, move 1. \"Rz2\""),
        ("1. e4 e5 2. d4 3. d5 *", Some("1. e4 e5 2. d4 *"), "game 1, line 1, move 2... the move is missing"),
        ("1 e4 e5 2 d4 3 d5 *", Some("1. e4 e5 2. d4 *"), "game 1, line 1, move 2... the move is missing"),
        ("1. e4 e5 2... d4 *", Some("1. e4 e5 *"), "game 1, line 1, move 2. the move is missing"),
        ("1. C2=5 2. H2+3 *", Some("1. C2=5 *"), "game 1, line 1, move 1... the move is missing"),
        ("1... e5 *", None, "game 1, line 1, move 1. the move is missing"),
        ("[Event \"a\"] 12. Nf3 *", Some("1. Nf3 *"), "game 1, line 1: the move numbers jump from 1 to 12"),
        ("1. e4 e5 2. Nf3 d6 2. d4 *", Some("1. e4 e5 2. Nf3 d6 3. d4 *"), "game 1, line 1: the move numbers jump"),
        ("1. e4 e5 [Diagram \"x\"] 2. Nf3 *", Some("1. e4 e5 {[Diagram \"x\"]} 2. Nf3 *"), "game 1, line 1: a tag"),
        ("1. e4 e5\n[Diagram \"x\"]\n2. Nf3 *", Some("1. e4 e5 {[Diagram \"x\"]} 2. Nf3 *"), "game 1, line 2: a tag"),
        ("ez4\ne5\nNf3 *", None, "game 1, line 1, move 1. \"ez4\""),
        ("1. e4 e5\n\n2. Nz3", Some("1. e4 e5 *"), "game 1, line 3, move 2. \"Nz3\""),
        ("1. e4 e5\n\nNz3", Some("1. e4 e5 *"), "game 1, line 3, move 2. \"Nz3\""),
        ("1. e4 e5\n\nA remark\n\n2. Nf3 *", Some("1. e4 e5 *"), "game 1, line 3, move 2. \"A\""),
    ] {
        assert_fault(text, kept, warning);
    }
}

#[test]
fn a_broken_line_of_a_fen_list_is_refused() {
    let good = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    for bad in ["4k3/8/8/8/8/8/4K2R w - - 0 1", "4k3/8/8/8/4K2R w - - 0 1", "4k3/8/8/8?/8/8/8/4K2R w - - 0 1"] {
        let games = read(format!("{good}\n{bad}\n{good}\n"));
        assert_eq!(games.records.len(), 2, "{bad}");
        assert_eq!(games.warnings.len(), 1, "{bad}");
        assert!(games.warnings[0].to_string().starts_with("game 2, line 2: the start position is wrong"), "{bad}");
    }
}

#[test]
fn text_outside_the_games_is_reported_if_it_may_be_part_of_one() {
    let games = read("1. P-K4 P-K4\n\n[Event \"a\"]\n1. e4 1-0 Nz3\n\n[Event \"b\"]\n1. d4 *\n\nThe end\n");
    let warnings = Vec::from_iter(games.warnings.iter().map(ToString::to_string));
    let left_out =
        |game, line, text| format!("game {game}, line {line}: the text {text:?} is part of no game; it is left out");
    assert_eq!(warnings, [left_out(1, 1, "1. P-K4 P-K4"), left_out(2, 4, "Nz3")]);
}

#[test]
fn bytes_that_do_not_decode_are_reported_with_the_encoding() {
    let games = read(b"\xEF\xBB\xBF1. d4 *\n\n1. e4 {sch\xC3\xB6n \xFF} *");
    assert_eq!(movetext(&games.records[1]), "1. e4 {schön \u{FFFD}} *");
    assert_eq!(games.warnings.len(), 1);
    assert!(games.warnings[0].to_string().starts_with("game 2, line 3: some bytes are not valid UTF-8"));

    let options = ReadOptions { encoding: "utf-16le".parse().ok(), ..ReadOptions::default() };
    assert!(read_all(b"1. e4 e5".as_slice(), options).unwrap_err().to_string().contains("read as UTF-16LE"));
}

#[test]
fn a_guessed_encoding_hides_no_moves_in_silence() {
    let text = b"[White \"A\"]\n\n1. e4 e5 {offers \xBD} 2. Nf3 Nc6 {end} *\n";
    assert!(matches!(read(text).warnings[0].problem, Problem::HiddenBrace(_)));
    let named = read_all(&text[..], ReadOptions { encoding: "latin1".parse().ok(), ..ReadOptions::default() }).unwrap();
    assert_eq!((named.records[0].move_count(), named.warnings.len()), (4, 0));
    assert_eq!(movetext(&read_clean("1. e4 {½ {a} *")[0]), "1. e4 {½ {a} *");
}
