//! CBL: a header, an index, and then CBR records in the order of their slots, each in whole blocks.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufReader, Chain, Cursor, Read};

use super::{cbr, number_at};
use crate::{Entry, Limit, Problem, limits};

pub const MAGIC: &[u8] = b"CCBridgeLibrary\0";
const HEADER_BYTES: usize = 66_624;
const SLOT_COUNT: usize = 60;
const SLOT_BYTES: usize = 276;
const BLOCK_BYTES: usize = 4096;
/// How much is held back to give records in the library's order. Beyond it, some come before their turn.
const MOST_HELD_BYTES: usize = 16 << 20;

// The flags of a slot.
const IN_USE: u32 = 7;
const DELETED: u32 = 5;

struct Slot {
    flags: u32,
    /// Its place in the library's order, and then in the index.
    turn: (u32, u32),
    blocks: usize,
    length: usize,
}

pub struct Library<R> {
    input: BufReader<Chain<Cursor<Vec<u8>>, R>>,
    /// The block that comes next. It is empty at the end of the file.
    block: Vec<u8>,
    slots: std::vec::IntoIter<Slot>,
    /// The turns of the slots that are still to be read.
    awaited: BTreeSet<(u32, u32)>,
    /// Records that lie before their turn, each with its length.
    held: BTreeMap<(u32, u32), (Vec<u8>, usize)>,
    held_bytes: usize,
    /// What is reported after the last record.
    damage: Option<String>,
}

impl<R: Read> Library<R> {
    pub fn open(head: Vec<u8>, input: R) -> io::Result<Self> {
        let mut input = BufReader::new(Cursor::new(head).chain(input));
        let slots = read_index(&mut input)?;
        let damage = slots.is_none().then(|| "the library ends within its index".into());
        let slots = slots.unwrap_or_default();
        let awaited = slots.iter().filter(|slot| slot.flags != DELETED).map(|slot| slot.turn).collect();
        let block = read_up_to(&mut input, BLOCK_BYTES)?;
        Ok(Self { input, block, slots: slots.into_iter(), awaited, held: BTreeMap::new(), held_bytes: 0, damage })
    }

    pub fn next_entry(&mut self) -> io::Result<Option<Entry>> {
        while !self.has_next_in_turn()
            && let Some(slot) = self.slots.next()
        {
            self.hold(&slot)?;
        }
        if let Some((_, (bytes, length))) = self.held.pop_first() {
            self.held_bytes -= bytes.len();
            return Ok(Some(entry(&bytes, length)));
        }
        while !self.block.is_empty() {
            let bytes = self.read_record(usize::MAX)?;
            if bytes.starts_with(cbr::MAGIC) {
                let mut entry = entry(&bytes, 0);
                let unlisted = Problem::Malformed("the library's index does not list this record".into());
                entry.warnings.push(crate::Warning::new(None, unlisted));
                return Ok(Some(entry));
            }
        }
        Ok(self.damage.take().map(|damage| Entry::refused(None, Problem::Malformed(damage))))
    }

    fn has_next_in_turn(&self) -> bool {
        let is_due = |(turn, _)| self.awaited.first().is_none_or(|awaited| turn < awaited);
        self.held_bytes > MOST_HELD_BYTES || self.held.first_key_value().is_some_and(is_due)
    }

    fn hold(&mut self, slot: &Slot) -> io::Result<()> {
        if self.block.is_empty() && !self.awaited.is_empty() {
            let missing = std::mem::take(&mut self.awaited).len();
            self.damage = Some(format!("the library ends early, and lacks {missing} of its records"));
            return Ok(());
        }
        let bytes = self.read_record(slot.blocks.max(slot.length.div_ceil(BLOCK_BYTES)))?;
        // A slot with other flags need not hold a record.
        if self.awaited.remove(&slot.turn) && (slot.flags == IN_USE || bytes.starts_with(cbr::MAGIC)) {
            self.held_bytes += bytes.len();
            self.held.insert(slot.turn, (bytes, slot.length));
        }
        Ok(())
    }

    /// Stops early at the start of another record, so that a wrong count of blocks costs no neighbour.
    fn read_record(&mut self, most_blocks: usize) -> io::Result<Vec<u8>> {
        let mut bytes = self.next_block()?;
        for _ in 1..most_blocks {
            if self.block.is_empty() || self.block.starts_with(cbr::MAGIC) {
                break;
            }
            let block = self.next_block()?;
            if bytes.len() <= limits::GAME_BYTES {
                bytes.extend(block);
            }
        }
        Ok(bytes)
    }

    fn next_block(&mut self) -> io::Result<Vec<u8>> {
        let next = read_up_to(&mut self.input, BLOCK_BYTES)?;
        Ok(std::mem::replace(&mut self.block, next))
    }
}

/// The slots that have blocks, or `None` if the file ends among them.
fn read_index(input: &mut impl Read) -> io::Result<Option<Vec<Slot>>> {
    let header = read_up_to(input, HEADER_BYTES)?;
    if header.len() < HEADER_BYTES {
        return Ok(None);
    }
    let mut slots = Vec::new();
    for place in 0..number_at(&header, SLOT_COUNT) {
        let slot = read_up_to(input, SLOT_BYTES)?;
        if slot.len() < SLOT_BYTES {
            return Ok(None);
        }
        let [flags, order, blocks, length] = [0, 4, 8, 12].map(|offset| number_at(&slot, offset));
        if flags == IN_USE || blocks != 0 {
            slots.push(Slot { flags, turn: (order, place), blocks: blocks as usize, length: length as usize });
        }
    }
    Ok(Some(slots))
}

fn read_up_to(input: &mut impl Read, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(count);
    input.take(count as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn entry(bytes: &[u8], length: usize) -> Entry {
    if bytes.len() > limits::GAME_BYTES {
        return Entry::refused(None, Limit::GameBytes);
    }
    let entry = cbr::read(bytes, length);
    let path = entry.record.as_ref().and_then(|record| record.tags().get(cbr::CATEGORY)).unwrap_or_default();
    let names = path.split(['\\', '/']).map(|name| name.replace(char::is_control, " ").trim().to_owned());
    Entry { category: names.filter(|name| !name.is_empty()).collect(), ..entry }
}
