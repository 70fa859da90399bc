//! The files of games that a user has named. `-` is standard input.

use std::fs::File;
use std::io::{self, Read};
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::Context;
use riverrook_files::{is_same_file, is_standard_input};
use riverrook_records::{AnyRecord, Entry, ReadOptions, Reader};

use super::names::NameEncoding;

#[derive(Clone, Debug)]
pub struct Inputs {
    pub paths: Vec<PathBuf>,
    pub options: ReadOptions,
}

impl Inputs {
    /// Finds a mistyped name now, and not after the work on the files before it.
    pub fn check(&self) -> anyhow::Result<()> {
        // A pipe can be opened only once.
        for path in self.paths.iter().filter(|path| !path.exists() || path.is_file()) {
            open(path, &self.options)?;
        }
        Ok(())
    }

    /// The games of all files. Their faults go to `warn` as they are met.
    pub fn games(&self, warn: impl Fn(&str) + Send) -> impl Iterator<Item = anyhow::Result<AnyRecord>> + Send {
        let entries = self.paths.iter().flat_map(|path| -> Box<dyn Iterator<Item = _> + Send> {
            match open(path, &self.options) {
                Ok(reader) => Box::new(reader.map(move |entry| Ok((path, entry.with_context(|| name(path))?)))),
                Err(error) => Box::new(iter::once(Err(error))),
            }
        });
        entries.filter_map(move |entry| match entry {
            Ok((path, entry)) => {
                entry.warnings.iter().for_each(|warning| warn(&format!("{}: {warning}", name(path))));
                entry.record.map(Ok)
            }
            Err(error) => Some(Err(error)),
        })
    }
}

pub fn open(path: &Path, options: &ReadOptions) -> anyhow::Result<Reader<Box<dyn Read + Send>>> {
    let input: Box<dyn Read + Send> = if is_standard_stream(path) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(|| cannot_read(path))?)
    };
    Ok(Reader::new(input, options.clone()))
}

/// The entries of a file, with errors that name it.
pub fn entries(path: &Path, options: &ReadOptions) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Entry>>> {
    Ok(open(path, options)?.map(|entry| entry.with_context(|| cannot_read(path))))
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", name(path))
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether writing to `output` would replace the input.
pub fn is_replaced_by(input: &Path, output: &Path) -> bool {
    if is_standard_stream(input) { is_standard_input(output) } else { is_same_file(input, output) }
}

/// What messages call an input.
pub fn name(path: &Path) -> String {
    if is_standard_stream(path) {
        return "standard input".into();
    }
    let encoding = NameEncoding::guess(path);
    match path.to_str() {
        Some(_) => encoding.read(path.as_os_str()),
        None => PathBuf::from_iter(path.iter().map(|name| encoding.read(name))).display().to_string(),
    }
}
