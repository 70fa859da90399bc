//! An evaluation as a user names it, before the game is known.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use riverrook_engine::{EngineGame, Network, NetworkError};

use crate::{Evaluation, EvaluationKind, Tables, TablesError};

/// With nothing chosen, the textbook's tables.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EvaluationChoice {
    /// The default is the one that `tables` or `network` is for.
    pub kind: Option<EvaluationKind>,
    pub tables: Option<TablesSource>,
    pub network: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TablesSource {
    File(PathBuf),
    /// What a file would hold, for a request that may name none.
    Text(String),
}

#[derive(Debug, thiserror::Error)]
pub enum ChoiceError {
    #[error("a {file} file is for the evaluation `{needs}`, not for `{kind}`")]
    Unused { file: &'static str, needs: EvaluationKind, kind: EvaluationKind },
    #[error("{}: {error}", path.display())]
    TablesFile { path: PathBuf, error: TablesError },
    #[error(transparent)]
    TablesText(TablesError),
    #[error("{}: {error}", path.display())]
    Network { path: PathBuf, error: NetworkError },
}

impl EvaluationChoice {
    /// The evaluations to compare: the named `kinds`, with `network` in place of the built-in one, and then each file of
    /// `tables`. With no kind named, only the files count, and with no file either, the textbook's tables.
    pub fn several(kinds: &[EvaluationKind], tables: &[PathBuf], network: Option<&Path>) -> Vec<Self> {
        let mut all = Vec::new();
        for &kind in kinds {
            let network = network.filter(|_| kind == EvaluationKind::Network).map(PathBuf::from);
            all.push(Self { kind: Some(kind), tables: None, network });
        }
        if kinds.is_empty() && (network.is_some() || tables.is_empty()) {
            all.push(Self { network: network.map(PathBuf::from), ..Self::default() });
        }
        for path in tables {
            all.push(Self { tables: Some(TablesSource::File(path.clone())), ..Self::default() });
        }
        all
    }

    pub fn kind(&self) -> EvaluationKind {
        self.kind.unwrap_or(if self.network.is_some() { EvaluationKind::Network } else { EvaluationKind::Tables })
    }

    /// The file that loading would open.
    pub fn file(&self) -> Option<&PathBuf> {
        if let Some(TablesSource::File(path)) = &self.tables { Some(path) } else { self.network.as_ref() }
    }

    pub fn load<G: EngineGame>(&self) -> Result<Evaluation<G>, ChoiceError> {
        let kind = self.kind();
        if self.tables.is_some() && kind != EvaluationKind::Tables {
            return Err(ChoiceError::Unused { file: "table", needs: EvaluationKind::Tables, kind });
        } else if self.network.is_some() && kind != EvaluationKind::Network {
            return Err(ChoiceError::Unused { file: "network", needs: EvaluationKind::Network, kind });
        }
        let tables = match (&self.tables, &self.network) {
            (Some(TablesSource::File(path)), _) => {
                Tables::load(path).map_err(|error| ChoiceError::TablesFile { path: path.clone(), error })?
            }
            (Some(TablesSource::Text(text)), _) => text.parse().map_err(ChoiceError::TablesText)?,
            (None, Some(path)) => {
                let network =
                    Network::load(path).map_err(|error| ChoiceError::Network { path: path.clone(), error })?;
                return Ok(Evaluation::from_network(Arc::new(network)));
            }
            (None, None) => return Ok(Evaluation::new(kind)),
        };
        Ok(Evaluation::from_tables(&self.file().map_or(kind.to_string(), |path| path.display().to_string()), tables))
    }
}
