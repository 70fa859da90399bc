//! A network's file, with errors that name it.

use std::path::Path;

use riverrook_engine::{EngineGame, Network};
use riverrook_files::Kind;

use crate::Error;

pub(crate) fn load<G: EngineGame>(path: &Path) -> Result<Network<G>, Error> {
    Network::load(path).map_err(|cause| Error::BadNetwork { path: path.into(), cause })
}

pub(crate) fn save<G: EngineGame>(path: &Path, network: &Network<G>) -> Result<(), Error> {
    Ok(riverrook_files::write(path, Kind::Network(G::KIND), &network.to_bytes())?)
}
