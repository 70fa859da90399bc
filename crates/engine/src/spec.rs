//! An engine's settings, as flags, player descriptions and Python give them.

use std::path::PathBuf;
use std::sync::Arc;

use crate::{Engine, EngineGame, Level, Network, NetworkError, OutOfMemory};

/// `None` keeps the engine's default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EngineSpec {
    pub level: Option<Level>,
    pub network: Option<PathBuf>,
    pub threads: Option<usize>,
    pub hash_mib: Option<usize>,
}

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error("{}: {error}", path.display())]
    Network { path: PathBuf, error: NetworkError },
    #[error(transparent)]
    Hash(#[from] OutOfMemory),
}

impl EngineSpec {
    pub fn start<G: EngineGame>(&self) -> Result<Engine<G>, SetupError> {
        let mut engine = Engine::new();
        if let Some(path) = &self.network {
            let network = Network::load(path).map_err(|error| SetupError::Network { path: path.clone(), error })?;
            engine.set_network(Arc::new(network));
        }
        if let Some(mib) = self.hash_mib {
            engine.set_hash(mib)?;
        }
        engine.set_level(self.level.unwrap_or(Level::TOP));
        engine.set_threads(self.threads.unwrap_or(1));
        Ok(engine)
    }
}
