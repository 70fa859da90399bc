use std::cell::Cell;

use riverrook_rules::{Color, Move, Xiangqi};

use super::{
    FIELDS, FROM_BIAS, HEADER_BYTES, MAGIC, PLAIN_HAS_CHILD, PLAIN_HAS_SIBLING, PLAIN_VERSION, RESULT, RESULTS,
    SIDE_TO_MOVE, SQUARES, TO_BIAS, VERSION, decode_square,
};
use crate::branches::{self, Branch};
use crate::warning::Faults;
use crate::{Encoding, Entry, NodeId, Problem, ReadOptions, Record, slots};

const LAST_VERSION: u8 = 18;
const FIRST_SHUFFLED_VERSION: u8 = 12;

// The flags of a move after version 10.
const HAS_CHILD: u8 = 0x80;
const HAS_SIBLING: u8 = 0x40;
const HAS_COMMENT: u8 = 0x20;

type Header = [u8; HEADER_BYTES];

pub fn read(file: &[u8], options: &ReadOptions) -> Entry {
    let mut faults = Faults::default();
    let record = read_record(file, options, &mut faults).map_err(|problem| faults.add(0, problem));
    faults.into_entry(record.ok().map(Into::into), None)
}

fn read_record(file: &[u8], options: &ReadOptions, faults: &mut Faults) -> Result<Record<Xiangqi>, Problem> {
    if !file.starts_with(MAGIC) {
        return Err(Problem::Malformed("the file does not start as XQF does".into()));
    }
    let (header, body) = file.split_first_chunk::<HEADER_BYTES>().ok_or(Problem::Truncated)?;
    let version = header[VERSION];
    if !(PLAIN_VERSION..=LAST_VERSION).contains(&version) {
        return Err(Problem::Malformed(format!("XQF version {version} is not supported; 10 to 18 are")));
    }
    let encoding = options.encoding.unwrap_or(Encoding::GB18030);
    let has_bad_bytes = Cell::new(false);
    let decode = |bytes: &[u8]| {
        let text = encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        // A program that cut the text short may have cut a character in two.
        let text = text.trim_end_matches(['\0', '\u{FFFD}']).trim();
        has_bad_bytes.set(has_bad_bytes.get() || text.contains('\u{FFFD}'));
        text.to_owned()
    };

    let keys = Keys::of(header);
    let body: Vec<u8> =
        body.iter().zip(keys.stream.iter().cycle()).map(|(byte, key)| byte.wrapping_sub(*key)).collect();
    let mut entries = Entries { rest: &body, keys: &keys, is_plain: version == PLAIN_VERSION };
    let root = entries.next();
    let has_moves = root.as_ref().is_some_and(|root| root.has_child);

    let mut setup = slots::setup(&read_slots(header, &keys));
    setup.turn = if header[SIDE_TO_MOVE] == 1 { Color::Black } else { Color::White };
    let first_move = entries.clone().next().filter(|_| has_moves).and_then(|first| first.mv);
    let mut record = Record::new(slots::position(setup, first_move)?);
    record.result = RESULTS.get(usize::from(header[RESULT])).copied().unwrap_or_default();
    for (name, offset, size) in FIELDS {
        let text = decode(&header[offset + 1..][..usize::from(header[offset]).min(size - 1)]);
        if !text.is_empty() {
            record.tags.set(name, text);
        }
    }

    match root {
        Some(root) => record.notes_mut(NodeId::ROOT).add_comment(&decode(root.comment)),
        None => faults.add(0, Problem::Truncated),
    }
    // Some programs promise a first move in every file.
    if has_moves && !entries.rest.is_empty() {
        let branch = |TreeEntry { mv, has_child, has_sibling, comment }| Branch {
            mv: mv.ok_or_else(|| "?".into()),
            has_child,
            has_sibling,
            comment: decode(comment),
            offset: 0,
        };
        branches::read(std::iter::from_fn(|| entries.next()).map(branch), &mut record, faults)?;
    }
    if has_bad_bytes.get() {
        faults.add(0, Problem::Undecodable(encoding));
    }
    Ok(record)
}

fn read_slots(header: &Header, keys: &Keys) -> slots::Slots {
    let mut squares = std::array::from_fn(|slot| decode_square(header[SQUARES + slot].wrapping_sub(keys.square)));
    if header[VERSION] >= FIRST_SHUFFLED_VERSION {
        squares.rotate_right((usize::from(keys.square) + 1) % 32);
    }
    squares
}

/// All zero in version 10.
#[derive(Default)]
struct Keys {
    square: u8,
    from: u8,
    to: u8,
    comment_length: u32,
    /// Added to the bytes after the header, in turn.
    stream: [u8; 32],
}

impl Keys {
    fn of(header: &Header) -> Self {
        const STREAM_MASK: &[u8; 32] = b"[(C) Copyright Mr. Dong Shiwei.]";
        if header[VERSION] == PLAIN_VERSION {
            return Self::default();
        }
        let (mask, forced_bits, seeds) = (header[3], &header[8..12], &header[12..16]);
        let mix =
            |seed: u8, factor: u8| seed.wrapping_mul(seed).wrapping_mul(54).wrapping_add(221).wrapping_mul(factor);
        let square = mix(seeds[1], seeds[1]);
        let from = mix(seeds[2], square);
        Self {
            square,
            from,
            to: mix(seeds[3], from),
            comment_length: u32::from(u16::from_be_bytes([seeds[0], seeds[1]])) % 32_000 + 767,
            stream: std::array::from_fn(|i| STREAM_MASK[i] & (forced_bits[i % 4] | (seeds[i % 4] & mask))),
        }
    }
}

/// A stored move, or the root.
struct TreeEntry<'a> {
    mv: Option<Move>,
    has_child: bool,
    has_sibling: bool,
    comment: &'a [u8],
}

#[derive(Clone)]
struct Entries<'a> {
    rest: &'a [u8],
    keys: &'a Keys,
    is_plain: bool,
}

impl<'a> Entries<'a> {
    fn four_bytes(&mut self) -> Option<[u8; 4]> {
        self.rest.split_off(..4)?.try_into().ok()
    }

    fn next(&mut self) -> Option<TreeEntry<'a>> {
        let [from, to, flags, _] = self.four_bytes()?;
        let length = match self.is_plain || flags & HAS_COMMENT != 0 {
            true => u32::from_le_bytes(self.four_bytes()?).wrapping_sub(self.keys.comment_length),
            false => 0,
        };
        let comment = self.rest.split_off(..length as usize)?;
        let from = decode_square(from.wrapping_sub(FROM_BIAS).wrapping_sub(self.keys.from));
        let to = decode_square(to.wrapping_sub(TO_BIAS).wrapping_sub(self.keys.to));
        let (child, sibling) =
            if self.is_plain { (PLAIN_HAS_CHILD, PLAIN_HAS_SIBLING) } else { (HAS_CHILD, HAS_SIBLING) };
        let mv = from.zip(to).map(|(from, to)| Move::new(from, to));
        Some(TreeEntry { mv, has_child: flags & child != 0, has_sibling: flags & sibling != 0, comment })
    }
}
