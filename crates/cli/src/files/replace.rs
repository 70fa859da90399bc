//! Writes a file so that the old one stays until the new one is complete.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::TempPath;

/// Whether two paths name one file, which need not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    resolved(one).is_ok_and(|one| resolved(other).is_ok_and(|other| one == other))
}

fn resolved(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let in_its_folder = || Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
    Ok(fs::canonicalize(&path).ok().or_else(in_its_folder).unwrap_or(path))
}

/// A file being written. Dropping it without [`commit`](Self::commit) leaves the old one as it was.
#[derive(Debug)]
pub struct Replacement {
    file: File,
    /// `None` for a device or a pipe, such as `/dev/stdout`, which is written to directly.
    draft: Option<TempPath>,
    target: PathBuf,
}

impl Replacement {
    pub fn create(path: &Path) -> anyhow::Result<Self> {
        Self::open(path).with_context(|| format!("cannot write {}", path.display()))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(Self { file: File::create(path)?, draft: None, target: path.into() });
        }
        // A link keeps pointing to the file, and the draft lies on the file's own disk.
        let target = resolved(path)?;
        let folder = target.parent().unwrap_or(Path::new("."));
        let create = |draft: &Path| File::create_new(draft);
        let (file, draft) = tempfile::Builder::new().prefix(".riverrook-").make_in(folder, create)?.into_parts();
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        Ok(Self { file, draft: Some(draft), target })
    }

    pub fn commit(self) -> anyhow::Result<()> {
        let Self { file, draft: Some(draft), target } = self else { return Ok(()) };
        let synced = file.sync_all();
        drop(file);
        let renamed = synced.and_then(|()| Ok(draft.persist(&target)?));
        renamed.with_context(|| format!("cannot write {}", target.display()))
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
