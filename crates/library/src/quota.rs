//! Keeps what an owner stores within bounds, by measuring each change in the file itself.

use std::fmt::Debug;

use rusqlite::Transaction;

use crate::{Error, Library, Owner, Result};

/// Has the last word on every change by which an owner would make the library larger.
pub trait Quota: Debug + Send + Sync {
    /// Allows `added` bytes, which bring the library to `total`, or names the limit that they would pass.
    fn admit(&self, added: u64, total: u64) -> Result<(), String>;
}

impl Library {
    /// Runs `change` as one transaction, which is undone if the owner's quota refuses it.
    pub(crate) fn store<T>(&self, owner: &Owner, change: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        let Some(quota) = &owner.quota else { return self.database.write(change) };
        self.database.write(|transaction| {
            let before = bytes_in_use(transaction)?;
            let value = change(transaction)?;
            let after = bytes_in_use(transaction)?;
            if after > before {
                quota.admit(after - before, after).map_err(Error::OverQuota)?;
            }
            Ok(value)
        })
    }
}

fn bytes_in_use(transaction: &Transaction) -> Result<u64> {
    let read = |pragma| transaction.pragma_query_value(None, pragma, |row| row.get::<_, i64>(0));
    Ok(((read("page_count")? - read("freelist_count")?) * read("page_size")?).cast_unsigned())
}
