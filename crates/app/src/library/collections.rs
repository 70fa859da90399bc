//! The requests that change collections.

use riverrook_library::{Collection, Error, FormerPlaces, Library, Owner};
use serde::{Deserialize, Serialize};

use crate::App;
use crate::api::Failure;

#[derive(Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct CollectionList {
    /// Each comes before those inside it.
    pub collections: Vec<Collection>,
}

/// What a collection is called, and where it is.
#[derive(Debug, Deserialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CollectionPlace {
    pub name: String,
    /// Without one it is at the top.
    pub parent: Option<i64>,
}

#[derive(Debug, Deserialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveRequest {
    pub games: Vec<i64>,
    /// The collection at whose end they are put. Without one they are in none.
    pub to: Option<i64>,
    /// They stay in their present collections too.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub stay: bool,
}

pub fn list(library: &Library, owner: &Owner) -> Result<CollectionList, Failure> {
    Ok(CollectionList { collections: library.collections(owner)? })
}

pub fn get(library: &Library, owner: &Owner, id: i64) -> Result<Collection, Failure> {
    let found = library.collections(owner)?.into_iter().find(|collection| collection.id == id);
    Ok(found.ok_or(Error::NoCollection(id.to_string()))?)
}

/// The one collection with this name or path. A change never goes by a part of a name.
pub fn named(library: &Library, owner: &Owner, name: &str) -> Result<Collection, Failure> {
    let (all, name) = (library.collections(owner)?, name.trim_matches('/'));
    let has_path = all.iter().any(|collection| collection.path == name);
    let found = Vec::from_iter(all.into_iter().filter(|it| if has_path { it.path == name } else { it.name == name }));
    match &found[..] {
        [one, other, ..] if !has_path => {
            Err(Failure::bad_request(format!("{name:?} could be {:?} or {:?}: give its path", one.path, other.path)))
        }
        [one, ..] => Ok(one.clone()),
        [] => Err(Error::NoCollection(format!("{name:?}")).into()),
    }
}

impl CollectionPlace {
    /// Reads `Manuals/Volume 1`, of which `Manuals` must exist.
    pub fn of_path(library: &Library, owner: &Owner, path: &str) -> Result<Self, Failure> {
        let (parent, name) = path.trim_matches('/').rsplit_once('/').unzip();
        let parent = parent.map(|parent| named(library, owner, parent)).transpose()?;
        Ok(Self { name: name.unwrap_or(path.trim_matches('/')).into(), parent: parent.map(|parent| parent.id) })
    }

    pub fn create(&self, library: &Library, owner: &Owner) -> Result<Collection, Failure> {
        get(library, owner, library.create_collection(owner, self.parent, &self.name)?)
    }

    /// Renames or moves a collection.
    pub fn apply(&self, library: &Library, owner: &Owner, id: i64) -> Result<Collection, Failure> {
        library.place_collection(owner, id, self.parent, &self.name)?;
        get(library, owner, id)
    }
}

impl MoveRequest {
    pub fn apply(&self, library: &Library, owner: &Owner) -> Result<FormerPlaces, Failure> {
        Ok(library.move_games(owner, &self.games, self.to, self.stay)?)
    }
}

pub fn move_back(library: &Library, owner: &Owner, former: &FormerPlaces) -> Result<(), Failure> {
    Ok(library.move_games_back(owner, former)?)
}

/// Deletes a collection, with its games that are in no other and were not played here. Gives their number.
pub fn delete(app: &App, owner: &Owner, id: i64) -> Result<usize, Failure> {
    Ok(announce(app, &app.library.delete_collection(owner, id)?))
}

pub fn restore(app: &App, owner: &Owner, id: i64) -> Result<usize, Failure> {
    Ok(announce(app, &app.library.restore_collection(owner, id)?))
}

fn announce(app: &App, games: &[i64]) -> usize {
    games.iter().for_each(|&game| app.followers.announce_change(game));
    games.len()
}
