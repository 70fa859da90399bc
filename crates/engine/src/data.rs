//! The engine's large files: a network for each game, and a table for each small ending.
//!
//! A native program has them built in. WebAssembly has only their names, which are their paths in this crate, and asks
//! its host for each when it is first needed.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use riverrook_rules::{GameKind, with_game};

use crate::{EngineGame, Network};

/// Gives the bytes of the file with this name, or the reason why not.
pub type Source = fn(&str) -> Result<Vec<u8>, String>;

static SOURCE: OnceLock<Source> = OnceLock::new();
static MISSING: Mutex<Vec<DataError>> = Mutex::new(Vec::new());

macro_rules! files {
    ($($name:literal => $path:literal,)*) => {
        const NAMES: &[&str] = &[$($name),*];
        #[cfg(not(target_family = "wasm"))]
        static BUILT_IN: &[(&str, &[u8])] = &[$(($name, include_bytes!($path))),*];
        #[cfg(target_family = "wasm")]
        static BUILT_IN: &[(&str, &[u8])] = &[];
    };
}
include!(concat!(env!("OUT_DIR"), "/files.rs"));

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot load {name}: {reason}")]
pub struct DataError {
    pub name: String,
    pub reason: String,
}

/// Takes every file from `source` from now on. Only the first call counts.
pub fn set_source(source: Source) {
    SOURCE.get_or_init(|| source);
}

pub fn network_name(game: GameKind) -> String {
    format!("networks/{game}.nnue")
}

/// Loads a game's network. Where a source can fail, this must succeed before anything searches or evaluates.
pub fn require_network(game: GameKind) -> Result<(), DataError> {
    with_game!(game, G => G::load_network().map(drop))
}

/// The tables that searches have gone without since the last call. Each is then asked for again when it is next needed.
pub fn take_missing() -> Vec<DataError> {
    std::mem::take(&mut missing())
}

/// Fails if [`take_missing`] would give anything, for work that is wrong without its tables.
pub fn none_missing() -> Result<(), DataError> {
    missing().first().cloned().map_or(Ok(()), Err)
}

fn missing() -> MutexGuard<'static, Vec<DataError>> {
    MISSING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    NAMES.iter().copied()
}

pub(crate) fn network<G: EngineGame>(loaded: &OnceLock<Arc<Network<G>>>) -> Result<Arc<Network<G>>, DataError> {
    if let Some(network) = loaded.get() {
        return Ok(network.clone());
    }
    let network = load(&network_name(G::KIND), Network::from_bytes)?;
    Ok(loaded.get_or_init(|| Arc::new(network)).clone())
}

/// Loads a file that a search can do without. A failure is noted, and not tried again at every node.
pub(crate) fn load_or_note<T, E: Display>(name: &str, parse: impl FnOnce(&[u8]) -> Result<T, E>) -> Option<T> {
    if missing().iter().any(|error| error.name == name) {
        return None;
    }
    load(name, parse).map_err(|error| missing().push(error)).ok()
}

fn load<T, E: Display>(name: &str, parse: impl FnOnce(&[u8]) -> Result<T, E>) -> Result<T, DataError> {
    let parsed = read(name).and_then(|file| parse(&file).map_err(|error| error.to_string()));
    parsed.map_err(|reason| DataError { name: name.into(), reason })
}

fn read(name: &str) -> Result<Cow<'static, [u8]>, String> {
    match (SOURCE.get(), BUILT_IN.iter().find(|file| file.0 == name)) {
        (Some(source), _) => source(name).map(Cow::Owned),
        (None, Some(&(_, file))) => Ok(file.into()),
        (None, None) => Err("it is not built in, and no source was set".into()),
    }
}
