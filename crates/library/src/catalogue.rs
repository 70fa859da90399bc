//! What searches and sorts look at, a block of games at a time.
//!
//! A field of a block is one text with a line for each id. Those of the home user's full blocks are kept in the file,
//! where triggers mark them as outdated. All others are put together from the games' rows when they are read.

use riverrook_records::GameResult;
use riverrook_rules::GameKind;
use rusqlite::{Transaction, params};

use crate::{Owner, Result};

/// The schema has this number too.
const BLOCK_BITS: u32 = 10;
pub(crate) const BLOCK_GAMES: usize = 1 << BLOCK_BITS;

pub(crate) const fn block_of(id: i64) -> i64 {
    id >> BLOCK_BITS
}

pub(crate) const fn slot_of(id: i64) -> usize {
    id as usize % BLOCK_GAMES
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub number: i64,
    is_catalogued: bool,
}

impl Block {
    pub const fn id(self, slot: usize) -> i64 {
        (self.number << BLOCK_BITS) + slot as i64
    }
}

/// A game's kind and result in one letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State(u8);

impl State {
    /// No game, or one that is not wanted.
    pub const ABSENT: Self = Self(b' ');
    const RESULTS: [GameResult; 4] =
        [GameResult::WhiteWins, GameResult::BlackWins, GameResult::Draw, GameResult::Unfinished];

    pub fn is_present(self) -> bool {
        self != Self::ABSENT
    }

    pub fn game(self) -> GameKind {
        GameKind::ALL[usize::from(self.0 / 4) % GameKind::ALL.len()]
    }

    pub fn result(self) -> GameResult {
        Self::RESULTS[usize::from(self.0 % 4)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    /// The only one without line ends.
    State,
    White,
    Black,
    Title,
    Event,
    File,
    Opening,
    Date,
    Plies,
    /// `collection:place` for each collection that holds the game, separated by spaces.
    Places,
}

impl Field {
    const ALL: [Self; 10] = {
        use Field::*;
        [State, White, Black, Title, Event, File, Opening, Date, Plies, Places]
    };

    /// Its name in the catalogue, and its value as SQL.
    const fn definition(self) -> (&'static str, &'static str) {
        match self {
            Self::State => (
                "state",
                "char(CASE game WHEN 'chess' THEN 64 WHEN 'xiangqi' THEN 68 END
                      + CASE result WHEN '1-0' THEN 0 WHEN '0-1' THEN 1 WHEN '1/2-1/2' THEN 2 ELSE 3 END)",
            ),
            Self::White => ("white", "white_folded"),
            Self::Black => ("black", "black_folded"),
            Self::Title => ("title", "iif(title_folded <> '', title_folded, file_folded)"),
            Self::Event => ("event", "event_folded"),
            Self::File => ("file", "file_folded"),
            Self::Opening => ("opening", "opening_folded"),
            Self::Date => ("date", "date"),
            Self::Plies => ("plies", "(SELECT format('%05d', plies) FROM records WHERE records.id = games.id)"),
            Self::Places => (
                "places",
                "(SELECT group_concat(collection || ':' || place, ' ') FROM members WHERE members.game = games.id)",
            ),
        }
    }
}

/// The collections of a line of [`Field::Places`], each with the game's place.
pub(crate) fn places(line: &str) -> impl Iterator<Item = (i64, i64)> {
    line.split_ascii_whitespace().filter_map(|pair| {
        let (collection, place) = pair.split_at(pair.bytes().position(|byte| byte == b':')?);
        Some((collection.parse().ok()?, place[1..].parse().ok()?))
    })
}

/// The listed games of one owner.
#[derive(Clone, Copy)]
pub(crate) struct Catalogue<'a> {
    pub transaction: &'a Transaction<'a>,
    pub owner: &'a Owner,
}

impl Catalogue<'_> {
    /// In the order of their ids.
    pub fn blocks(self) -> Result<Vec<Block>> {
        // Only visitors' games are indexed by owner, and SQLite must be told that the index applies.
        let mut select = self.transaction.prepare_cached(
            "SELECT block, is_catalogued FROM blocks WHERE ?1 = ''
             UNION SELECT id >> ?2, FALSE FROM games WHERE owner = ?1 AND owner <> '' ORDER BY 1",
        )?;
        let block = |row: &rusqlite::Row| Ok(Block { number: row.get(0)?, is_catalogued: row.get(1)? });
        Ok(select.query_map(params![self.owner.name, BLOCK_BITS], block)?.collect::<Result<_, _>>()?)
    }

    /// One for each slot.
    pub fn states(self, block: Block) -> Result<Vec<State>> {
        let mut states = Vec::from_iter(self.read(block, Field::State)?.bytes().map(State));
        states.resize(BLOCK_GAMES, State::ABSENT);
        Ok(states)
    }

    /// The lines after the block's last game are left out.
    pub fn read(self, block: Block, field: Field) -> Result<String> {
        if !block.is_catalogued {
            return self.gather(block, field);
        }
        let mut select =
            self.transaction.prepare_cached("SELECT lines FROM catalogue WHERE (field, block) = (?, ?)")?;
        Ok(select.query_row(params![field.definition().0, block.number], |row| row.get(0))?)
    }

    fn gather(self, block: Block, field: Field) -> Result<String> {
        let index = if self.owner.name.is_empty() { "" } else { "AND owner <> ''" };
        let mut select = self.transaction.prepare_cached(&format!(
            "SELECT id, ifnull({}, '') FROM games
             WHERE owner = ? {index} AND id BETWEEN ? AND ? AND status = 'listed' ORDER BY id",
            field.definition().1
        ))?;
        let mut rows = select.query(params![self.owner.name, block.id(0), block.id(BLOCK_GAMES - 1)])?;
        let (gap, end) = if field == Field::State { (" ", "") } else { ("\n", "\n") };
        let (mut lines, mut slots) = (String::new(), 0);
        while let Some(row) = rows.next()? {
            let slot = slot_of(row.get(0)?);
            lines.extend([&gap.repeat(slot - slots), &row.get::<_, String>(1)?.replace('\n', " "), end]);
            slots = slot + 1;
        }
        Ok(lines)
    }
}

/// Brings the catalogue up to date, but for the last block, which changes with every game that is added.
pub(crate) fn refresh(transaction: &Transaction) -> Result<()> {
    let mut outdated = transaction.prepare_cached(
        "UPDATE blocks SET is_catalogued = TRUE
         WHERE NOT is_catalogued AND block < (SELECT max(block) FROM blocks) RETURNING block",
    )?;
    let numbers: Vec<i64> = outdated.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    let catalogue = Catalogue { transaction, owner: &Owner::home() };
    for (number, field) in numbers.into_iter().flat_map(|number| Field::ALL.map(|field| (number, field))) {
        let lines = catalogue.gather(Block { number, is_catalogued: false }, field)?;
        let mut replace = transaction.prepare_cached("INSERT OR REPLACE INTO catalogue VALUES (?, ?, ?)")?;
        replace.execute(params![field.definition().0, number, lines])?;
    }
    Ok(())
}
