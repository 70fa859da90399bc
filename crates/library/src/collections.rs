//! Makes, changes and deletes collections.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashMap};

use rusqlite::{OptionalExtension, Transaction, params};
use serde::Serialize;

use crate::catalogue::{Catalogue, Field, places};
use crate::fold::fold;
use crate::games::purge_expired;
use crate::summary::stem;
use crate::tree::{DEEPEST, Tree};
use crate::{Error, Library, Owner, Result, compare_names};

/// In characters. No file's name is longer.
const LONGEST_NAME: usize = 255;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct Collection {
    pub id: i64,
    pub parent: Option<i64>,
    pub name: String,
    /// The names from the top down, joined by `/`.
    pub path: String,
    /// In it and in the collections inside it.
    pub games: u64,
}

impl Library {
    /// Each comes before those inside it. Siblings are in the order of their names, with 2 before 10.
    pub fn collections(&self, owner: &Owner) -> Result<Vec<Collection>> {
        self.database.read(|transaction| {
            let tree = Tree::read(transaction, owner)?;
            let counts = count_games(Catalogue { transaction, owner }, &tree)?;
            let mut paths = Vec::from_iter(tree.0.keys().map(|&id| (Vec::from_iter(tree.lineage(id)), id)));
            let by_name =
                |(one, other): (&i64, &i64)| compare_names(&tree.0[one].name, &tree.0[other].name).then(one.cmp(other));
            paths.sort_by(|(one, _), (other, _)| {
                let mut steps = one.iter().rev().zip(other.iter().rev()).map(by_name);
                steps.find(|&step| step != Ordering::Equal).unwrap_or(one.len().cmp(&other.len()))
            });
            let collection = |(_, id)| {
                let (node, games) = (&tree.0[&id], counts.get(&id).copied().unwrap_or(0));
                Collection { id, parent: node.parent, name: node.name.clone(), path: tree.path(id), games }
            };
            Ok(paths.into_iter().map(collection).collect())
        })
    }

    /// Those with this path. Failing that, those whose path ends so, and then those whose path has the text in it.
    pub fn collections_named(&self, owner: &Owner, text: &str) -> Result<Vec<i64>> {
        let tree = self.database.read(|transaction| Tree::read(transaction, owner))?;
        let paths = Vec::from_iter(tree.0.keys().map(|&id| (id, tree.path(id), fold(&tree.path(id)))));
        let (exact, folded) = (text.trim_matches('/'), fold(text.trim_matches('/')));
        let ends_with = |path: &str, end: &str| format!("/{path}").ends_with(&format!("/{end}"));
        type Test<'a> = &'a dyn Fn(&str, &str) -> bool;
        let tests: [Test; 5] = [
            &|path, _| path == exact,
            &|_, path| path == folded,
            &|_, path| ends_with(path, &folded),
            // A file's collection has its name without the extension.
            &|_, path| ends_with(path, &stem(&folded)),
            &|_, path| !folded.is_empty() && path.contains(&folded),
        ];
        let mut found = tests.iter().map(|test| paths.iter().filter(|it| test(&it.1, &it.2)).map(|it| it.0).collect());
        found.find(|ids: &Vec<i64>| !ids.is_empty()).ok_or_else(|| Error::NoCollection(format!("{text:?}")))
    }

    pub fn create_collection(&self, owner: &Owner, parent: Option<i64>, name: &str) -> Result<i64> {
        self.store(owner, |transaction| {
            check_place(transaction, owner, None, parent, name)?;
            insert(transaction, owner, parent, name.trim())
        })
    }

    /// Gives a collection a name and a parent.
    pub fn place_collection(&self, owner: &Owner, id: i64, parent: Option<i64>, name: &str) -> Result<()> {
        self.store(owner, |transaction| {
            check_place(transaction, owner, Some(id), parent, name)?;
            transaction
                .execute("UPDATE collections SET parent = ?, name = ? WHERE id = ?", (parent, name.trim(), id))?;
            Ok(())
        })
    }

    /// Hides a collection and those inside it, and deletes the games that are in no other and were not played here.
    /// Gives those games. It can be undone for thirty days.
    pub fn delete_collection(&self, owner: &Owner, id: i64) -> Result<Vec<i64>> {
        self.database.write(|transaction| {
            let tree = Tree::read(transaction, owner)?;
            tree.check(id)?;
            let inside = tree.within(|root| root == id);
            let outside = BTreeSet::from_iter(tree.0.keys().copied().filter(|id| !inside.contains(id)));
            let [inside, outside] = [inside, outside].map(|ids| serde_json::json!(ids).to_string());
            transaction.execute("UPDATE collections SET deleted_at = unixepoch() WHERE id = ?", [id])?;
            purge_expired(transaction)?;
            let mut delete = transaction.prepare_cached(
                "UPDATE games SET status = 'deleted', changed_at = unixepoch(), deleted_with = ?1
                 WHERE id IN (SELECT game FROM members WHERE collection IN (SELECT value FROM json_each(?2)))
                   AND status = 'listed' AND id NOT IN (SELECT id FROM records WHERE session IS NOT NULL)
                   AND NOT EXISTS (SELECT 1 FROM members WHERE members.game = games.id
                                                           AND +collection IN (SELECT value FROM json_each(?3)))
                 RETURNING id",
            )?;
            Ok(delete.query_map(params![id, inside, outside], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })
    }

    /// Gives the games that come back with it. If its name has been taken meanwhile, it comes back as `Name (2)`.
    pub fn restore_collection(&self, owner: &Owner, id: i64) -> Result<Vec<i64>> {
        self.database.write(|transaction| {
            let select = "SELECT parent, name FROM collections WHERE id = ? AND owner = ? AND deleted_at IS NOT NULL";
            let place = transaction.query_row(select, (id, &owner.name), |row| Ok((row.get(0)?, row.get(1)?)));
            if let Some((parent, name)) = place.optional()? {
                let name = free_name(transaction, owner, parent, name)?;
                transaction.execute("UPDATE collections SET deleted_at = NULL, name = ? WHERE id = ?", (name, id))?;
            }
            Tree::read(transaction, owner)?.check(id)?;
            let mut restore = transaction.prepare_cached(
                "UPDATE games SET status = 'listed', changed_at = unixepoch(), deleted_with = NULL
                 WHERE status <> 'listed' AND deleted_with = ? RETURNING id",
            )?;
            Ok(restore.query_map([id], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })
    }
}

pub(crate) fn add_member(transaction: &Transaction, collection: i64, game: i64) -> Result<()> {
    let mut insert =
        transaction.prepare_cached("INSERT INTO members (collection, game) VALUES (?, ?) ON CONFLICT DO NOTHING")?;
    insert.execute([collection, game])?;
    Ok(())
}

/// The collection at the end of a path, which is made as far as it is not there.
pub(crate) fn make_path(
    transaction: &Transaction,
    owner: &Owner,
    start: Option<i64>,
    names: &[String],
) -> Result<Option<i64>> {
    names.iter().try_fold(start, |parent, name| match child(transaction, owner, parent, name)? {
        Some(id) => Ok(Some(id)),
        None => insert(transaction, owner, parent, name).map(Some),
    })
}

pub(crate) fn check_name(name: &str) -> Result<()> {
    if name.trim().is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
        return Err(Error::Refused(format!("a collection's name is one line of 1 to {LONGEST_NAME} characters")));
    }
    Ok(())
}

pub(crate) fn check_depth(depth: usize) -> Result<()> {
    if depth > DEEPEST { Err(Error::Refused(format!("collections nest at most {DEEPEST} deep"))) } else { Ok(()) }
}

/// Whether a collection, or a new one, may have this parent and name.
fn check_place(
    transaction: &Transaction,
    owner: &Owner,
    id: Option<i64>,
    parent: Option<i64>,
    name: &str,
) -> Result<()> {
    let tree = Tree::read(transaction, owner)?;
    id.into_iter().chain(parent).try_for_each(|id| tree.check(id))?;
    check_name(name)?;
    let above = Vec::from_iter(parent.into_iter().flat_map(|parent| tree.lineage(parent)));
    if id.is_some_and(|id| above.contains(&id)) {
        return Err(Error::Refused("a collection cannot be put inside itself".into()));
    } else if child(transaction, owner, parent, name.trim())?.is_some_and(|other| Some(other) != id) {
        return Err(Error::NameTaken(name.trim().into()));
    }
    let below = tree.0.keys().filter_map(|&inner| tree.lineage(inner).position(|it| Some(it) == id)).max();
    check_depth(above.len() + 1 + below.unwrap_or(0))
}

fn free_name(transaction: &Transaction, owner: &Owner, parent: Option<i64>, wanted: String) -> Result<String> {
    let (mut name, mut number) = (wanted.clone(), 1);
    while child(transaction, owner, parent, &name)?.is_some() {
        number += 1;
        name = format!("{wanted} ({number})");
    }
    Ok(name)
}

fn child(transaction: &Transaction, owner: &Owner, parent: Option<i64>, name: &str) -> Result<Option<i64>> {
    let mut select = transaction.prepare_cached(
        "SELECT id FROM collections WHERE owner = ? AND parent IS ? AND name = ? AND deleted_at IS NULL",
    )?;
    Ok(select.query_row(params![owner.name, parent, name], |row| row.get(0)).optional()?)
}

/// A visitor may have as many collections as games.
fn insert(transaction: &Transaction, owner: &Owner, parent: Option<i64>, name: &str) -> Result<i64> {
    if let Some(most) = owner.most_games {
        let mut count =
            transaction.prepare_cached("SELECT count(*) FROM collections WHERE owner = ? AND deleted_at IS NULL")?;
        if count.query_row([&owner.name], |row| row.get::<_, i64>(0))?.cast_unsigned() >= most {
            return Err(Error::OverQuota(format!("one visitor is limited to {most} collections")));
        }
    }
    let mut insert = transaction.prepare_cached("INSERT INTO collections (owner, parent, name) VALUES (?, ?, ?)")?;
    Ok(insert.insert(params![owner.name, parent, name])?)
}

fn count_games(catalogue: Catalogue, tree: &Tree) -> Result<HashMap<i64, u64>> {
    let (mut counts, mut holders) = (HashMap::new(), Vec::new());
    for block in catalogue.blocks()? {
        let lines = catalogue.read(block, Field::Places)?;
        let lines = Vec::from_iter(lines.split('\n'));
        // Neighbours are mostly in the same collections.
        for run in lines.chunk_by(|one, next| places(one).map(|it| it.0).eq(places(next).map(|it| it.0))) {
            holders.extend(places(run[0]).flat_map(|(collection, _)| tree.lineage(collection)));
            holders.sort_unstable();
            holders.dedup();
            holders.drain(..).for_each(|holder| *counts.entry(holder).or_default() += run.len() as u64);
        }
    }
    Ok(counts)
}
