mod ccbridge;
mod faults;
mod formats;
mod headings;
mod mutations;
mod openings;
mod samples;
mod text;
mod unread;
mod writing;

use riverrook_records::{
    AnyRecord, Format, Games, Loss, NodeId, Notes, Problem, ReadOptions, Writer, read_all, with_record,
};
use riverrook_rules::{Game, Move, Notation};

pub fn read(input: impl AsRef<[u8]>) -> Games {
    read_all(input.as_ref(), ReadOptions::default()).unwrap()
}

/// The games of an input that must have no faults.
pub fn read_clean(input: impl AsRef<[u8]>) -> Vec<AnyRecord> {
    let games = read(input);
    assert_eq!(games.warnings, []);
    games.records
}

pub fn write(records: &[AnyRecord], format: Format, notation: Option<Notation>) -> (Vec<u8>, Vec<Loss>) {
    let mut writer = Writer::new(Vec::new(), format, notation);
    let losses = records.iter().flat_map(|record| writer.write(record).unwrap()).collect();
    (writer.finish().unwrap(), losses)
}

/// The games of a file that was written from games with faults, which must report those again and no others.
pub fn read_again(input: impl AsRef<[u8]>) -> Vec<AnyRecord> {
    let Games { records, warnings } = read(input);
    assert!(warnings.iter().all(|warning| matches!(warning.problem, Problem::Unread(_))), "{warnings:?}");
    assert_eq!(warnings.len(), records.iter().map(|record| record.unread().len()).sum::<usize>());
    records
}

/// A game's moves, notes and result as one line of PGN.
pub fn movetext(record: &AnyRecord) -> String {
    record.to_pgn(None).split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

/// All of a record but its tags, in a form that compares.
#[derive(Debug, PartialEq)]
pub struct Tree {
    pub start: String,
    pub result: String,
    /// Depth first, each with its ply.
    pub nodes: Vec<(usize, Move, Notes)>,
}

pub fn tree(record: &AnyRecord) -> Tree {
    with_record!(record, record => {
        let ids = [NodeId::ROOT].into_iter().chain(record.walk().map(|(id, _)| id));
        let nodes = ids.map(|id| (record.ply(id), record.move_at(id), record.notes(id).clone())).collect();
        Tree { start: record.start().explicit_fen(), result: record.result.to_string(), nodes }
    })
}
