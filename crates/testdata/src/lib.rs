//! Finds the public test data, which lives beside the checkout in `../shared/data`.
//!
//! A test that reads it is marked `#[ignore = "reads ../shared/data"]`, so that it shows as skipped and never passes
//! without having run. `scripts/test` runs those tests too, where the data is present, and always in CI.

use std::path::{Path, PathBuf};

/// The path of a file or folder of the test data.
///
/// # Panics
/// When it is absent.
pub fn path(relative: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(relative);
    assert!(path.exists(), "this test needs {}, which is missing", path.display());
    path
}

/// The text of a UTF-8 file of the test data; see [`path`].
pub fn text(relative: &str) -> String {
    std::fs::read_to_string(path(relative)).expect("the test data is readable UTF-8")
}
