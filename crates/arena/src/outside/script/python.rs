//! Starting the Python that hosts a script.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use riverrook_rules::{Game, GameKind};

use crate::outside::connection::Connection;
use crate::player::StartError;
use crate::spec::{CommandSpec, Protocol, ScriptSpec};

/// The pip package's command sets this variable to its interpreter.
pub const PYTHON_VARIABLE: &str = "RIVERROOK_PYTHON";
/// It leaves the working folder off the path, where a player called random.py would stand in for Python's module.
const GUARD: &str =
    "import sys; sys.path[:] = filter(None, sys.path); from riverrook._script.guard import main; main()";
/// How long Python itself may take to start.
const PATIENCE: Duration = Duration::from_secs(30);

static EMBEDDING_PYTHON: OnceLock<PathBuf> = OnceLock::new();

/// Names the interpreter that has loaded this library, which runs scripts unless [`PYTHON_VARIABLE`] names another.
pub fn set_embedding_python(python: PathBuf) {
    EMBEDDING_PYTHON.get_or_init(|| python);
}

/// A host that has not yet run the script.
pub(super) fn start<G: Game>(script: &ScriptSpec) -> Result<Connection, StartError> {
    let named = std::env::var_os(PYTHON_VARIABLE).filter(|name| !name.is_empty()).map(PathBuf::from);
    let python = named.or_else(|| EMBEDDING_PYTHON.get().cloned()).unwrap_or_else(|| "python3".into());
    let (path, function) = (script.path.to_string_lossy(), script.function.as_deref().unwrap_or_default());
    let algorithm = script.algorithm.map_or("", |algorithm| algorithm.name());
    let command = CommandSpec {
        program: python.clone(),
        args: ["-c", GUARD, G::KIND.name(), &path, function, algorithm].map(String::from).into(),
        protocol: Some(Protocol::Uci),
        first_rank: Some(u8::from(G::KIND == GameKind::Chess)),
        timeout: Some(PATIENCE),
        ..CommandSpec::default()
    };
    Connection::open::<G>(&command).map_err(|error| StartError::NoPython(error.to_string()))
}
