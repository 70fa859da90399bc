//! The files that make a player what it is.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::{env, fs};

use riverrook_arena::{PlayerKind, PlayerSpec};
use riverrook_lab::TablesSource;

/// The file that Riverrook itself reads for a player.
pub fn file_of(player: &mut PlayerSpec) -> Option<&mut PathBuf> {
    match &mut player.kind {
        PlayerKind::Engine(engine) => engine.network.as_mut(),
        PlayerKind::Algorithm(algorithm) => match &mut algorithm.evaluation.tables {
            Some(TablesSource::File(path)) => Some(path),
            _ => algorithm.evaluation.network.as_mut(),
        },
        PlayerKind::Script(script) => Some(&mut script.path),
        PlayerKind::Command(_) => None,
    }
}

/// An outside engine's program, the file that an interpreter is to run, and its networks. Other files that its
/// arguments and options name may be logs, which change.
pub(super) fn program_files(player: &PlayerSpec) -> Vec<(&str, PathBuf)> {
    let PlayerKind::Command(command) = &player.kind else { return Vec::new() };
    let mut folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    folders.push("/usr/games".into());
    if command.program.components().count() > 1 {
        folders = vec![PathBuf::new()];
    }
    let program = folders.iter().map(|folder| folder.join(&command.program)).find(|path| path.is_file());
    let networks = command.options.iter().filter(|(name, _)| name.to_lowercase().starts_with("evalfile"));
    let mut files = Vec::from_iter(program.map(|path| ("program", path)));
    files.extend(command.args.first().map(|path| ("first argument", path.into())));
    files.extend(networks.map(|(name, path)| (name.as_str(), path.into())));
    files.retain(|(_, path)| path.is_file());
    files
}

/// The Python files beside a script that its imports name, or theirs in turn.
pub fn modules_of(player: &PlayerSpec) -> Vec<PathBuf> {
    let PlayerKind::Script(script) = &player.kind else { return Vec::new() };
    let (mut unread, mut found) = (vec![script.path.clone()], BTreeSet::from([script.path.clone()]));
    while let Some(path) = unread.pop() {
        let source = String::from_utf8_lossy(&fs::read(&path).unwrap_or_default()).into_owned();
        let modules = imported_names(&source).map(|name| path.with_file_name(format!("{name}.py")));
        unread.extend(modules.filter(|module| module.is_file() && found.insert(module.clone())));
    }
    found.remove(&script.path);
    found.into_iter().collect()
}

/// The words of the lines that import something, among which are the modules' names.
fn imported_names(source: &str) -> impl Iterator<Item = &str> {
    let code = source.lines().filter_map(|line| line.split('#').next());
    let imports = code.filter(|line| line.split_whitespace().any(|word| word == "import"));
    imports.flat_map(|line| line.split(|it: char| !it.is_alphanumeric() && it != '_')).filter(|word| !word.is_empty())
}
