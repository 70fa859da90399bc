//! DhtmlXQ, CBF and JSON, alone and joined into one file.

use riverrook_records::{Format, Problem, ReadOptions, Reader};
use riverrook_rules::Color;

use crate::{movetext, read, read_clean, write};

pub const CBF: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<ChineseChessRecord Version="1.0">
 <Head><Red>A &amp; B</Red><Black /><RecordResult>2</RecordResult></Head>
 <MoveList>
  <Move value="00-00"><![CDATA[注 <b>]]></Move>
  <Move value="77-47" />
  <Move value="70-62" branch="1" end="1">good</Move>
  <Move value="10-22" end="1" />
 </MoveList>
</ChineseChessRecord>"#;

const FEN: &str = "4k3/8/8/8/8/8/8/4K2R w K - 0 1\n1. O-O";

fn field(name: &str, value: &str) -> String {
    format!("[DhtmlXQ_{name}]{value}[/DhtmlXQ_{name}]\n")
}

#[test]
fn cbf_is_read_with_its_tree() {
    let record = &read_clean(CBF)[0];
    assert_eq!(movetext(record), "{注 <b>} 1. C2=5 H8+7 {good} (1... H2+3) 0-1");
    assert_eq!(Vec::from_iter(record.tags().iter()), [("Red", "A & B")]);

    let cut = read(&CBF[..CBF.find("  <Move value=\"70").unwrap()]);
    assert_eq!((cut.records[0].move_count(), &cut.warnings[0].problem), (1, &Problem::Truncated));
}

#[test]
fn dhtmlxq_games_need_no_wrappers() {
    let game = |name, moves| field("redname", name) + &field("movelist", moves) + &field("comment1", name);
    let records = read_clean(game("a", "7747") + &game("b", "2625"));
    let games = Vec::from_iter(records.iter().map(|record| (record.tags().player(Color::White), movetext(record))));
    assert_eq!(games, [(Some("a"), "1. C2=5 {a} *".into()), (Some("b"), "1. P7+1 {b} *".into())]);
}

#[test]
fn a_file_may_join_any_two_formats() {
    let json = String::from_utf8(write(&read_clean("1. d4 {j} *"), Format::Json, None).0).unwrap();
    let wrapped = format!("[DhtmlXQ]\n{}[/DhtmlXQ]", field("movelist", "2625"));
    let texts =
        ["[Event \"a\"]\n\n1. e4 e5", "1. 炮二平五 马８进７", &wrapped, &field("movelist", "7747"), &json, CBF, FEN];
    for (first, second) in texts.iter().flat_map(|first| texts.map(|second| (first, second))) {
        let expected = [first, second].map(|text| movetext(&read_clean(text)[0]));
        let joined = format!("{first}\n\n{second}\n");
        assert_eq!(Vec::from_iter(read_clean(&joined).iter().map(movetext)), expected, "{joined}");
    }
}

#[test]
fn other_text_is_no_fault_but_is_noted() {
    let has_other_text =
        |text: &str| Reader::new(text.as_bytes(), ReadOptions::default()).any(|it| it.unwrap().has_other_text);
    assert!(has_other_text(&format!("<p>Look</p>{}", field("movelist", "7747"))));
    assert!(has_other_text("% private\n[Event \"a\"]\n1. e4 *"));
    assert!(has_other_text("My games\n[Event \"a\"]\n1. e4 *"));
    assert!(!has_other_text("[Event \"a\"]\n1. e4 {<b>} *"));
}

#[test]
fn json_that_is_cut_or_foreign_is_reported() {
    let json = write(&read_clean("1. e4 *\n1. d4 *"), Format::Json, None).0;
    let games = read(&json[..json.len() - 20]);
    assert_eq!((games.records.len(), &games.warnings[0].problem), (1, &Problem::Truncated));

    let foreign = r#"{"games": [{"id": 1, "final_fen": "4k3/8/8/8/8/8/8/4K2R w K - 0 1"}]}"#;
    let error = riverrook_records::read_all(foreign.as_bytes(), ReadOptions::default()).unwrap_err();
    assert!(error.to_string().contains("not a game as `convert --json` writes it"), "{error}");
}

#[test]
fn a_dhtmlxq_title_goes_to_its_own_game() {
    let (moves, red, title) = (&*field("movelist", "7747"), &*field("red", "r"), &*field("title", "t"));
    for (fields, expected) in [
        (vec![moves, title, moves], [None, Some("t")]),
        (vec![red, moves, title, red, moves], [None, Some("t")]),
        (vec![title, moves, moves], [Some("t"), None]),
        (vec![moves, title, moves, title], [Some("t"); 2]),
    ] {
        let records = read_clean(fields.concat());
        assert_eq!(Vec::from_iter(records.iter().map(|record| record.tags().get("Title"))), expected, "{fields:?}");
    }
}

#[test]
fn json_whose_moves_and_tree_differ_is_reported() {
    let json = String::from_utf8(write(&read_clean("1. e4 (1. c4) e5 *"), Format::Json, None).0).unwrap();
    assert_eq!(read_clean(&json).len(), 1);
    assert!(read(json.replacen("e7e5", "c7c5", 1)).warnings[0].to_string().contains("`moves` differs"));
}

#[test]
fn cbf_below_a_result_is_no_footer() {
    for game in ["[Event \"a\"]\n1. e4 1-0", "1. e4 1-0"] {
        assert_eq!(read_clean(format!("{game}\n{CBF}")).len(), 2, "{game}");
    }
}
