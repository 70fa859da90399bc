//! The forms of text that are read without a fault.

use riverrook_records::{AnyRecord, NodeId, ReadOptions, read_all};
use riverrook_rules::{Color, Game};

use crate::{movetext, read_clean};

#[track_caller]
fn assert_reads(text: &str, expected: &[&str]) {
    assert_eq!(read_clean(text).iter().map(movetext).collect::<Vec<_>>(), expected, "{text}");
}

#[test]
fn reads_move_lists_however_they_are_laid_out() {
    for text in [
        "e4 e5 Nf3",
        "1.e4,e5;\n2.Nf3",
        "1.e4 e5 2.¤f3",
        "1 e4 e5 2 Nf3",
        "1. e2-e4 1. ... e7-e5 2. Ng1-f3",
        "1.\te4\t1…e5\n2.\t♘f3",
        "<pre>1. e4 e5<br>2. Nf3</pre>",
        "Here is my game: 1. e4 e5 2. Nf3",
        "% an escaped line\n1. e4 e5 2. nf3",
    ] {
        assert_reads(text, &["1. e4 e5 2. Nf3 *"]);
    }
    for text in [
        "1.炮二平五马８进７2.马二进三",
        "１．炮二平五　馬８進７\n２．傌二進三",
        "1、炮二平五，马8进7 2、马二进三",
        "1. Pháo 2 bình 5 Mã 8 tấn 7 2. Mã 2 tấn 3",
        "FORMAT WXF\nRESULT *\nSTART{\n1. P2-5 M8.7 2. M2.3 }END",
        "h2e2 h9g7 h0g2",
        "h3e3 h10g8 h1g3",
        "1. Che2 Hg7 2. Hg2",
        "1. Che3 Hg8 2. Hg3",
    ] {
        assert_reads(text, &["1. C2=5 H8+7 2. H2+3 *"]);
    }
}

#[test]
fn tells_games_apart_without_tags_or_results() {
    assert_reads("1. e4 e5 2. f4\n1. d4 d5 ½-½ 1. C2=5 红胜", &["1. e4 e5 2. f4 *", "1. d4 d5 1/2-1/2", "1. C2=5 1-0"]);
    assert_reads("[Event \"a\"]\n\n[Event \"b\"]\n1. e4 [Event \"c\"] 1. d4", &["*", "1. e4 *", "1. d4 *"]);
}

#[test]
fn keeps_notes_where_they_stand() {
    assert_reads(
        "{Start} 1. e4!? ± {a} ; b\n({Or} $142 1. d4 (1. c4) d5 {[%clk 0:01:00]}) ({c}) e5+- 2. Nf3 N 1-0 {End}",
        &[
            "{Start} 1. e4 $5 $16 {a b c} ({Or} 1. d4 $142 d5 {[%clk 0:01:00]}) (1. c4) 1... e5 $18 2. Nf3 $146 {End} 1-0",
        ],
    );
    assert_reads("[Event \"a\"]\nNotes by me\n1. e4 *", &["{Notes by me} 1. e4 *"]);
}

#[test]
fn reads_tags_as_programs_write_them() {
    let text = "[A \"x \\\"y\\\"] \\\\\"]\n[B \"the \"Immortal\"\"] ; note\n[C \"C:\\games\\\"]\n[D “curly”]\n[E \"open\n[F 12]\n*";
    let records = read_clean(text);
    let values: Vec<_> = records[0].tags().iter().map(|(_, value)| value).collect();
    assert_eq!(values, ["x \"y\"] \\", "the \"Immortal\"", "C:\\games\\", "curly", "open", "12"]);
}

#[test]
fn reads_the_headings_of_plain_text() {
    let wxf = "FORMAT WXF\nRED  Lan;;;\nRESULT 0-1\nFEN 4k4/9/9/9/9/9/9/9/9/3K5 b\nSTART{\n1. ... K5+1\n}END";
    let chinese = "红    方：小红  耗时： 2分\n比赛结果：黑胜\n 1. 炮二平五";
    for (text, name, moves) in [(wxf, "Lan", "1... K5+1 0-1"), (chinese, "小红", "{耗时: 2分} 1. C2=5 0-1")] {
        assert_eq!(read_clean(text)[0].tags().player(Color::White), Some(name));
        assert_reads(text, &[moves]);
    }
}

#[test]
fn reads_positions_one_a_line() {
    let text = "4k3/8/8/8/8/8/8/4K2R w K - bm O-O; id \"a;b\"; hmvc 7; fmvn 30;\n\
                4k4/9/9/9/9/9/9/9/9/3K5 b\n\
                position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1 moves e1g1\n\
                4k3/8/8/8/8/8/8/4K2R b - - 0 9\n9... Kd7";
    assert_reads(text, &["*", "*", "1. O-O *", "9... Kd7 *"]);
    let AnyRecord::Chess(first) = &read_clean(text)[0] else { panic!("the first line is chess") };
    assert_eq!(first.start().fen(), "4k3/8/8/8/8/8/8/4K2R w K - 7 30");
    assert_eq!(Vec::from_iter(first.tags.iter()), [("bm", "O-O"), ("id", "a;b")]);
    assert!(first.notes(NodeId::ROOT).is_empty());
}

#[test]
fn reads_the_piece_letters_of_other_languages() {
    let english = "1. e4 d5 2. exd5 Qxd5 3. Nc3 Qa5 4. Bc4 Nc6 5. Kf1 Rb8 *";
    for letters in ["K H W G S", "K D T L S", "R D T F C", "R D T A C", "K D T L P", "K V B F H", "Кр Ф Л С К"] {
        let letter = |c: char| "KQRBN".find(c).map_or(c.to_string(), |i| letters.split(' ').nth(i).unwrap().into());
        assert_reads(&english.chars().map(letter).collect::<String>(), &[english]);
    }
    // The second game's R is a king, as in the first, since no rook can go there.
    let french = "1. e4 e5 2. Cf3 Cc6 3. Fb5 Df6 *\n[FEN \"4k3/8/8/8/8/8/8/R3K3 w\"] 1. Re2 *";
    assert_reads(french, &["1. e4 e5 2. Nf3 Nc6 3. Bb5 Qf6 *", "1. Ke2 *"]);
}

#[test]
fn options_override_what_is_detected() {
    let read = |text: &[u8], options| movetext(&read_all(text, options).unwrap().records[0]);
    let default = ReadOptions::default;
    let fen = Some("3k5/9/9/7P1/9/9/9/9/7C1/R3K4 w".to_owned());
    assert_eq!(read(b"c4 c5", ReadOptions { game: "xiangqi".parse().ok(), ..default() }), "1. P7+1 P3+1 *");
    assert_eq!(read(b"P2.3", ReadOptions { fen: fen.clone(), ..default() }), "1. P2=3 *");
    assert_eq!(
        read(b"P2.3", ReadOptions { fen: fen.clone(), notation: "vietnamese".parse().ok(), ..default() }),
        "1. C2+3 *"
    );
    assert_eq!(read(b"Ra2", ReadOptions { fen, ranks_from_one: Some(true), ..default() }), "1. R9+1 *");
    assert_eq!(read(b"e4 e5 Re2", ReadOptions { language: "french".parse().ok(), ..default() }), "1. e4 e5 2. Ke2 *");
    assert_eq!(read(b"e4 {\xE8}", ReadOptions { encoding: "cp1250".parse().ok(), ..default() }), "1. e4 {č} *");
}

#[test]
fn finds_dhtmlxq_games_far_down_a_page() {
    let block = |moves| format!("<p>[DhtmlXQ][DhtmlXQ_movelist]{moves}[/DhtmlXQ_movelist][/DhtmlXQ]</p>");
    let page = "<script>function f() { return 1; }</script>\n".repeat(10_000) + &block("7747\n7062") + &block("2625");
    assert_reads(&page, &["1. C2=5 H8+7 *", "1. P7+1 *"]);
    let child_first = "[DhtmlXQ_move_2_2_1]1022[/DhtmlXQ_x][DhtmlXQ_move_0_1_2]26256364[/DhtmlXQ_x]\
                       [DhtmlXQ_comment1_2]a||b &amp; c[/DhtmlXQ_x][DhtmlXQ_movelist]7747[/DhtmlXQ_x]";
    assert_reads(child_first, &["1. C2=5 (1. P7+1 P7+1 (1... H2+3 {a b & c})) *"]);
}

#[test]
fn games_are_the_same_wherever_a_block_of_input_ends() {
    let game = "[Event \"é\"]\n[Site \"?\"]\n\n1. e4 {a\n[b]} e5 (1... c5) 2. Nf3 1-0 {c}\n\n1. d4 d5 2. c4\n";
    let expected = ["1. e4 {a [b]} 1... e5 (1... c5) 2. Nf3 {c} 1-0", "1. d4 d5 2. c4 *"].repeat(2);
    let first_block = 257 * 1024;
    for padding in first_block - 2 * game.len()..first_block {
        let records = read_clean("\n".repeat(padding) + game + game);
        assert_eq!(records.iter().map(movetext).collect::<Vec<_>>(), expected, "{padding}");
    }
}

#[test]
fn p_is_a_dutch_knight_where_that_reads_further() {
    assert_reads("1. e4 e5 2. Pf3 Pc6 3. Pxe5 *", &["1. e4 e5 2. Nf3 Nc6 3. Nxe5 *"]);
    assert_reads("1. e4 e5 2. Pd4 *", &["1. e4 e5 2. d4 *"]);
    assert_reads("1. Pf3 Pc6 *", &["1. f3 c6 *"]);
}

#[test]
fn square_brackets_hold_variations() {
    let expected = ["1. e4 e5 2. Nf3 Nc6 (2... d6 3. d4) 3. Bb5 *"];
    assert_reads("1. e4 e5 2. Nf3 Nc6 [2... d6 3. d4] 3. Bb5 *", &expected);
    assert_reads(
        "[Event \"a\"] 1. e4 [#] e5 2. Nf3 Nc6 [2...d6 [#] 3.d4] 3. Bb5 [1] *",
        &[&expected[0].replace('*', "{1} *")],
    );
}

#[test]
fn a_second_move_one_begins_another_game() {
    assert_reads("1. e4 e5\n1. d4 d5", &["1. e4 e5 *", "1. d4 d5 *"]);
    assert_reads("1. e4\n\n1. d4", &["1. e4 *", "1. d4 *"]);
    for reply in ["\n1. ... e5", "\n\n1. ... e5", "\n\n1... e5", "\n\n1…e5"] {
        assert_reads(&format!("1. e4{reply}"), &["1. e4 e5 *"]);
    }
}

#[test]
fn keeps_results_and_the_comments_after_them() {
    for (ending, expected) in [
        ("1 - 0", "1-0"),
        ("0 - 1", "0-1"),
        ("½ – ½", "1/2-1/2"),
        ("(1-0)", "1-0"),
        ("（红胜）", "1-0"),
        ("(1. d4 1-0)", "(1. d4) *"),
        ("1-0\n\n{Black resigned}", "{Black resigned} 1-0"),
        ("1-0 ; resigns", "{resigns} 1-0"),
    ] {
        assert_reads(&format!("1. e4 {ending}"), &[&format!("1. e4 {expected}")]);
    }
    assert_reads("1. e4 1-0\n\n{Next} 1. d4 *", &["1. e4 1-0", "{Next} 1. d4 *"]);
    assert_reads("1. e4 1-0\n{End}\n\n1. d4 *", &["1. e4 {End} 1-0", "1. d4 *"]);
}

#[test]
fn reads_printed_glyphs_and_full_width_comments() {
    assert_reads("1. e4 → e5 ⇆ 2. f4 ⨀ d5 =∞ 3. d4=∞ *", &["1. e4 $40 e5 $132 2. f4 $22 d5 $44 3. d4 $44 *"]);
    assert_reads("1. e4 ｛a｝ e5 {b｝} *", &["1. e4 {a} 1... e5 {b｝} *"]);
}

#[test]
fn reads_what_other_programs_put_among_the_moves() {
    for (text, expected) in [
        ("1. e4 <> 2. e5 <> *", "1. e4 -- 2. e5 -- *"),
        ("1. e4 e5 (<= 1... c5) (>= 1... e6) *", "1. e4 e5 (1... c5 $143) (1... e6 $142) *"),
        ("1. e4 <best by test> e5 △ *", "1. e4 {<best by test>} 1... e5 {△} *"),
        ("1. e4 12 e5 7 2 Nf3 *", "1. e4 {12} 1... e5 {7} 2. Nf3 *"),
        ("1) P2-5 M8.7\n2) M2.3 X9-8", "1. C2=5 H8+7 2. H2+3 R9=8 *"),
        ("1. e4 2. e5 3. Nf3 4. Nc6", "1. e4 e5 2. Nf3 Nc6 *"),
    ] {
        assert_reads(text, &[expected]);
    }
}

#[test]
fn a_line_in_brackets_may_go_on_from_the_last_move() {
    assert_reads("1.e4 e5 2.\nNf3 $1 ( 2... Nc6 3.Bb5 {x} ) 1-0", &["1. e4 e5 2. Nf3 $1 (2. Nf3 Nc6 3. Bb5 {x}) 1-0"]);
    assert_reads("1. e4 e5 [2. f4 exf4] 2. Nf3 *", &["1. e4 e5 (1... e5 2. f4 exf4) 2. Nf3 *"]);
}
