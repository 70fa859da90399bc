//! A Python file as a player, and a folder of them.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use riverrook_lab::Algorithm;

use super::{PlayerKind, PlayerSpec, SpecError};
use crate::player::StartError;

/// A Python file with a function that chooses a move or scores a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScriptSpec {
    pub path: PathBuf,
    /// Found by its name when `None`.
    pub function: Option<String>,
    /// The search for a function that scores.
    pub algorithm: Option<Algorithm>,
    /// How long it may take to load, and over a move that no clock bounds.
    pub timeout: Option<Duration>,
    /// How many of the lines that it prints are shown.
    pub prints: Option<u64>,
}

impl PlayerSpec {
    /// Reads a player, where a script or a folder may go without `script=`: `bot.py`, or `class,depth=2`.
    pub fn from_argument(text: &str) -> Result<Self, SpecError> {
        let is_script = |path: &Path| is_python(path) || path.is_dir();
        let first = text.split(',').next().unwrap_or(text);
        if Path::new(text).exists() && is_script(Path::new(text)) {
            format!("script={}", text.replace(',', r"\,")).parse()
        } else if !first.contains('=') && is_script(Path::new(first)) {
            format!("script={text}").parse()
        } else {
            text.parse()
        }
    }

    /// The players that this stands for: itself, or each script of a folder, in the order of their names.
    pub fn unfold(self) -> Result<Vec<Self>, StartError> {
        let script = match &self.kind {
            PlayerKind::Script(script) if script.path.is_dir() => script,
            _ => return Ok(vec![self]),
        };
        let program = script.path.clone();
        let entries = fs::read_dir(&program).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = entries.map_err(|error| StartError::Spawn { program: program.clone(), error })?;
        paths.retain(|path| is_player(path));
        paths.sort();
        if paths.is_empty() {
            let problem = "holds no script: a player is a .py file whose name does not begin with _".to_owned();
            return Err(StartError::Unusable { program, problem });
        }
        let player = |path: PathBuf| Self {
            name: self.name.as_ref().map(|group| format!("{group} {}", stem(&path))),
            kind: PlayerKind::Script(ScriptSpec { path, ..script.clone() }),
            ..self.clone()
        };
        Ok(paths.into_iter().map(player).collect())
    }
}

/// Hidden files include the `._bot.py` that macOS leaves in archives.
fn is_player(path: &Path) -> bool {
    is_python(path) && path.is_file() && !stem(path).starts_with(['_', '.'])
}

fn is_python(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"))
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string().replace(char::is_control, " ")
}
