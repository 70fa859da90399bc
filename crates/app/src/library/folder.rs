//! Finds the files of a folder, at any depth.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use riverrook_library::{FILE_NAME, compare_names};
use walkdir::{DirEntry, WalkDir};

use crate::records::names::NameEncoding;

/// Each file's path, with the names that lead to it from the folder's own, or else why it cannot be read. They come in
/// the order of their names, with 2 before 10.
pub(super) fn files(folder: &Path) -> impl Iterator<Item = (PathBuf, anyhow::Result<Vec<String>>)> {
    let real = real_path(folder);
    let inner_names = WalkDir::new(&real).into_iter().flatten().map(|entry| entry.file_name().to_owned());
    let encoding = NameEncoding::guess(inner_names);
    let name = move |name: &OsStr| encoding.read(name);
    let by_name = move |one: &DirEntry, other: &DirEntry| {
        compare_names(&name(one.file_name()), &name(other.file_name())).then(one.path().cmp(other.path()))
    };
    // Links may lead to one folder by many ways.
    let mut seen = HashSet::new();
    let is_new = move |entry: &DirEntry| !entry.file_type().is_dir() || seen.insert(real_path(entry.path()));
    let own_name = folder.file_name().map(name).or_else(|| real.file_name().map(name));
    let entries = WalkDir::new(folder).follow_links(true).sort_by(by_name).into_iter().filter_entry(is_new);
    entries.filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir())).map(
        move |entry| match entry {
            Ok(entry) => {
                let inner = entry.path().strip_prefix(folder).unwrap_or(entry.path()).iter().map(name);
                let names = check(&entry).map(|()| own_name.clone().into_iter().chain(inner).collect());
                (entry.into_path(), names)
            }
            Err(error) => {
                let cause = error
                    .io_error()
                    .map_or("this link leads back to a folder that holds it".into(), ToString::to_string);
                (error.path().unwrap_or(folder).into(), Err(anyhow!(cause)))
            }
        },
    )
}

fn check(entry: &DirEntry) -> anyhow::Result<()> {
    // Reading a pipe could wait for ever.
    anyhow::ensure!(entry.file_type().is_file(), "this is a device, a pipe or a socket");
    // Closing any handle to the library's file would drop this process's locks on it.
    anyhow::ensure!(
        !entry.file_name().as_encoded_bytes().starts_with(FILE_NAME.as_bytes()),
        "this is a library; export its games first"
    );
    Ok(())
}

fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
