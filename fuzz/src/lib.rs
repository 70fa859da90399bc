//! What the targets for files check: not only that nothing panics, but that what is read can be written and read back.
#![forbid(unsafe_code)]

use riverrook_records::{
    AnyRecord, Format, InputFormat, NodeId, Notes, Problem, ReadOptions, Reader, Writer, with_record,
};
use riverrook_rules::{Game, Move, Notation};

pub fn read_and_write_back(file: &[u8], format: Option<InputFormat>) {
    for entry in Reader::new(file, ReadOptions { format, ..ReadOptions::default() }).flatten().take(8) {
        for warning in &entry.warnings {
            assert!(!warning.to_string().contains(char::is_control), "{warning:?}");
        }
        let Some(record) = entry.record else { continue };
        // One way of writing for each input keeps the fuzzer's time on the readers.
        let format = [Format::Pgn, Format::Xqf, Format::Dhtmlxq, Format::Json][file.len() % 4];
        write_back(&record, format, Notation::ALL[file.len() % Notation::ALL.len()]);
    }
}

fn write_back(record: &AnyRecord, format: Format, notation: Notation) {
    let format = if matches!(record, AnyRecord::Chess(_)) && format != Format::Json { Format::Pgn } else { format };
    let mut writer = Writer::new(Vec::new(), format, Some(notation));
    let losses = writer.write(record).expect("memory takes any bytes");
    let file = writer.finish().expect("memory takes any bytes");
    let again = riverrook_records::read_all(file.as_slice(), ReadOptions::default()).expect("what is written is read");
    assert_eq!(again.records.len(), 1);
    // Text that was left unread is reported again, and nothing else is.
    let is_carried = |problem: &Problem| matches!(problem, Problem::Unread(_) | Problem::More(_));
    assert!(again.warnings.iter().all(|warning| is_carried(&warning.problem)), "{:?}", again.warnings);
    if losses.is_empty() {
        assert_eq!(tree(&again.records[0]), tree(record));
    }
}

fn tree(record: &AnyRecord) -> (String, Vec<(usize, Move, &Notes)>) {
    with_record!(record, record => {
        let ids = [NodeId::ROOT].into_iter().chain(record.walk().map(|(id, _)| id));
        let nodes = ids.map(|id| (record.ply(id), record.move_at(id), record.notes(id))).collect();
        (format!("{} {}", record.start().explicit_fen(), record.result), nodes)
    })
}
