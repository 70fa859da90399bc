//! Writing files that a kill cannot leave half written.

use std::io::{self, Write};
use std::path::Path;

use crate::Error;

/// Added to a file's name while it is being written.
pub(crate) const UNFINISHED: &str = "unfinished";

/// Writes a file so that a kill leaves either the old one or the new one.
pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || -> io::Result<()> {
        let unfinished = path.with_added_extension(UNFINISHED);
        let mut file = std::fs::File::create(&unfinished)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        std::fs::rename(unfinished, path)
    };
    write().map_err(Error::io(path))
}
