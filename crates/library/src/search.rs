//! Finds games, and gives them back as summaries or as PGN.

use serde::Serialize;

use crate::catalogue::Catalogue;
use crate::filter::Sieve;
use crate::order::Ranked;
use crate::summary::summaries;
use crate::{Filter, GameSummary, Library, Order, Owner, Result};

/// Which of the games that match are wanted, and in what order.
#[derive(Clone, Copy, Debug)]
pub struct Page {
    pub order: Order,
    /// Only games with a smaller id.
    pub before: Option<i64>,
    pub offset: usize,
    pub limit: usize,
}

impl Page {
    pub const fn all(order: Order) -> Self {
        Self { order, before: None, offset: 0, limit: usize::MAX }
    }

    /// Its games' ids, and whether more follow.
    fn cut(self, mut games: Vec<Ranked>) -> (Vec<i64>, bool) {
        games.retain(|game| self.before.is_none_or(|before| game.id < before));
        let end = self.offset.saturating_add(self.limit);
        let has_more = games.len() > end;
        (self.order.first(games, end).into_iter().skip(self.offset).collect(), has_more)
    }
}

/// One page of a search.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct GameList {
    pub games: Vec<GameSummary>,
    /// How many games match, on all pages.
    pub total: u64,
    /// With the latest addition first: the `before` that gives the next page, if there is one.
    pub next: Option<i64>,
}

/// Where a game stands in a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct Neighbours {
    pub previous: Option<i64>,
    pub next: Option<i64>,
    /// From 1. A game that does not match has no place and no neighbours.
    pub place: Option<u64>,
    pub total: u64,
}

impl Library {
    pub fn search(&self, owner: &Owner, filter: &Filter, page: Page) -> Result<GameList> {
        self.sifted(owner, filter, |sieve| {
            let (total, (ids, has_more)) = page.order.rank(sieve, |games| (games.len() as u64, page.cut(games)))?;
            let is_searched = |collection| sieve.collections.as_ref().is_none_or(|it| it.contains(&collection));
            Ok(GameList {
                games: summaries(sieve.catalogue.transaction, owner, &ids, is_searched)?,
                total,
                next: ids.last().copied().filter(|_| has_more && page.order == Order::LATEST_FIRST),
            })
        })
    }

    /// The same games' ids.
    pub fn find(&self, owner: &Owner, filter: &Filter, page: Page) -> Result<Vec<i64>> {
        self.sifted(owner, filter, |sieve| page.order.rank(sieve, |games| page.cut(games).0))
    }

    pub fn neighbours(&self, owner: &Owner, filter: &Filter, order: Order, id: i64) -> Result<Neighbours> {
        let around = |games: Vec<Ranked>| {
            let total = games.len() as u64;
            let Some(own) = games.iter().find(|game| game.id == id) else {
                return Neighbours { total, ..Neighbours::default() };
            };
            let compare = |one: &&Ranked, other: &&Ranked| order.compare(one, other);
            let (earlier, later): (Vec<_>, Vec<_>) =
                games.iter().filter(|game| game.id != id).partition(|game| order.compare(game, own).is_lt());
            Neighbours {
                place: Some(earlier.len() as u64 + 1),
                previous: earlier.into_iter().max_by(compare).map(|game| game.id),
                next: later.into_iter().min_by(compare).map(|game| game.id),
                total,
            }
        };
        self.sifted(owner, filter, |sieve| order.rank(sieve, around))
    }

    pub(crate) fn sifted<T>(
        &self,
        owner: &Owner,
        filter: &Filter,
        work: impl FnOnce(&Sieve) -> Result<T>,
    ) -> Result<T> {
        self.database.read(|transaction| work(&Sieve::new(Catalogue { transaction, owner }, filter)?))
    }

    /// The PGN of these games, leaving out any that has been deleted since it was found.
    pub fn pgn(&self, owner: &Owner, ids: &[i64]) -> Result<String> {
        self.database.read(|transaction| {
            let mut select = transaction.prepare_cached(
                "SELECT pgn FROM games JOIN records USING (id) WHERE id = ? AND owner = ? AND status <> 'deleted'",
            )?;
            let mut text = String::new();
            for id in ids {
                if let Some(row) = select.query((id, &owner.name))?.next()? {
                    text += &row.get::<_, String>(0)?;
                }
            }
            Ok(text)
        })
    }
}
