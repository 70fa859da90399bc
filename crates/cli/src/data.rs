//! The user's data folder.

use std::path::PathBuf;

/// Where the library and unfinished matches are kept, if no folder is named.
pub fn usual_folder() -> Option<PathBuf> {
    let named = std::env::var_os("RIVERROOK_DATA").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    named.or_else(|| Some(directories::BaseDirs::new()?.data_local_dir().join("riverrook")))
}
