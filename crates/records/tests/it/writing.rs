use std::time::Duration;

use riverrook_records::{AnyRecord, Evaluation, Format, GameResult, Loss, NodeId, Record, Score, Writer};
use riverrook_rules::{Chess, Color, Game, Notate, Notation, Xiangqi};
use serde_json::{Value, json};

use crate::{movetext, read_clean, tree, write};

/// A seeded tree with the notes that every format holds.
fn random_record<G: Game>(seed: u64, start: G) -> AnyRecord {
    const COMMENTS: [&str; 6] =
        ["(1-0) ; [x \"y\"]", "a\n\n[Event \"b\"]\n% c", "许功盖 é 𠀀", "|| &amp; <br>", "[/DhtmlXQ_x]", "\\"];
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut record = Record::new(start.clone());
    let mut nodes = vec![(NodeId::ROOT, start)];
    for _ in 0..150 {
        let (parent, position) =
            nodes[if rng.u8(..5) == 0 { rng.usize(..nodes.len()) } else { nodes.len() - 1 }].clone();
        let Some(mv) = rng.choice(position.legal_moves()) else { continue };
        nodes.push((record.add(parent, mv).unwrap(), position.after(mv)));
    }
    for (id, _) in nodes.into_iter().step_by(7) {
        let notes = record.notes_mut(id);
        notes.comment = rng.choice(COMMENTS).unwrap().into();
        notes.clock = rng.bool().then(|| Duration::from_millis(rng.u64(..10_000_000)));
        notes.elapsed = rng.bool().then(|| Duration::from_millis(rng.u64(..100_000)));
        let score = if rng.bool() { Score::Cp(rng.i32(-999..999)) } else { Score::Mate(rng.i32(-9..9)) };
        notes.evaluation = rng.bool().then(|| Evaluation { score, depth: rng.bool().then(|| rng.u32(..99)) });
    }
    record.result = GameResult::Draw;
    record.into()
}

#[test]
fn tags_that_name_other_rules_do_not_change_the_game() {
    let contrary =
        [("Variant", "xiangqi"), ("Variant", "Chess960"), ("Variant", "Atomic"), ("Game", "象棋"), ("Red", "A")];
    for (name, value) in contrary {
        let mut record = random_record(1, Chess::start()).into_game::<Chess>().unwrap();
        record.tags.set(name, value);
        let record = AnyRecord::from(record);
        let text = record.to_pgn(None);
        assert!(text.contains("[Variant \"Chess\"]"), "{name} {value}");
        assert_eq!(tree(&read_clean(text)[0]), tree(&record), "{name} {value}");
    }
}

#[test]
fn random_trees_survive_every_format() {
    let pawns = Xiangqi::from_fen("5k3/9/2P6/2P3P2/2P3P2/2p3p2/2p3p2/6p2/9/4K4 b").unwrap();
    for seed in 0..10 {
        let chess =
            [Chess::start(), Chess::chess960_start(seed as u32 * 97).unwrap()].map(|start| random_record(seed, start));
        let xiangqi = [Xiangqi::start(), pawns.clone()].map(|start| random_record(seed, start));
        let pgn =
            |record: &AnyRecord| Vec::from_iter(Notation::all_for(record.kind()).map(|to| (Format::Pgn, Some(to))));
        for record in chess.into_iter().chain(xiangqi) {
            let others = [Format::Xqf, Format::Dhtmlxq].into_iter().filter(|_| matches!(record, AnyRecord::Xiangqi(_)));
            for (format, notation) in pgn(&record).into_iter().chain(others.map(|format| (format, None))) {
                let (file, losses) = write(std::slice::from_ref(&record), format, notation);
                assert_eq!(losses, []);
                assert_eq!(tree(&read_clean(file)[0]), tree(&record), "seed {seed}, {format}, {notation:?}");
            }
        }
    }
}

#[test]
fn the_deepest_tree_needs_no_stack() {
    let text = format!(
        "1. e4 {} *",
        ["Nf6 (Nf6 ", "Nf3 (Nf3 ", "Ng8 (Ng8 ", "Ng1 (Ng1 "].concat().repeat(250) + &")".repeat(1_000)
    );
    let convert = move || {
        let records = read_clean(text);
        assert_eq!(tree(&read_clean(write(&records, Format::Pgn, None).0)[0]), tree(&records[0]));
        serde_json::from_slice::<Value>(&write(&records, Format::Json, None).0).unwrap();
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(convert).unwrap().join().unwrap();
}

#[test]
fn names_and_comments_stay_text_in_pgn() {
    let mut record = Record::new(Chess::start());
    record.set_player(Color::White, "a\"]\n[Result \"0-1\\");
    let first = record.add(NodeId::ROOT, Chess::start().read_move("e4").unwrap()).unwrap();
    record.notes_mut(first).comment = "} 1... e5 {\u{1b}[2J".into();
    let (pgn, losses) = write(&[record.into()], Format::Pgn, None);
    assert_eq!(losses, [Loss::Characters]);
    let again = &read_clean(pgn)[0];
    assert_eq!(again.tags().player(Color::White), Some("a\"] [Result \"0-1\\"));
    assert_eq!(movetext(again), "1. e4 {) 1... e5 { [2J} *");
}

#[test]
fn what_a_format_cannot_hold_is_reported() {
    let text = "[White \"A name of twenty bytes\"] [ECCO \"B00\"] [FEN \"4k4/9/9/9/9/9/9/9/9/3K5 w - - 3 9\"]\n\
                9. K6+1! ({Or} 9. --) ({Or} 9. K6+1) -- (9... K5+1) *\n1. C2=5 *\n1. e4 *";
    let (file, losses) = write(&read_clean(text), Format::Xqf, None);
    for loss in [
        Loss::Counters,
        Loss::Tags(vec!["ECCO".into()]),
        Loss::ShortenedTag("Red".into()),
        Loss::Glyphs,
        Loss::CommentsBefore,
        Loss::NullMoves,
        Loss::FurtherGame,
        Loss::ChessGame,
    ] {
        assert!(losses.contains(&loss), "{loss:?}");
    }
    assert_eq!(movetext(&read_clean(file)[0]), "1. K6+1 (1. K6+1 {Or}) *");
    assert_eq!(write(&read_clean("4k4/9/9/9/9/9/9/9/9/3K5 b"), Format::Dhtmlxq, None).1, [Loss::SideToMove]);

    let mut writer = Writer::new(Vec::new(), Format::Pgn, Some(Notation::Chinese)).with_encoding("big5".parse().ok());
    assert_eq!(writer.write(&read_clean("1. H2+3 {马}")[0]).unwrap(), [Loss::Encoding]);
}

#[test]
fn json_has_the_promised_shape() {
    let (file, _) =
        write(&read_clean("[White \"a\"] 1. e4! (1. d4 {b [%eval #2] [%clk 0:0:1.5]}) -- 1-0"), Format::Json, None);
    let game = json!({
        "game": "chess",
        "tags": {"White": "a"},
        "start_fen": Chess::START_FEN,
        "moves": ["e2e4", "0000"],
        "texts": ["e4", "--"],
        "final_fen": "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2",
        "result": "1-0",
        "opening": {"code": "B00", "name": "King's Pawn Game"},
        "tree": [
            {"parent": null, "move": "e2e4", "text": "e4", "glyphs": [1]},
            {"parent": 0, "move": "0000", "text": "--"},
            {"parent": null, "move": "d2d4", "text": "d4", "comment": "b", "clock": 1.5, "score": {"mate": 2}},
        ],
    });
    assert_eq!(serde_json::from_slice::<Value>(&file).unwrap(), json!({"games": [game]}));
}

#[test]
fn chinese_moves_are_written_only_in_characters_that_the_encoding_has() {
    let game = &read_clean("1. H2+3 H8+7 2. R1+1")[0];
    let writer =
        |name: &str| Writer::new(Vec::new(), Format::Pgn, Some(Notation::Chinese)).with_encoding(name.parse().ok());
    let mut big5 = writer("big5");
    assert_eq!(big5.write(game).unwrap(), []);
    assert_eq!(crate::tree(&read_clean(big5.finish().unwrap())[0]), crate::tree(game));
    assert!(writer("latin1").write(game).unwrap_err().to_string().contains("cannot hold chinese moves"));
}

#[test]
fn pgn_is_in_export_form() {
    let comment = "The knight is well placed here, and Black must take care. ".repeat(5);
    let nested = "(1. d4 {a} 1... Nf6 (1... d5))";
    let text = format!(
        "[WhiteElo \"1\"][ECO \"B00\"][White \"a\"][Annotator \"b\"] 1. e4 {{{comment}}} {} *",
        nested.repeat(9)
    );
    let records = read_clean(text);
    let pgn = records[0].to_pgn(None);
    let names = Vec::from_iter(pgn.lines().filter_map(|line| line.strip_prefix('[')?.split(' ').next()));
    assert_eq!(names, ["Event", "Site", "Date", "Round", "White", "Black", "Result", "Annotator", "ECO", "WhiteElo"]);
    assert!(pgn.lines().all(|line| line.len() < 80 && line == line.trim()), "{pgn}");
    assert_eq!(tree(&read_clean(pgn)[0]), tree(&records[0]));
}
