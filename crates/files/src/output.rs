//! A file that is written beside the old one, and takes its place in one step.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::TempPath;

use crate::paths::resolved;
use crate::{Error, Kind, is_occupied, vacant_name};

/// Writes a whole file by the rules of [`Output`].
pub fn write(path: &Path, kind: Kind, bytes: &[u8]) -> Result<(), Error> {
    let mut output = Output::create(path, kind)?;
    output.write_all(bytes).map_err(Error::io(path))?;
    output.commit()
}

/// A file being written. Dropping it leaves the old one as it was.
#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    file: File,
    /// `None` for a device or a pipe, such as `/dev/stdout`, which is written to directly.
    draft: Option<TempPath>,
    /// The old file when the work began.
    stamp: Option<Stamp>,
}

/// A file's length and the time of its last change.
type Stamp = (u64, SystemTime);

fn stamp(path: &Path) -> Option<Stamp> {
    let file = fs::metadata(path).ok().filter(|file| file.len() > 0)?;
    Some((file.len(), file.modified().ok()?))
}

impl Output {
    /// Fails at once, before the work is done, if the result could not be kept.
    pub fn create(path: &Path, kind: Kind) -> Result<Self, Error> {
        kind.require_of(path)?;
        Self::open(path).map_err(Error::io(path))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(Self { path: path.into(), file: File::create(path)?, draft: None, stamp: None });
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        // The draft lies on the disk of the file that a link points to.
        let target = resolved(path)?;
        let folder = target.parent().unwrap_or(Path::new("."));
        let create = |draft: &Path| File::create_new(draft);
        let (file, draft) = tempfile::Builder::new().prefix(".riverrook-").make_in(folder, create)?.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { path: path.into(), file, draft: Some(draft), stamp: stamp(path) })
    }

    /// Puts a complete result in its place.
    pub fn commit(self) -> Result<(), Error> {
        let path = self.path.clone();
        if self.draft.is_none() || !is_occupied(&path) {
            return self.move_to(&path);
        }
        if self.file.metadata().map_err(Error::io(&path))?.len() == 0 {
            return Err(Error::Empty(path));
        }
        if stamp(&path) != self.stamp {
            let kept = self.keep_as("new")?;
            return Err(Error::Changed { path, kept });
        }
        self.move_to(&path)
    }

    /// Commits a complete result. One that was cut short is kept where it replaces nothing, and that name is returned.
    pub fn finish(self, is_complete: bool) -> Result<Option<PathBuf>, Error> {
        if is_complete {
            self.commit()?;
            return Ok(None);
        }
        Ok(Some(self.keep_as("partial")?))
    }

    fn keep_as(self, label: &str) -> Result<PathBuf, Error> {
        let is_taken = self.draft.is_some() && is_occupied(&self.path);
        let path = if is_taken {
            let target = resolved(&self.path).map_err(Error::io(&self.path))?;
            vacant_name(if self.path.is_symlink() { &target } else { &self.path }, label)
        } else {
            self.path.clone()
        };
        self.move_to(&path)?;
        Ok(path)
    }

    fn move_to(self, path: &Path) -> Result<(), Error> {
        let Self { file, draft: Some(draft), .. } = self else { return Ok(()) };
        let io = Error::io(path);
        file.sync_all().map_err(&io)?;
        // Windows renames no file that is open.
        drop(file);
        draft.persist(resolved(path).map_err(&io)?).map_err(|failure| io(failure.error))
    }
}

/// An [`Output`] that is checked now and written much later. A kill in between leaves no draft behind.
#[derive(Debug)]
pub struct Reservation {
    path: PathBuf,
    stamp: Option<Stamp>,
    /// A pipe stays open, since its reader would take its closing for the end.
    direct: Option<Output>,
}

impl Reservation {
    pub fn new(path: &Path, kind: Kind) -> Result<Self, Error> {
        let output = Output::create(path, kind)?;
        Ok(Self { path: path.into(), stamp: output.stamp, direct: output.draft.is_none().then_some(output) })
    }

    pub fn open(self) -> Result<Output, Error> {
        let output = self.direct.map_or_else(|| Output::open(&self.path), Ok).map_err(Error::io(&self.path))?;
        Ok(Output { stamp: self.stamp, ..output })
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
