//! Spoiled files, at random: none panics, and what is read of each comes back the same from PGN and from JSON.

use riverrook_records::{Format, Problem, ReadOptions, Reader};

use crate::formats::CBF;
use crate::{read, read_clean, tree, write};

const PIECES: [&str; 30] = [
    "\n",
    "\n\n",
    " ",
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    "<",
    ">",
    "<=",
    "1.",
    "2...",
    "3)",
    "1-0",
    "*",
    "%",
    ";",
    "：",
    "é",
    "炮",
    "/8/8/8",
    "[A \"b\"]",
    "[DhtmlXQ",
    "[/DhtmlXQ_",
    "红方: 甲",
    "[%unread illegal 1. x]",
    "Some words",
    "{\"a\":",
];

#[test]
fn whatever_is_read_survives_being_written() {
    let tagged = "[Event \"a\"]\n[Result \"1-0\"]\n\n1. e4 {a} e5 (1... c5 2. Nf3) 2. Nf3 $1 (2... d6) Nc6 1-0\n";
    let plain = "标题\n红方: 甲  黑方: 乙\n\n1.炮二平五 马８进７ {注} (1... 马２进３)\n2.马二进三\n\n棋谱由 x 生成\n";
    let written = |format| String::from_utf8(write(&read_clean(plain), format, None).0).unwrap();
    let fens = "One\n4k3/8/8/8/8/8/8/4K2R w K - bm O-O;\n4k4/9/9/9/9/9/9/9/9/3K5 b\n";
    let samples = [tagged, plain, fens, CBF, &written(Format::Dhtmlxq), &written(Format::Json)].map(String::from);
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let mut text = String::from_iter((0..rng.usize(1..3)).map(|_| rng.choice(&samples).unwrap().as_str()));
        for _ in 0..rng.usize(1..5) {
            let start = text.floor_char_boundary(rng.usize(..text.len()));
            let end = text.floor_char_boundary(start + rng.usize(..6));
            text.replace_range(start..end, rng.choice(PIECES).unwrap());
        }
        let options = ReadOptions { encoding: "utf-8".parse().ok(), ..ReadOptions::default() };
        for record in Reader::new(text.as_bytes(), options).flatten().filter_map(|entry| entry.record) {
            for format in [Format::Pgn, Format::Json] {
                let (file, losses) = write(std::slice::from_ref(&record), format, None);
                let again = read(file);
                assert!(again.warnings.iter().all(|it| matches!(it.problem, Problem::Unread(_))), "{text}\n{again:?}");
                assert_eq!(again.records.len(), 1, "{text}");
                if losses.is_empty() {
                    assert_eq!(tree(&again.records[0]), tree(&record), "{format}: {text}");
                }
            }
        }
    }
}
