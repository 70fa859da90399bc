//! Finds the public test data, which lives beside the checkout in `../shared/data`.

use std::path::{Path, PathBuf};

/// The path of a file or folder of the test data, or `None`, with a notice, where the data is absent.
///
/// # Panics
/// When the data is absent and `CI` is set: there a skipped test would hide a failure.
pub fn path(relative: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(relative);
    if path.exists() {
        return Some(path);
    }
    assert!(std::env::var_os("CI").is_none(), "CI requires the test data, and {} is missing", path.display());
    eprintln!("skipped: {} is missing", path.display());
    None
}

/// The text of a UTF-8 file of the test data; see [`path`].
pub fn text(relative: &str) -> Option<String> {
    path(relative).map(|path| std::fs::read_to_string(path).expect("the test data is readable UTF-8"))
}
