//! A search of the library, as a request gives it.

use riverrook_library::{Date, Filter, GameList, Library, Neighbours, Order, Owner, Page, Sort};
use riverrook_records::GameResult;
use riverrook_rules::{Color, Game, GameKind, with_game};
use serde::{Deserialize, Serialize};

use crate::api::Failure;

const DEFAULT_PAGE: u32 = 50;
const LARGEST_PAGE: u32 = 500;

/// The length of a list that a request asks for.
pub(crate) fn page_size(limit: Option<u32>) -> Result<u32, Failure> {
    match limit.unwrap_or(DEFAULT_PAGE) {
        limit @ 1..=LARGEST_PAGE => Ok(limit),
        _ => Err(Failure::bad_request(format!("limit must be from 1 to {LARGEST_PAGE}"))),
    }
}

/// A search of the library. A game must meet every condition given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, utoipa::IntoParams, utoipa::ToSchema, ts_rs::TS)]
#[into_params(parameter_in = Query)]
#[ts(optional_fields)]
#[serde(deny_unknown_fields)]
pub struct GameQuery {
    pub game: Option<GameKind>,
    /// Words in the players' names, whatever their order, case and accents.
    pub player: Option<String>,
    /// The side that `player` has.
    pub side: Option<Color>,
    pub result: Option<GameResult>,
    /// Words in the opening's name or code.
    pub opening: Option<String>,
    /// Words in the title, the event, the file's name or a collection's name.
    pub text: Option<String>,
    /// Words in any of those, or in the players' names.
    pub words: Option<String>,
    /// A collection's name or path. The collections inside it count too.
    pub collection: Option<String>,
    /// The same by its id.
    pub collection_id: Option<i64>,
    /// The earliest date: `2024`, `2024-05` or `2024-05-17`.
    pub from: Option<String>,
    /// The latest date, in the same forms.
    pub to: Option<String>,
    /// A position on the main line.
    pub fen: Option<String>,
    /// In xiangqi, the mirror image of `fen` counts too.
    pub mirrored: Option<bool>,
    /// The default is a collection's own order, and without one the latest addition first.
    pub sort: Option<Sort>,
    pub reverse: Option<bool>,
    /// Only games with a smaller id: the `next` of the page before.
    pub before: Option<i64>,
    /// Leaves out so many games at the start. Unlike `before`, it suits any order.
    pub offset: Option<u32>,
    /// At most so many games. A list holds 50 by default and 500 at most.
    pub limit: Option<u32>,
}

impl GameQuery {
    /// One page of the games that match.
    pub fn page(&self, library: &Library, owner: &Owner) -> Result<GameList, Failure> {
        Self { limit: Some(page_size(self.limit)?), ..self.clone() }.list(library, owner)
    }

    /// The same with no bound on the `limit`, and all games without one.
    pub fn list(&self, library: &Library, owner: &Owner) -> Result<GameList, Failure> {
        Ok(library.search(owner, &self.filter(library, owner)?, self.paging())?)
    }

    /// The games of [`Self::list`], in the order in which they were added unless another is asked for.
    pub fn ids(&self, library: &Library, owner: &Owner) -> Result<Vec<i64>, Failure> {
        let mut ids = library.find(owner, &self.filter(library, owner)?, self.paging())?;
        if self.sort().is_none() {
            ids.sort_unstable();
        }
        Ok(ids)
    }

    pub fn neighbours(&self, library: &Library, owner: &Owner, id: i64) -> Result<Neighbours, Failure> {
        Ok(library.neighbours(owner, &self.filter(library, owner)?, self.paging().order, id)?)
    }

    fn sort(&self) -> Option<Sort> {
        self.sort.or((self.collection.is_some() || self.collection_id.is_some()).then_some(Sort::Place))
    }

    fn paging(&self) -> Page {
        let (sort, reverse) = (self.sort(), self.reverse.unwrap_or(false));
        Page {
            order: Order { sort: sort.unwrap_or_default(), reverse: reverse != sort.is_none() },
            before: self.before,
            offset: self.offset.unwrap_or(0) as usize,
            limit: self.limit.map_or(usize::MAX, |limit| limit as usize),
        }
    }

    /// The conditions of the search, without its order and paging.
    pub fn filter(&self, library: &Library, owner: &Owner) -> Result<Filter, Failure> {
        let date = |text: &Option<String>| text.as_deref().map(str::parse).transpose().map_err(Failure::bad_request);
        let (from, to): (Option<Date>, Option<Date>) = (date(&self.from)?, date(&self.to)?);
        if let Some((from, to)) = from.zip(to).filter(|&(from, to)| from.is_after(to)) {
            return Err(Failure::bad_request(format!("the dates are the wrong way round: from {from} to {to}")));
        } else if self.side.is_some() && self.player.as_deref().is_none_or(|player| player.trim().is_empty()) {
            return Err(Failure::bad_request("a side needs a player, to say whose side it is"));
        }
        let collections = match (&self.collection, self.collection_id) {
            (Some(_), Some(_)) => return Err(Failure::bad_request("give collection or collection_id, not both")),
            (Some(name), None) => library.collections_named(owner, name)?,
            (None, id) => Vec::from_iter(id),
        };
        let game = GameKind::named_or_of_fen(self.game, self.fen.as_deref());
        Ok(Filter {
            game,
            player: self.player.clone(),
            side: self.side,
            result: self.result,
            opening: self.opening.clone(),
            text: self.text.clone(),
            words: self.words.clone(),
            collections,
            from,
            to,
            positions: with_game!(game.unwrap_or_default(), G => self.keys::<G>()?),
        })
    }

    fn keys<G: Game>(&self) -> Result<Vec<u64>, Failure> {
        let Some(fen) = &self.fen else { return Ok(Vec::new()) };
        let position = read_position::<G>(fen)?;
        let mirrored = position.mirrored().filter(|_| self.mirrored == Some(true));
        Ok([position].iter().chain(&mirrored).map(G::key).collect())
    }
}

/// A search has no flag for Chess960, so castling rights that need it imply it.
pub fn read_position<G: Game>(fen: &str) -> Result<G, Failure> {
    Ok(G::from_fen(fen).or_else(|error| G::from_fen_with(fen, true).or(Err(error)))?)
}
