//! The state of a fit between epochs, so that a stopped one can go on.

use std::io;
use std::path::Path;

use riverrook_files::Kind;

use super::model::Model;
use crate::Error;

const MAGIC: &[u8; 4] = b"RRCP";
const VERSION: u8 = 1;

/// `recipe` describes the data and the settings. A checkpoint is good only for the same recipe.
fn header(recipe: &str) -> Vec<u8> {
    [MAGIC.as_slice(), &[VERSION], &crc32fast::hash(recipe.as_bytes()).to_le_bytes()].concat()
}

pub(super) fn save(path: &Path, recipe: &str, epochs: u32, models: [&Model; 3]) -> Result<(), Error> {
    let mut bytes = header(recipe);
    bytes.extend(epochs.to_le_bytes());
    bytes.extend(models.into_iter().flat_map(Model::parts).flatten().flat_map(|number| number.to_le_bytes()));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Ok(riverrook_files::write(path, Kind::Checkpoint, &bytes)?)
}

/// Fills `models` from the checkpoint if there is one, and returns the number of epochs that are done.
pub(super) fn restore(path: &Path, recipe: &str, models: [&mut Model; 3]) -> Result<u32, Error> {
    let bytes = match std::fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(0),
        other => other.map_err(Error::io(path))?,
    };
    let fill = || {
        let (checked, checksum) = bytes.split_last_chunk()?;
        let body = checked.strip_prefix(header(recipe).as_slice());
        let mut words = body.filter(|_| *checksum == crc32fast::hash(checked).to_le_bytes())?.as_chunks().0.iter();
        let epochs = u32::from_le_bytes(*words.next()?);
        for number in models.into_iter().flat_map(Model::parts_mut).flatten() {
            *number = f32::from_le_bytes(*words.next()?);
        }
        Some(epochs)
    };
    fill().ok_or_else(|| Error::ForeignCheckpoint(path.into()))
}
