//! An owner's collections, as they nest.

use std::collections::{BTreeMap, BTreeSet};
use std::iter;

use rusqlite::Transaction;

use crate::fold::fold;
use crate::{Error, Owner, Result};

/// How deep collections may nest.
pub(crate) const DEEPEST: usize = 32;

#[derive(Debug)]
pub(crate) struct Node {
    pub parent: Option<i64>,
    pub name: String,
}

/// Without those that are deleted, or inside a deleted one.
#[derive(Debug, Default)]
pub(crate) struct Tree(pub BTreeMap<i64, Node>);

impl Tree {
    pub fn read(transaction: &Transaction, owner: &Owner) -> Result<Self> {
        let mut select = transaction.prepare_cached(
            "WITH RECURSIVE live AS (
                 SELECT id, parent, name FROM collections WHERE owner = ? AND parent IS NULL AND deleted_at IS NULL
                 UNION ALL
                 SELECT child.id, child.parent, child.name FROM live JOIN collections AS child ON child.parent = live.id
                 WHERE deleted_at IS NULL)
             SELECT * FROM live",
        )?;
        let node = |row: &rusqlite::Row| Ok((row.get(0)?, Node { parent: row.get(1)?, name: row.get(2)? }));
        Ok(Self(select.query_map([&owner.name], node)?.collect::<Result<_, _>>()?))
    }

    pub fn check(&self, id: i64) -> Result<()> {
        if self.0.contains_key(&id) { Ok(()) } else { Err(Error::NoCollection(id.to_string())) }
    }

    /// The collection itself, then those that it is inside. One that is not in the tree has none.
    pub fn lineage(&self, id: i64) -> impl Iterator<Item = i64> {
        iter::successors(self.0.contains_key(&id).then_some(id), |id| self.0[id].parent)
    }

    /// The names from the top down.
    pub fn names(&self, id: i64) -> Vec<&str> {
        let mut names = Vec::from_iter(self.lineage(id).map(|id| self.0[&id].name.as_str()));
        names.reverse();
        names
    }

    pub fn path(&self, id: i64) -> String {
        self.names(id).join("/")
    }

    /// The collections that `is_root`, and all inside them.
    pub fn within(&self, is_root: impl Fn(i64) -> bool) -> BTreeSet<i64> {
        self.0.keys().copied().filter(|&id| self.lineage(id).any(&is_root)).collect()
    }

    /// Those whose path has a folded word.
    pub fn named_with(&self, word: &str) -> BTreeSet<i64> {
        let named = BTreeSet::from_iter(self.0.iter().filter(|(_, it)| fold(&it.name).contains(word)).map(|it| *it.0));
        self.within(|id| named.contains(&id))
    }
}
