//! The games that a report is about, each from its player's side.

use std::collections::BTreeMap;

use riverrook_coach::{Fault, SideDigest};
use riverrook_library::{Error, Library, Owner, Studied};
use riverrook_rules::Color;

use crate::api::Failure;
use crate::library::GameQuery;
use crate::review::batch::resume;

/// Bounds the time and memory of a report on a name such as `a`.
const MOST_GAMES: usize = 50_000;

#[derive(Debug)]
pub(super) struct OwnGame {
    pub game: Studied,
    pub side: Color,
}

impl OwnGame {
    pub fn digest(&self) -> Option<&SideDigest> {
        self.game.digest.as_ref().map(|digest| &digest.sides[self.side.index()])
    }

    pub fn faults(&self) -> &[Fault] {
        self.digest().map_or(&[], |digest| &digest.faults)
    }
}

#[derive(Debug, Default)]
pub(super) struct OwnGames {
    pub by_id: BTreeMap<i64, OwnGame>,
    pub unclear: usize,
    pub left_out: usize,
    /// Finished reviews whose digests were left for a later request.
    pub pending: usize,
}

pub(crate) fn player_of(search: &GameQuery) -> Option<&str> {
    search.player.as_deref().map(str::trim).filter(|player| !player.is_empty())
}

/// The named player's side, or without a name that of the only person.
pub(crate) fn side_of(game: &Studied, search: &GameQuery) -> Option<Color> {
    match (player_of(search), game.people) {
        (Some(_), _) => search.side.or(game.named_side),
        (None, [true, false]) => Some(Color::White),
        (None, [false, true]) => Some(Color::Black),
        (None, _) => None,
    }
}

/// The games of a search that a person played here against an engine.
pub(crate) fn games_played_here(library: &Library, owner: &Owner, search: &GameQuery) -> Result<Vec<i64>, Failure> {
    let played = library.played_here(owner)?;
    if played.is_empty() {
        return search.filter(library, owner).map(|_| Vec::new());
    }
    let mut ids = search.ids(library, owner)?;
    ids.retain(|id| played.contains(id));
    let games = library.studied(owner, &ids, None)?;
    Ok(games.iter().filter(|game| game.people[0] != game.people[1]).map(|game| game.id).collect())
}

impl OwnGames {
    /// Also makes and keeps the digests that finished reviews lack, up to `most_digests` of them.
    pub fn read(
        library: &Library,
        owner: &Owner,
        search: &GameQuery,
        mut most_digests: usize,
    ) -> Result<Self, Failure> {
        let player = player_of(search);
        let mut ids =
            if player.is_some() { search.ids(library, owner)? } else { games_played_here(library, owner, search)? };
        ids.sort_unstable();
        let mut games = Self { left_out: ids.len().saturating_sub(MOST_GAMES), ..Self::default() };
        for mut game in library.studied(owner, &ids[games.left_out..], player)? {
            let Some(side) = side_of(&game, search) else {
                games.unclear += 1;
                continue;
            };
            if game.is_reviewed && game.digest.is_none() {
                if most_digests == 0 {
                    games.pending += 1;
                } else if add_digest(library, owner, &mut game)? {
                    most_digests -= 1;
                }
            }
            games.by_id.insert(game.id, OwnGame { game, side });
        }
        Ok(games)
    }

    /// The latest first.
    pub fn by_date(&self) -> Vec<&OwnGame> {
        let mut games = Vec::from_iter(self.by_id.values().rev());
        games.sort_by(|one, other| other.game.date.cmp(&one.game.date));
        games
    }
}

/// Says whether the digest was kept. A report is still given to someone who has no room for it.
fn add_digest(library: &Library, owner: &Owner, game: &mut Studied) -> Result<bool, Error> {
    let kept = resume(library, owner, game.id).and_then(|(stored, review)| {
        game.digest = review.digest();
        let Some(digest) = &game.digest else { return Ok(false) };
        library.save_digest(owner, &stored, digest, [false; 2]).map(|()| true)
    });
    match kept {
        Err(Error::OverQuota(_) | Error::NotFound(_) | Error::Unreadable { .. }) => Ok(false),
        kept => kept,
    }
}
