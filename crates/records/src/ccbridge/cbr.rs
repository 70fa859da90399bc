//! CBR: a header of fixed fields in UTF-16, then the tree depth first.

use std::cell::Cell;

use riverrook_rules::{Color, Game, Move, Role, Setup, Square, Xiangqi};

use super::number_at;
use crate::branches::{self, Branch};
use crate::warning::Faults;
use crate::{Encoding, Entry, GameResult, NodeId, Problem, Record, slots};

pub const MAGIC: &[u8] = b"CCBridge Record\0";
pub const CATEGORY: &str = "Category";
const HEADER_BYTES: usize = 2214;

// Offsets in the header.
const VERSION: usize = 19;
const RESULT: usize = 2076;
const SIDE_TO_MOVE: usize = 2112;
const MOVE_NUMBER: usize = 2116;
const BOARD: usize = 2120;

/// Tag, offset and size of each text field. The tags are those that the same fields of CBF get.
const FIELDS: [(&str, usize, usize); 23] = [
    ("Title", 180, 128),
    (CATEGORY, 308, 256),
    ("From", 564, 64),
    ("EventType", 628, 64),
    ("Event", 692, 64),
    ("Round", 756, 64),
    ("Section", 820, 32),
    ("Board", 852, 32),
    ("Date", 884, 64),
    ("Site", 948, 64),
    ("TimeControl", 1012, 64),
    ("Red", 1076, 64),
    ("RedTeam", 1140, 64),
    ("RedTime", 1204, 64),
    ("RedElo", 1268, 32),
    ("Black", 1300, 64),
    ("BlackTeam", 1364, 64),
    ("BlackTime", 1428, 64),
    ("BlackElo", 1492, 32),
    ("Referee", 1524, 64),
    ("Recorder", 1588, 64),
    ("Annotator", 1652, 64),
    ("Author", 1780, 64),
];

// The flags of a node.
const ENDS_LINE: u8 = 1;
const HAS_SIBLING: u8 = 2;
const HAS_COMMENT: u8 = 4;

pub fn version(head: &[u8]) -> Option<u8> {
    head.get(VERSION).copied().filter(|_| head.starts_with(MAGIC))
}

/// The tree shows its own end. `length` is where that should be: in a library, stale bytes may follow.
pub fn read(bytes: &[u8], length: usize) -> Entry {
    let mut faults = Faults::default();
    let record = read_record(bytes, length, &mut faults).map_err(|problem| faults.add(0, problem));
    faults.into_entry(record.ok().map(Into::into), None)
}

fn read_record(bytes: &[u8], length: usize, faults: &mut Faults) -> Result<Record<Xiangqi>, Problem> {
    if !bytes.starts_with(MAGIC) {
        return Err(Problem::Malformed("the record does not start as CBR does".into()));
    } else if let Some(version) = version(bytes).filter(|&version| version != 2) {
        return Err(Problem::Malformed(format!("CBR version {version} is not supported; version 2 is")));
    }
    let (header, rest) = bytes.split_first_chunk::<HEADER_BYTES>().ok_or(Problem::Truncated)?;
    let has_bad_text = Cell::new(false);
    let decode = |bytes: &[u8]| {
        // What follows the zero is whatever was in the writer's memory.
        let end = bytes.chunks(2).position(|unit| unit == [0, 0]).map_or(bytes.len(), |units| 2 * units);
        let (text, is_bad) = Encoding::UTF_16LE.decode(&bytes[..end]);
        has_bad_text.set(has_bad_text.get() || is_bad);
        text.replace("\r\n", "\n").replace('\r', "\n").trim().to_owned()
    };

    let mut nodes = Nodes { rest, promised: 1 };
    let root = nodes.next();
    // Zeros where a move should be are the padding of a block.
    let is_move = |node: &Node| node.mv.is_none_or(|mv| mv.from() != mv.to() || Some(mv.from()) != square(0));
    let first_move = nodes.clone().next().filter(is_move);
    let setup = read_setup(header)?;
    // A heading or a page of text has an empty board.
    let mut record = Record::new(match &first_move {
        None if setup.board.iter().all(Option::is_none) => Xiangqi::start(),
        first => slots::position(setup, first.as_ref().and_then(|first| first.mv))?,
    });
    record.result = match header[RESULT] {
        1 => GameResult::WhiteWins,
        2 => GameResult::BlackWins,
        3 => GameResult::Draw,
        _ => GameResult::Unfinished,
    };
    for (name, offset, size) in FIELDS {
        let text = decode(&header[offset..][..size]);
        if !text.is_empty() {
            record.tags.set(name, text);
        }
    }

    match root {
        Some(root) => record.notes_mut(NodeId::ROOT).add_comment(&decode(root.comment)),
        None => faults.add(0, Problem::Truncated),
    }
    // A record without moves may still promise a first one.
    if first_move.is_some() {
        let branch = |Node { mv, flags, comment }| Branch {
            mv: mv.ok_or_else(|| "?".into()),
            has_child: flags & ENDS_LINE == 0,
            has_sibling: flags & HAS_SIBLING != 0,
            comment: decode(comment),
            offset: 0,
        };
        branches::read(nodes.by_ref().take_while(is_move).map(branch), &mut record, faults)?;
    }
    let unread = &nodes.rest[..nodes.rest.len().saturating_sub(bytes.len().saturating_sub(length))];
    if unread.iter().any(|&byte| byte != 0) && (nodes.promised == 0 || record.move_count() == 0) {
        faults.add(0, Problem::Malformed("the record's last bytes are no part of its tree; they are left out".into()));
    }
    if has_bad_text.get() {
        faults.add(0, Problem::Malformed("some bytes are not valid UTF-16 and are shown as �".into()));
    }
    Ok(record)
}

fn read_setup(header: &[u8; HEADER_BYTES]) -> Result<Setup, Problem> {
    let turn = if header[SIDE_TO_MOVE] == 2 { Color::Black } else { Color::White };
    let move_number = u16::from_le_bytes([header[MOVE_NUMBER], header[MOVE_NUMBER + 1]]).max(1);
    let mut setup = Setup { turn, move_number, ..Setup::default() };
    for (square, &code) in (0..).map_while(square).zip(&header[BOARD..]).filter(|&(_, &code)| code != 0) {
        let color = Color::ALL.get(usize::from(code >> 4).wrapping_sub(1));
        let role = b" RNBAKCP".get(usize::from(code & 15)).and_then(|&letter| Role::from_letter(letter.into()));
        let unknown = || Problem::Malformed(format!("the board has {code:#04x}, which is no piece"));
        setup.board[square.index()] = Some(role.zip(color).map(|(role, &color)| role.of(color)).ok_or_else(unknown)?);
    }
    Ok(setup)
}

/// Squares count from Black's back rank and the left.
fn square(number: u8) -> Option<Square> {
    let (row, file) = (usize::from(number) / Xiangqi::FILES, usize::from(number) % Xiangqi::FILES);
    slots::square(file, (Xiangqi::RANKS - 1).checked_sub(row)?)
}

/// A stored move, or the root.
struct Node<'a> {
    mv: Option<Move>,
    flags: u8,
    comment: &'a [u8],
}

#[derive(Clone)]
struct Nodes<'a> {
    rest: &'a [u8],
    /// How many more nodes the flags so far call for.
    promised: usize,
}

impl<'a> Iterator for Nodes<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let others = self.promised.checked_sub(1)?;
        let (&[flags, _, from, to], mut rest) = self.rest.split_first_chunk()?;
        let length = if flags & HAS_COMMENT == 0 { 0 } else { number_at(rest.split_off(..4)?, 0) };
        let comment = rest.split_off(..length as usize)?;
        self.rest = rest;
        self.promised = others + usize::from(flags & ENDS_LINE == 0) + usize::from(flags & HAS_SIBLING != 0);
        Some(Node { mv: square(from).zip(square(to)).map(|(from, to)| Move::new(from, to)), flags, comment })
    }
}
