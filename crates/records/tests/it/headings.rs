//! What stands above and below the moves of a game without tags, and the forms of a result.

use riverrook_records::AnyRecord;

use crate::{movetext, read_clean};

fn tags(record: &AnyRecord) -> String {
    Vec::from_iter(record.tags().iter().map(|(name, value)| format!("{name}={value}"))).join(", ")
}

#[track_caller]
fn assert_games(text: &str, expected: &[(&str, &str)]) {
    let games = Vec::from_iter(read_clean(text).iter().map(|record| (tags(record), movetext(record))));
    assert_eq!(Vec::from_iter(games.iter().map(|(tags, moves)| (tags.as_str(), moves.as_str()))), expected);
}

#[test]
fn labelled_lines_become_tags() {
    assert_games(
        "布局: D36 中炮进三兵对左炮封车转列炮\n红方: 张三 黑方: 李四\n结果: 黑胜\n日期: 2024.05.21\n\n1.炮二平五",
        &[(
            "Opening=D36 中炮进三兵对左炮封车转列炮, Red=张三, Black=李四, Result=黑胜, Date=2024.05.21",
            "1. C2=5 0-1",
        )],
    );
    assert_games(
        "Đỏ: Lan  Bên đen: Minh\nKết quả: Đỏ thắng\nTrọng tài: Hà\n1. P2-5",
        &[("Red=Lan, Black=Minh, Result=Đỏ thắng, Title=Trọng tài: Hà", "1. C2=5 1-0")],
    );
    assert_games(
        "FORMAT  WXF\nRED     aa ; 1137 ;;\nRESULT  1-0\nDATE    2024-09-03 16:20:58\nSTART{\n 1. C8.5 }END",
        &[("Red=aa, RedElo=1137, Result=1-0, Date=2024.09.03, Time=16:20:58", "1. C8=5 1-0")],
    );
}

#[test]
fn each_game_has_its_own_heading() {
    for ending in ["", " *", "\n"] {
        assert_games(
            &format!("Lesson one\n1. e4 e5{ending}\nLesson two\nby Anna\n1. e4 e5"),
            &[("Title=Lesson one", "1. e4 e5 *"), ("Title=Lesson two", "{by Anna} 1. e4 e5 *")],
        );
    }
    assert_games(
        "红方: 甲\n1.炮二平五 马８进７\n红方: 乙\n结果: 红胜\n1.炮二平五",
        &[("Red=甲", "1. C2=5 H8+7 *"), ("Red=乙, Result=红胜", "1. C2=5 1-0")],
    );
    assert_games("中炮进三兵对屏风马\n1.炮二平五 马８进７", &[("Title=中炮进三兵对屏风马", "1. C2=5 H8+7 *")]);
    assert_games(
        "第1局 甲 先胜 乙\n1.炮二平五\n\n第2局 丙 先和 丁\n1.炮二平五\n\n2024 Open\n1.炮二平五",
        &["Title=第1局 甲 先胜 乙", "Title=第2局 丙 先和 丁", "Title=2024 Open"].map(|tags| (tags, "1. C2=5 *")),
    );
    assert_games("Record\n标题: 甲\n1.炮二平五", &[("Title=甲", "{Record} 1. C2=5 *")]);
    let fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    assert_games(&format!("Easy\n{fen}\nHard\n{fen}\n"), &[("Title=Easy", "*"), ("Title=Hard", "*")]);
    assert_games(&format!("{fen}\nWhite castles\n{fen}\n"), &[("Title=White castles", "*"), ("", "*")]);
}

#[test]
fn a_footer_is_no_fault() {
    let footer = "棋谱由 http://www.dpxq.com/ 生成";
    assert_games(&format!("1.炮二平五\n\n{footer}\n"), &[("", &format!("1. C2=5 {{{footer}}} *"))]);
    assert_games(&format!("1.炮二平五 红胜\n{footer}"), &[("", &format!("1. C2=5 {{{footer}}} 1-0"))]);
    assert_games("1.炮二平五\n结果: 和棋", &[("Result=和棋", "1. C2=5 1/2-1/2")]);
}

#[test]
fn a_result_is_read_alike_in_every_format() {
    for (values, expected) in [
        ("1 - 0|1-0 (forfeit)|红方胜|紅方勝|先胜|先勝|黑方负|Đỏ thắng|White wins", "1-0"),
        ("0 - 1|0-1 ff|黑方胜|黑方勝|先负|先負|红先负（超时）", "0-1"),
        ("1/2 - 1/2|和棋|先和|和|Hòa", "1/2-1/2"),
        ("?|未知|abandoned|1-01", "*"),
    ] {
        for value in values.split('|') {
            for text in [
                format!("[Result \"{value}\"]\n1. C2=5"),
                format!("结果: {value}\n1. C2=5"),
                format!("RESULT {value}\nSTART{{ 1. C2=5 }}END"),
                format!("[DhtmlXQ_result]{value}[/DhtmlXQ_result][DhtmlXQ_movelist]7747[/DhtmlXQ_movelist]"),
            ] {
                assert_eq!(read_clean(&text)[0].result().as_str(), expected, "{text}");
            }
        }
    }
    assert_eq!(movetext(&read_clean("1. 炮二平五 黑方胜")[0]), "1. C2=5 0-1");
    for (value, detail) in [("1-0 (forfeit)", "forfeit"), ("abandoned", "abandoned")] {
        let pgn = read_clean(format!("[Result \"{value}\"] 1. e4"))[0].to_pgn(None);
        assert!(pgn.contains(&format!("[ResultDetail \"{detail}\"]")), "{pgn}");
    }
}

#[test]
fn the_first_player_may_be_black() {
    let fen = "4k4/9/9/9/9/9/9/9/9/3K5 b";
    for (value, expected) in [("先胜", "0-1"), ("先负", "1-0"), ("后胜", "1-0"), ("红胜", "1-0"), ("黑先胜", "0-1")]
    {
        for text in [
            format!("[FEN \"{fen}\"][Result \"{value}\"] 1... K5+1"),
            format!("[FEN \"{fen}\"] 1... K5+1 {value}"),
            format!("[DhtmlXQ_fen]{fen}[/DhtmlXQ_fen][DhtmlXQ_result]{value}[/DhtmlXQ_result]"),
        ] {
            assert_eq!(read_clean(&text)[0].result().as_str(), expected, "{text}");
        }
    }
}

#[test]
fn a_double_forfeit_is_not_castling() {
    let moves = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";
    for (ending, kept) in [("0-0", "*"), ("4. 0-0 0-0", "4. O-O *"), ("4. 0-0", "4. O-O *")] {
        let expected = ("Result=0-0, ResultDetail=0-0", &*format!("{moves} {kept}"));
        assert_games(&format!("[Result \"0-0\"] {moves} {ending}"), &[expected]);
    }
}

#[test]
fn a_game_may_be_only_tags() {
    assert_games(
        "[White \"A\"]\n\n[Event \"b\"]\n[White \"B\"]\n\n[Black \"C\"]\n1. e4 *",
        &[("White=A", "*"), ("Event=b, White=B, Black=C", "1. e4 *")],
    );
}

#[test]
fn prose_below_a_tagged_game_stays_with_it() {
    assert_games(
        "[White \"A\"]\n1. e4 1-0\nWhite won on time\n\n[White \"B\"]\n1. d4 0-1 by forfeit\n[White \"C\"]\n1. c4 *",
        &[("White=A", "1. e4 {White won on time} 1-0"), ("White=B", "1. d4 {by forfeit} 0-1"), ("White=C", "1. c4 *")],
    );
}
