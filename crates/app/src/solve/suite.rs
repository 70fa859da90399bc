//! Reads a suite line by line, so that a damaged line is reported and spoils no other.

use std::io::{self, Read};

use riverrook_records::{AnyRecord, Encoding, InputFormat, NodeId, Problem, ReadOptions, Reader, Record, read_text};
use riverrook_rules::notation::{Dialect, excerpt};
use riverrook_rules::{Game, GameKind, Move, Notation};

use crate::operations::{OPCODES, Operations, move_texts};

const COMMENT_MARKS: [&str; 4] = ["#", "%", "//", ";"];

/// Why there is nothing to solve.
#[derive(Debug, thiserror::Error)]
pub enum SuiteError {
    #[error("there is no position; a suite has one on each line, in EPD, with bm, am or dm")]
    Empty,
    #[error("no position can be used; line {0}: {1}")]
    Unusable(usize, String),
}

/// The lines of a suite, before its game is settled.
#[derive(Debug)]
pub struct SuiteLines {
    records: Vec<(usize, Result<AnyRecord, String>)>,
    options: ReadOptions,
    /// About lines that are used all the same.
    pub warnings: Vec<String>,
}

/// The positions of a suite, at least one of which can be used.
#[derive(Debug)]
pub struct Suite<G> {
    pub(super) cases: Vec<Case<G>>,
}

#[derive(Debug)]
pub(super) struct Case<G> {
    pub line: usize,
    pub id: Option<String>,
    pub test: Result<Test<G>, String>,
}

#[derive(Debug)]
pub(super) struct Test<G> {
    pub position: G,
    pub operations: Operations,
}

impl SuiteLines {
    pub fn read(input: impl Read, options: &ReadOptions) -> io::Result<Self> {
        let text = read_text(input, options.encoding)?;
        let utf8: Option<Encoding> = "utf-8".parse().ok();
        let options = ReadOptions { format: Some(InputFormat::Text), encoding: utf8, ..options.clone() };
        let mut read = Self { records: Vec::new(), options, warnings: Vec::new() };
        for (number, line) in (1..).zip(text.lines()) {
            let line = line.trim_matches(|c: char| c.is_whitespace() || c.is_control() || c == '\u{FEFF}');
            if !line.is_empty() && !COMMENT_MARKS.iter().any(|mark| line.starts_with(mark)) {
                let record = read.record(number, line);
                read.records.push((number, record));
            }
        }
        Ok(read)
    }

    fn record(&mut self, number: usize, line: &str) -> Result<AnyRecord, String> {
        let no_position = || format!("{} does not start with a position", excerpt(line));
        // The last operation often lacks its semicolon.
        let closed = format!("{line};");
        let entry = Reader::new(closed.as_bytes(), self.options.clone()).next().and_then(Result::ok);
        let entry = entry.ok_or_else(no_position)?;
        for warning in &entry.warnings {
            match &warning.problem {
                problem @ Problem::ImpossibleRights => self.warnings.push(format!("line {number}: {problem}")),
                Problem::Position(error) => return Err(error.to_string()),
                problem @ Problem::Limit(_) => return Err(problem.to_string()),
                _ => return Err(no_position()),
            }
        }
        entry.record.filter(|record| record.move_count() == 0).ok_or_else(no_position)
    }

    /// The game of the first position.
    pub fn game(&self) -> GameKind {
        self.readable().next().map(AnyRecord::kind).unwrap_or_default()
    }

    fn readable(&self) -> impl Iterator<Item = &AnyRecord> {
        self.records.iter().filter_map(|(_, record)| record.as_ref().ok())
    }

    pub fn suite<G: Game>(&self) -> Result<Suite<G>, SuiteError> {
        let dialect = self.dialect::<G>();
        let case = |(line, record): &(usize, Result<AnyRecord, String>)| Case {
            line: *line,
            id: record.as_ref().ok().and_then(|record| record.tags().get("id")).map(String::from),
            test: record.clone().and_then(|record| Test::read(record, dialect)),
        };
        let cases = Vec::from_iter(self.records.iter().map(case));
        match cases.first() {
            None => Err(SuiteError::Empty),
            Some(Case { line, test: Err(fault), .. }) if cases.iter().all(|case| case.test.is_err()) => {
                Err(SuiteError::Unusable(*line, fault.clone()))
            }
            Some(_) => Ok(Suite { cases }),
        }
    }

    /// The way of writing moves that makes sense of most of the suite, as far as the options leave it open.
    fn dialect<G: Game>(&self) -> Dialect {
        let records: Vec<Record<G>> = self.readable().filter_map(|record| record.clone().into_game()).collect();
        let ReadOptions { language, ranks_from_one, notation, .. } = self.options;
        let overridden = |dialect: Dialect| Dialect {
            language: language.unwrap_or(dialect.language),
            ranks_from_one: ranks_from_one.unwrap_or(dialect.ranks_from_one),
            signs: notation.map_or(dialect, Dialect::of).signs,
        };
        let faults = |&dialect: &Dialect| -> usize {
            records.iter().map(|record| Operations::read(record.start(), &record.tags, dialect).faults.len()).sum()
        };
        let candidates = Dialect::candidates(G::KIND, records.iter().flat_map(|record| move_texts(&record.tags)));
        candidates.into_iter().map(overridden).min_by_key(faults).unwrap_or_default()
    }
}

impl<G: Game> Test<G> {
    fn read(record: AnyRecord, dialect: Dialect) -> Result<Self, String> {
        let kind = record.kind();
        let record = record.into_game::<G>().ok_or_else(|| format!("it is {kind}, but the suite is {}", G::KIND))?;
        let position = record.start().clone();
        let operations = Operations::read(&position, &record.tags, dialect);
        // The reader keeps the first operation of each name, and makes a comment of any other.
        let rest = &record.notes(NodeId::ROOT).comment;
        let mut others = rest.split(';').filter_map(|it| it.split_whitespace().next());
        if position.count_moves() == 0 {
            Err("the position has no legal move".into())
        } else if let Some(fault) = operations.faults.first() {
            Err(fault.clone())
        } else if let Some(opcode) = others.find(|opcode| OPCODES.contains(opcode)) {
            Err(format!("{opcode} is given twice"))
        } else if operations.best.is_empty() && operations.avoided.is_empty() && operations.mate.is_none() {
            let unread = if rest.is_empty() { String::new() } else { format!("; {} is no operation", excerpt(rest)) };
            Err(format!("the position has no bm, am or dm{unread}"))
        } else {
            Ok(Self { position, operations })
        }
    }

    /// The operations as they were understood: `bm Qg6; dm 3`.
    pub fn describe(&self, notation: Notation) -> String {
        let Operations { best, avoided, mate, .. } = &self.operations;
        let list = |opcode: &str, moves: &[Move]| {
            let texts = Vec::from_iter(moves.iter().map(|&mv| self.position.write_move(mv, notation)));
            (!moves.is_empty()).then(|| format!("{opcode} {}", texts.join(" ")))
        };
        let parts = [list("bm", best), list("am", avoided), mate.map(|moves| format!("dm {moves}"))];
        Vec::from_iter(parts.into_iter().flatten()).join("; ")
    }
}
