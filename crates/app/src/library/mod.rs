//! Searching the library, and moving games into and out of it.

mod import;

use std::io::Write;
use std::path::Path;

use anyhow::{Context, ensure};
pub use import::{ImportEvent, ImportQuery, ImportReport, import_files, import_upload};
use riverrook_files::{Kind, Output};
use riverrook_library::{Date, FILE_NAME, Filter, GameList, Library, Owner};
use riverrook_records::GameResult;
use riverrook_rules::{Game, GameKind, with_game};
use serde::Deserialize;

use crate::App;
use crate::api::Failure;

const DEFAULT_PAGE: u32 = 50;
const LARGEST_PAGE: u32 = 500;
/// An export holds this many games in memory at a time.
pub const GAMES_A_CHUNK: usize = 64;

/// Opens the library in `folder` without making one.
pub fn open_existing(folder: &Path) -> anyhow::Result<Library> {
    // Where it cannot be told whether the file exists, opening it gives the cause.
    let exists = folder.join(FILE_NAME).try_exists().unwrap_or(true);
    ensure!(exists, "there is no library in {}: playing or importing a game makes one", folder.display());
    Ok(Library::open(folder)?)
}

/// The length of a list that a request asks for.
pub(crate) fn page_size(limit: Option<u32>) -> Result<u32, Failure> {
    match limit.unwrap_or(DEFAULT_PAGE) {
        limit @ 1..=LARGEST_PAGE => Ok(limit),
        _ => Err(Failure::bad_request(format!("limit must be from 1 to {LARGEST_PAGE}"))),
    }
}

/// A search of the library. A game must meet every condition given.
#[derive(Debug, Default, Deserialize, utoipa::IntoParams, ts_rs::TS)]
#[into_params(parameter_in = Query)]
#[ts(optional_fields)]
#[serde(deny_unknown_fields)]
pub struct GameQuery {
    pub game: Option<GameKind>,
    /// Words in the players' names, whatever their order, case and accents.
    pub player: Option<String>,
    pub result: Option<GameResult>,
    /// Words in the opening's name or code.
    pub opening: Option<String>,
    /// The earliest date: `2024`, `2024-05` or `2024-05-17`.
    pub from: Option<String>,
    /// The latest date, in the same forms.
    pub to: Option<String>,
    /// A position on the main line.
    pub fen: Option<String>,
    /// Only games with a smaller id: the `next` of the page before.
    pub before: Option<i64>,
    /// At most so many games. A list holds 50 by default and 500 at most.
    pub limit: Option<u32>,
}

impl GameQuery {
    /// One page of the games that match, the latest addition first.
    pub fn page(&self, library: &Library, owner: &Owner) -> Result<GameList, Failure> {
        let limit = page_size(self.limit)?;
        Ok(library.search(owner, &self.filter()?, self.before, limit as usize)?)
    }

    /// The games that match, in the order in which they were added. Without a `limit` it gives them all.
    pub fn ids(&self, library: &Library, owner: &Owner) -> Result<Vec<i64>, Failure> {
        let mut ids = library.find(owner, &self.filter()?)?;
        ids.retain(|&id| self.before.is_none_or(|before| id < before));
        let surplus = self.limit.map_or(0, |limit| ids.len().saturating_sub(limit as usize));
        Ok(ids.split_off(surplus))
    }

    /// The conditions of the search, without its paging.
    pub fn filter(&self) -> Result<Filter, Failure> {
        let date = |text: &Option<String>| text.as_deref().map(str::parse).transpose().map_err(Failure::bad_request);
        let (from, to): (Option<Date>, Option<Date>) = (date(&self.from)?, date(&self.to)?);
        if let Some((from, to)) = from.zip(to).filter(|&(from, to)| from.is_after(to)) {
            return Err(Failure::bad_request(format!("the dates are the wrong way round: from {from} to {to}")));
        }
        let game = self.game.or_else(|| GameKind::of_fen(self.fen.as_deref()?));
        // A search has no flag for Chess960, so castling rights that need it imply it.
        let key = |fen| {
            with_game!(game.unwrap_or_default(), G => {
                G::from_fen(fen).or_else(|error| G::from_fen_with(fen, true).or(Err(error))).map(|found| found.key())
            })
        };
        Ok(Filter {
            game,
            player: self.player.clone(),
            result: self.result,
            opening: self.opening.clone(),
            from,
            to,
            position: self.fen.as_deref().map(key).transpose()?,
        })
    }
}

/// Deletes a game. It can be restored for thirty days.
pub fn delete(app: &App, owner: &Owner, id: i64) -> Result<(), Failure> {
    Ok(app.library.delete(owner, &[id]).map(|()| app.followers.announce_change(id))?)
}

pub fn restore(app: &App, owner: &Owner, id: i64) -> Result<(), Failure> {
    Ok(app.library.restore(owner, &[id]).map(|()| app.followers.announce_change(id))?)
}

/// Writes games as one PGN file.
pub fn export(library: &Library, owner: &Owner, ids: &[i64], mut output: impl Write) -> anyhow::Result<()> {
    for chunk in ids.chunks(GAMES_A_CHUNK) {
        output.write_all(library.pgn(owner, chunk)?.as_bytes())?;
    }
    Ok(output.flush()?)
}

pub fn export_to_file(library: &Library, owner: &Owner, ids: &[i64], path: &Path) -> anyhow::Result<()> {
    let mut file = Output::create(path, Kind::Pgn)?;
    export(library, owner, ids, &mut file).with_context(|| format!("cannot export to {}", path.display()))?;
    Ok(file.commit()?)
}
