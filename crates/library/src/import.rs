//! Adds the games of files, a batch to a transaction.

use std::iter::Peekable;
use std::rc::Rc;

use riverrook_records::limits::GAME_BYTES;
use riverrook_records::{AnyRecord, Entry, Limit, ReadError, with_record};
use rusqlite::{OptionalExtension, Transaction, params};
use serde::Serialize;

use crate::collections::{add_member, check_depth, check_name, make_path};
use crate::fold::fold;
use crate::games::make_room;
use crate::row::Row;
use crate::summary::stem;
use crate::tree::{DEEPEST, Tree};
use crate::{Error, Library, Owner, Result, early_games, positions};

/// A batch is large enough to make its commit cheap, and small enough that a move played meanwhile barely waits.
pub const BATCH_GAMES: usize = 512;
/// On a public server it is other people who wait.
const VISITOR_BATCH_GAMES: usize = 8;
const BATCH_BYTES: usize = 4 << 20;

/// What an import has put on disk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct Imported {
    #[serde(rename = "imported")]
    pub added: u64,
    /// Games that the library held before their file was opened.
    pub duplicates: u64,
    /// The id of the first game, new or not.
    pub first: Option<i64>,
}

/// Where a file's games come from, which decides their collection. Each folder becomes one, and so does the file,
/// unless it is inside another and holds a single game. A CCBridge library's categories go inside the file's.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// The collection inside which all this is put.
    pub parent: Option<i64>,
    pub folders: Vec<String>,
    pub file: Option<String>,
}

/// Games are added whole and in order, and those already here are skipped, so an import that was cut short is finished
/// by running it again. Of more games than a visitor may have, those that fit are kept.
#[derive(derive_more::Debug)]
#[debug("Importer({bookmark:?})")]
pub struct Importer<'a> {
    library: &'a Library,
    owner: &'a Owner,
    /// It may span files, so that a folder of many small ones does not wait for the disk after each.
    batch: Vec<Pending>,
    bytes: usize,
    bookmark: Bookmark,
}

/// How far an import has got, which is all that another importer needs to go on with it after a commit.
#[derive(Clone, Debug, Default)]
pub struct Bookmark {
    /// Where the present file's games go, once its first has been read, and how deep collections may nest inside that.
    place: Option<(Rc<Origin>, usize)>,
    /// The present file's entries so far.
    entries: usize,
    /// The greatest id when the present file was opened.
    last_old: i64,
    imported: Imported,
}

struct Pending {
    row: Row,
    /// The same before it took its file's name as its title.
    untitled: Option<Row>,
    /// Its `folders` are the whole path of the file's collection.
    origin: Rc<Origin>,
    /// The path from there to the game's own.
    category: Vec<String>,
    opens_file: bool,
}

impl<'a> Importer<'a> {
    pub fn new(library: &'a Library, owner: &'a Owner) -> Self {
        Self::resume(library, owner, Bookmark::default())
    }

    pub fn resume(library: &'a Library, owner: &'a Owner, bookmark: Bookmark) -> Self {
        Self { library, owner, batch: Vec::new(), bytes: 0, bookmark }
    }

    pub fn bookmark(&self) -> Bookmark {
        self.bookmark.clone()
    }

    /// Right even after a failure.
    pub const fn imported(&self) -> Imported {
        self.bookmark.imported
    }

    /// Takes what a reader gives. The last games wait for [`Self::commit`].
    pub fn add_file(
        &mut self,
        origin: &Origin,
        entries: impl IntoIterator<Item = Result<Entry, ReadError>>,
        warn: impl FnMut(String),
    ) -> Result<()> {
        (self.bookmark.place, self.bookmark.entries) = (None, 0);
        self.add_part(origin, entries, warn)
    }

    /// Takes more of the present file. Its first part must hold two games, if the file does.
    pub fn add_part(
        &mut self,
        origin: &Origin,
        entries: impl IntoIterator<Item = Result<Entry, ReadError>>,
        mut warn: impl FnMut(String),
    ) -> Result<()> {
        let mut number = self.bookmark.entries;
        let rows = entries.into_iter().filter_map(|entry| {
            number += 1;
            entry.map(|entry| read(entry, number, &mut warn)).transpose()
        });
        let outcome = self.add_rows(origin, rows.peekable());
        self.bookmark.entries = number;
        outcome
    }

    fn add_rows(
        &mut self,
        origin: &Origin,
        mut rows: Peekable<impl Iterator<Item = Result<Read, ReadError>>>,
    ) -> Result<()> {
        if self.bookmark.place.is_none() {
            let spare_depth = self.check(origin)?;
            let Some(first) = rows.next().transpose()? else { return Ok(()) };
            self.open_file(origin.clone(), spare_depth, first, rows.peek().is_none())?;
        }
        rows.try_for_each(|read| {
            let (_, row, category) = read?;
            self.push(self.pending(row, category))
        })
    }

    fn open_file(
        &mut self,
        mut origin: Origin,
        spare_depth: usize,
        (record, row, category): Read,
        is_alone: bool,
    ) -> Result<()> {
        let name = origin.file.as_deref().map(stem);
        if !is_alone || !category.is_empty() || origin.folders.is_empty() && origin.parent.is_none() {
            origin.folders.extend(name.clone());
        }
        self.bookmark.place = Some((Rc::new(origin), spare_depth));
        let is_nameless = row.summary.title.is_none() && row.summary.white.is_empty() && row.summary.black.is_empty();
        let (row, untitled) = match name.filter(|_| is_alone && is_nameless) {
            Some(name) => (Row { has_tag_pairs: row.has_tag_pairs, ..Row::new(&titled(record, name)) }, Some(row)),
            None => (row, None),
        };
        self.push(Pending { untitled, opens_file: true, ..self.pending(row, category) })
    }

    fn pending(&self, row: Row, mut category: Vec<String>) -> Pending {
        let (origin, spare_depth) = self.bookmark.place.clone().expect("the file's first game has given it a place");
        category.truncate(spare_depth);
        Pending { row, untitled: None, origin, category, opens_file: false }
    }

    /// Puts the games that wait on disk.
    pub fn commit(&mut self) -> Result<()> {
        let batch = std::mem::take(&mut self.batch);
        self.bytes = 0;
        if batch.is_empty() {
            return Ok(());
        }
        let no_room;
        (self.bookmark.imported, self.bookmark.last_old, no_room) =
            self.library.store(self.owner, |it| self.write(it, &batch))?;
        no_room.map_or(Ok(()), Err)
    }

    /// Gives how deep collections may still nest inside the file's.
    fn check(&self, Origin { parent, folders, file }: &Origin) -> Result<usize> {
        folders.iter().chain(file).try_for_each(|name| check_name(name))?;
        let above = parent.map_or(Ok(0), |parent| {
            let tree = self.library.database.read(|transaction| Tree::read(transaction, self.owner))?;
            tree.check(parent).map(|()| tree.lineage(parent).count())
        })?;
        let depth = above + folders.len() + usize::from(file.is_some());
        check_depth(depth).map(|()| DEEPEST - depth)
    }

    fn push(&mut self, game: Pending) -> Result<()> {
        self.bytes += game.row.pgn.len();
        self.batch.push(game);
        let most = if self.owner.most_games.is_some() { VISITOR_BATCH_GAMES } else { BATCH_GAMES };
        if self.batch.len() >= most || self.bytes >= BATCH_BYTES { self.commit() } else { Ok(()) }
    }

    /// Running out of room is given beside the total, since as an error it would undo the games that did fit.
    fn write(&self, transaction: &Transaction, batch: &[Pending]) -> Result<(Imported, i64, Option<Error>)> {
        let Self { owner, bookmark: Bookmark { imported: mut total, mut last_old, .. }, .. } = *self;
        let (mut visits, mut no_room, mut collection) = (Vec::new(), None, None);
        for game @ Pending { row, origin, category, opens_file, .. } in batch {
            if *opens_file {
                last_old = transaction
                    .prepare_cached("SELECT ifnull(max(id), 0) FROM games")?
                    .query_row([], |it| it.get(0))?;
                collection = None;
            }
            let id = if let Some(id) = self.twin(transaction, game, last_old)? {
                total.duplicates += 1;
                id
            } else {
                match make_room(transaction, owner) {
                    Err(error @ Error::TooManyGames(_)) => {
                        no_room = Some(error);
                        break;
                    }
                    room => room?,
                }
                let id = row.write(transaction, owner, None, None)?;
                visits.extend(row.visits.iter().map(|&visit| (visit, id)));
                total.added += 1;
                id
            };
            total.first.get_or_insert(id);
            if let Some(file) = &origin.file {
                let mut name = transaction
                    .prepare_cached("UPDATE games SET file = ?, file_folded = ? WHERE id = ? AND file IS NULL")?;
                name.execute(params![file, fold(file), id])?;
            }
            if collection.is_none() {
                collection = make_path(transaction, owner, origin.parent, &origin.folders)?;
            }
            let innermost = make_path(transaction, owner, collection, category)?;
            innermost.map_or(Ok(()), |collection| add_member(transaction, collection, id))?;
        }
        positions::add(transaction, visits)?;
        Ok((total, last_old, no_room))
    }

    /// The game that the library has already, as it is now or as it was before it was edited.
    fn twin(&self, transaction: &Transaction, game: &Pending, last_old: i64) -> Result<Option<i64>> {
        let mut select = transaction.prepare_cached(
            "SELECT id FROM (SELECT id FROM games JOIN records USING (id) WHERE fingerprint = ?1 AND pgn = ?2
                             UNION ALL SELECT game FROM versions WHERE fingerprint = ?1 AND pgn = ?2)
             CROSS JOIN games USING (id)
             WHERE id <= ?3 AND owner = ?4 AND status = 'listed' AND ifnull(file = ?5, TRUE)",
        )?;
        // Without a title it is the same game only if it has not taken another file's name.
        let untitled = game.untitled.iter().map(|row| (row, game.origin.file.as_deref()));
        for (row, file) in [(&game.row, None)].into_iter().chain(untitled) {
            let values = params![row.fingerprint, row.pgn, last_old, self.owner.name, file];
            if let Some(id) = select.query_row(values, |row| row.get(0)).optional()? {
                return early_games::settle(transaction, id).map(|()| Some(id));
            }
        }
        early_games::complete(transaction, self.owner, game.untitled.as_ref().unwrap_or(&game.row))
    }
}

/// A game, its row, and its path within its file.
type Read = (AnyRecord, Row, Vec<String>);

fn read(entry: Entry, number: usize, warn: &mut impl FnMut(String)) -> Option<Read> {
    let Entry { record, warnings, category, has_tag_pairs, .. } = entry;
    warnings.iter().for_each(|warning| warn(warning.to_string()));
    let row = Row { has_tag_pairs, ..Row::new(record.as_ref()?) };
    // A compact format can hold a game that is too large to be read back as PGN.
    if row.pgn.len() > GAME_BYTES {
        warn(format!("game {number}: {}", Limit::GameBytes));
        return None;
    }
    row.losses.iter().for_each(|loss| warn(format!("game {number}: {loss}")));
    Some((record?, row, category))
}

/// The title goes into the record, so that an export keeps it, and two problems with the same moves stay two.
fn titled(mut record: AnyRecord, title: String) -> AnyRecord {
    with_record!(&mut record, record => record.tags.set("Title", title));
    record
}
