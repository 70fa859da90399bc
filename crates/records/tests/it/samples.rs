//! The public sample files, against the values that other programs read from them.

use std::collections::HashMap;

use encoding_rs::{BIG5, GBK, WINDOWS_1252};
use riverrook_records::{AnyRecord, Format, Games, Loss, Problem, ReadOptions, read_all, with_record};
use riverrook_rules::{Game, GameKind, Notation};

use crate::{Tree, read, read_again, read_clean, tree, write};

type Row = HashMap<String, String>;

/// Each row of a game's `expected.tsv`, with the bytes of its file.
fn samples(game: GameKind) -> Vec<(Row, Vec<u8>)> {
    let folder = riverrook_testdata::path(&format!("{game}/records"));
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut lines = table.lines().map(|line| line.split('\t').map(String::from));
    let header = lines.next().unwrap();
    let rows: Vec<Row> = lines.map(|line| header.clone().zip(line).collect()).collect();
    assert!(rows.len() >= 35);
    rows.into_iter().map(|row| (row.clone(), std::fs::read(folder.join(&row["file"])).unwrap())).collect()
}

fn readable_samples() -> impl Iterator<Item = (Row, Vec<u8>)> {
    GameKind::ALL.into_iter().flat_map(samples).filter(|(row, _)| row["games"] != "refuse")
}

fn plies(record: &AnyRecord) -> usize {
    with_record!(record, record => record.main_line().count())
}

#[test]
#[ignore = "reads ../shared/data"]
fn chess_samples_give_their_rows() {
    for (row, bytes) in samples(GameKind::Chess) {
        let file = &row["file"];
        if row["games"] == "refuse" {
            let error = read_all(bytes.as_slice(), ReadOptions::default()).unwrap_err().to_string();
            assert!(error.contains(row["features"].trim_start_matches("Variant ")), "{file}: {error}");
            continue;
        }
        let Games { records, warnings } = read(bytes);
        let conflicts = warnings.iter().filter(|warning| matches!(warning.problem, Problem::ConflictingResult { .. }));
        assert_eq!([warnings.len(), conflicts.count()], [if file == "great-masters.pgn" { 4 } else { 0 }; 2], "{file}");
        let AnyRecord::Chess(first) = &records[0] else { panic!("{file} is chess") };
        assert_eq!(records.len().to_string(), row["games"], "{file}");
        assert_eq!(plies(&records[0]).to_string(), row["first_plies"], "{file}");
        assert_eq!(first.final_position().fen(), row["first_final_fen"], "{file}");
        assert_eq!(records.iter().map(plies).sum::<usize>().to_string(), row["total_plies"], "{file}");
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn xiangqi_samples_give_their_rows() {
    for (row, bytes) in samples(GameKind::Xiangqi) {
        let (file, games) = (row["file"].as_str(), read(bytes));
        let AnyRecord::Xiangqi(first) = &games.records[0] else { panic!("{file} is xiangqi") };
        assert_eq!(games.records.len().to_string(), row["games"], "{file}");
        assert_eq!(first.main_line().count().to_string(), row["plies"], "{file}");
        assert!(first.start().fen().starts_with(&row["start_fen"]), "{file}");
        assert!(first.final_position().fen().starts_with(&row["final_fen"]), "{file}");

        let warnings: Vec<_> = games.warnings.iter().map(ToString::to_string).collect();
        let (faults, lost_moves) = match file {
            // Ten more moves follow the illegal one.
            "v18-big-tree.xqf" => (vec!["game 1, move 37... \"e7f7\" is illegal"], 11),

            _ => (vec![], 0),
        };
        assert_eq!(warnings.len(), faults.len(), "{file}: {warnings:?}");
        assert!(warnings.iter().zip(faults).all(|(warning, fault)| warning.starts_with(fault)), "{warnings:?}");
        if row["tree_moves"] != "-" {
            assert_eq!((first.move_count() + lost_moves).to_string(), row["tree_moves"], "{file}");
            assert_eq!(first.line_count().to_string(), row["tree_lines"], "{file}");
        }
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn the_same_games_in_two_notations_give_the_same_trees() {
    let folder = riverrook_testdata::path("xiangqi/records");
    let trees = |file| Vec::from_iter(read_clean(std::fs::read(folder.join(file)).unwrap()).iter().map(tree));
    assert!(trees("zh-utf8-15-games.pgn") == trees("wxf-fullwidth-15-games.pgn"));
}

#[test]
#[ignore = "reads ../shared/data"]
fn samples_survive_pgn_in_every_notation() {
    for (row, bytes) in readable_samples() {
        let records = read(bytes).records;
        for notation in Notation::all_for(records[0].kind()) {
            let (pgn, losses) = write(&records, Format::Pgn, Some(notation));
            assert_eq!(losses, [], "{}", row["file"]);
            let again = read_again(pgn);
            assert!(again.iter().map(tree).eq(records.iter().map(tree)), "{} in {notation}", row["file"]);
            for (old, new) in records.iter().zip(&again) {
                let rewritten = ["FEN", "SetUp", "Variant", "Format", "Result"];
                let mut tags = old.tags().iter().filter(|(name, _)| !rewritten.contains(name));
                assert_eq!(tags.find(|&(name, value)| new.tags().get(name) != Some(value)), None, "{}", row["file"]);
            }
        }
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn xiangqi_samples_survive_xqf_and_dhtmlxq() {
    for (row, bytes) in samples(GameKind::Xiangqi) {
        for record in read(bytes).records.chunks(1) {
            for format in [Format::Xqf, Format::Dhtmlxq] {
                let (file, losses) = write(record, format, None);
                let mut expected = tree(&record[0]);
                if losses.contains(&Loss::Glyphs) {
                    expected.nodes.iter_mut().for_each(|(.., notes)| notes.glyphs.clear());
                }
                assert_eq!(tree(&read_again(file)[0]), expected, "{} as {format}", row["file"]);
            }
        }
    }
}

/// A sample's text, decoded by the encoding that its row or name gives.
fn sample_text(row: &Row, bytes: &[u8]) -> Option<String> {
    let encoding = match row.get("encoding").map(String::as_str) {
        _ if row["file"].ends_with(".xqf") || bytes.len() > 50_000 => return None,
        Some("gbk") => GBK,
        Some("big5") => BIG5,
        // Some of its lines are in UTF-8.
        _ if row["file"] == "odds-latin1.pgn" => return None,
        _ if row["file"].contains("latin1") => WINDOWS_1252,
        _ => encoding_rs::UTF_8,
    };
    Some(encoding.decode(bytes).0.replace("\r\n", "\n"))
}

#[test]
#[ignore = "reads ../shared/data"]
fn samples_saved_another_way_give_the_same_games() {
    let games = |bytes: &[u8]| -> Vec<(Tree, _)> {
        read(bytes).records.iter().map(|record| (tree(record), record.tags().clone())).collect()
    };
    for (row, bytes) in readable_samples() {
        let Some(text) = sample_text(&row, &bytes) else { continue };
        let utf16 =
            |bom: &str, bytes: fn(u16) -> [u8; 2]| (bom.to_owned() + &text).encode_utf16().flat_map(bytes).collect();
        let mut variants: Vec<(&str, Vec<u8>)> = vec![
            ("LF", text.clone().into()),
            ("CRLF", text.replace('\n', "\r\n").into()),
            ("CR", text.replace('\n', "\r").into()),
            ("BOM", format!("\u{FEFF}{text}").into()),
            ("UTF-16LE", utf16("\u{FEFF}", u16::to_le_bytes)),
            ("UTF-16BE", utf16("\u{FEFF}", u16::to_be_bytes)),
            ("blank lines", format!("\n\n{}\n\n\n", text.replace("\"]\n", "\"]\n\n")).into()),
            ("title", format!("My games (part 1; 1. e4 and others) from 2024\n-----\n\n{text}").into()),
            ("end-of-file mark", format!("{}\u{1A}", text.trim_end()).into()),
        ];
        // A few accents are too little to tell a code page by, but Chinese text is not.
        for encoding in [GBK, BIG5].into_iter().filter(|_| text.contains(|c| ('一'..='龥').contains(&c))) {
            let (bytes, _, has_gaps) = encoding.encode(&text);
            variants.extend((!has_gaps).then(|| (encoding.name(), bytes.into_owned())));
        }
        // Above a game without tags, a title is the game's own.
        variants.retain(|&(name, _)| name != "title" || text.trim_start().starts_with('['));
        let expected = games(&bytes);
        for (name, variant) in variants {
            assert!(games(&variant) == expected, "{} with {name}", row["file"]);
        }
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn samples_survive_json() {
    for (row, bytes) in readable_samples() {
        let json = write(&read(bytes).records, Format::Json, None).0;
        assert!(write(&read_again(&json), Format::Json, None).0 == json, "{}", row["file"]);
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn ccbridge_samples_give_their_rows_or_are_refused_by_name() {
    let folder = riverrook_testdata::path("xiangqi/ccbridge");
    for row in std::fs::read_to_string(folder.join("expected.tsv")).unwrap().lines().skip(1) {
        let [file, games, first_plies, moves, note] = Vec::from_iter(row.split('\t')).try_into().unwrap();
        let bytes = std::fs::read(folder.join(file)).unwrap();
        if games == "0" {
            let error = read_all(bytes.as_slice(), ReadOptions::default()).unwrap_err();
            assert!(error.to_string().contains("old CCBridge"), "{file}: {error}");
            continue;
        }
        // Two variations of the big tree end in moves that are illegal.
        let records = if file == "big-tree.cbf" { read(bytes).records } else { crate::read_clean(bytes) };
        let unread = records.iter().flat_map(|record| record.unread()).map(|unread| unread.text.split(' ').count());
        let all_moves = records.iter().map(|record| record.move_count()).chain(unread).sum();
        let counts = [records.len(), plies(&records[0]), all_moves];
        assert_eq!(counts.map(|it| it.to_string()), [games, first_plies, moves], "{file}");
        if let Some(title) = note.strip_prefix("title ") {
            assert_eq!(records[0].tags().get("Title"), Some(title));
        }
    }
}
