//! Questions about file names.

use std::path::{Path, PathBuf};
use std::{fs, io};

use same_file::Handle;

/// Whether writing to `path` would overwrite something.
pub fn is_occupied(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// Whether two paths name one file, which need not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    if one.is_file() && other.is_file() {
        return same_file::is_same_file(one, other).unwrap_or(false);
    }
    resolved(one).is_ok_and(|one| resolved(other).is_ok_and(|other| one == other))
}

/// Whether standard input is redirected from this file.
pub fn is_standard_input(path: &Path) -> bool {
    path.is_file() && Handle::stdin().is_ok_and(|input| Handle::from_path(path).is_ok_and(|file| file == input))
}

/// The first of `name.LABEL.ext`, `name.LABEL-2.ext` and so on that no file has.
pub fn vacant_name(path: &Path, label: &str) -> PathBuf {
    let labels = std::iter::once(label.to_owned()).chain((2..).map(|number| format!("{label}-{number}")));
    let mut names =
        labels.map(|label| path.with_extension(label).with_added_extension(path.extension().unwrap_or_default()));
    names.find(|name| name.symlink_metadata().is_err()).expect("the numbers do not run out")
}

/// The path with its links followed, as far as it exists.
pub(crate) fn resolved(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let in_its_folder = || Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
    Ok(fs::canonicalize(&path).ok().or_else(in_its_folder).unwrap_or(path))
}
