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
        let names_scripts = |path: &Path| is_python(path) || path.is_dir();
        let first = text.split(',').next().unwrap_or(text);
        if Path::new(text).exists() && names_scripts(Path::new(text)) {
            format!("script={}", text.replace(',', r"\,")).parse()
        } else if !first.contains('=') && names_scripts(Path::new(first)) {
            format!("script={text}").parse()
        } else {
            text.parse()
        }
    }

    /// The players that this stands for: itself, or each script of a folder, in the order of their names.
    /// `left_out` gets what else in the folder looks like someone's entry.
    pub fn unfold(self, left_out: impl FnMut(&PathBuf)) -> Result<Vec<Self>, StartError> {
        let script = match &self.kind {
            PlayerKind::Script(script) if script.path.is_dir() => script,
            _ => return Ok(vec![self]),
        };
        let program = script.path.clone();
        let entries = fs::read_dir(&program).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = entries.map_err(|error| StartError::Spawn { program: program.clone(), error })?;
        paths.sort();
        paths.retain(|path| !is_hidden(path));
        paths.iter().filter(|path| !is_script(path) && is_handed_in(path)).for_each(left_out);
        paths.retain(|path| is_script(path));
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
fn is_hidden(path: &Path) -> bool {
    stem(path).starts_with(['_', '.'])
}

fn is_script(path: &Path) -> bool {
    is_python(path) && path.is_file()
}

/// Work in another form: `bot.py.txt`, a notebook, an archive, or a folder of scripts that is no package.
fn is_handed_in(path: &Path) -> bool {
    if let Ok(entries) = fs::read_dir(path) {
        return !path.join("__init__.py").exists() && entries.flatten().any(|entry| is_script(&entry.path()));
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.split('.').skip(1).any(|ending| ["py", "pyw", "ipynb", "zip"].contains(&ending))
}

fn is_python(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"))
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string().replace(char::is_control, " ")
}
