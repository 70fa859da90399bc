//! Finds the files of a folder, at any depth.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use riverrook_library::FILE_NAME;
use walkdir::{DirEntry, WalkDir};

/// Each file's path, with the names that lead to it from the folder's own, or else why it cannot be read. They come in
/// the order of their names, with 2 before 10.
pub(super) fn files(folder: &Path) -> impl Iterator<Item = (PathBuf, anyhow::Result<Vec<String>>)> {
    let by_name = |one: &DirEntry, other: &DirEntry| {
        natord::compare_ignore_case(&name(one.file_name()), &name(other.file_name())).then(one.path().cmp(other.path()))
    };
    // Links may lead to one folder by many ways.
    let mut seen = HashSet::new();
    let is_new = move |entry: &DirEntry| !entry.file_type().is_dir() || seen.insert(real_path(entry.path()));
    let own_name = folder.file_name().map(name).or_else(|| real_path(folder).file_name().map(name));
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
    anyhow::ensure!(!name(entry.file_name()).starts_with(FILE_NAME), "this is a library; export its games first");
    Ok(())
}

fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

pub(super) fn name(name: &OsStr) -> String {
    name.to_string_lossy().replace(char::is_control, "\u{FFFD}")
}
