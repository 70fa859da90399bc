//! Keeping a terminal game, and taking it up again. A saved game is plain PGN.

use std::path::Path;

use anyhow::{Context, ensure};
use riverrook_arena::{LiveGame, PlayerKind, PlayerSpec};
use riverrook_records::{AnyRecord, Entry, GameResult, NodeId, ReadOptions, Record, Tags, with_record};
use riverrook_rules::notation::write_moves;
use riverrook_rules::{Color, Game, Notation};

use crate::games::files;
use crate::games::view::warn;

const EVENT: &str = "Riverrook terminal game";
/// The version of what this module adds to PGN.
const VERSION_TAG: (&str, &str) = ("RiverrookSave", "1");
/// PGN's own way to say who is `human` and who a `program`.
const TYPE_TAGS: [&str; 2] = ["WhiteType", "BlackType"];
const OPPONENT_TAG: &str = "Opponent";

/// Who plays.
#[derive(Clone, Debug)]
pub struct Seating {
    /// The computer's side; `None` when two people play.
    pub computer: Option<Color>,
    pub opponent: PlayerSpec,
}

pub fn record<G: Game>(game: &LiveGame<G>, names: [&str; 2], seating: &Seating) -> anyhow::Result<Record<G>> {
    let mut record = game.record(EVENT, names)?;
    for (color, tag) in Color::ALL.into_iter().zip(TYPE_TAGS) {
        record.tags.set(tag, if seating.computer == Some(color) { "program" } else { "human" });
    }
    if seating.computer.is_some() {
        record.tags.set(OPPONENT_TAG, seating.opponent.to_string());
    }
    record.tags.set(VERSION_TAG.0, VERSION_TAG.1);
    Ok(record)
}

/// The last game of a file.
#[derive(Debug)]
pub struct Saved {
    pub record: AnyRecord,
    /// Whether saving over the file loses nothing: it holds just an unfinished terminal game, not annotated since.
    pub is_replaceable: bool,
}

impl Saved {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let mut last = None;
        for (index, entry) in files::read_games(path, ReadOptions::default())?.enumerate() {
            last = Some((index, entry?));
        }
        let (index, Entry { record, warnings, .. }) = last.with_context(|| files::cannot_read(path))?;
        warnings.iter().for_each(|warning| warn(&format!("warning: {}: {warning}", path.display())));
        let record = record.with_context(|| format!("cannot read the last game of {}", path.display()))?;
        let is_ours = index == 0 && record.tags().get(VERSION_TAG.0) == Some(VERSION_TAG.1);
        let is_untouched = warnings.is_empty() && with_record!(&record, record => is_bare(record));
        let is_replaceable = is_ours && is_untouched && record.result() == GameResult::Unfinished;
        Ok(Self { record, is_replaceable })
    }
}

fn is_bare<G: Game>(record: &Record<G>) -> bool {
    let mut notes = record.main_line().chain([NodeId::ROOT]).map(|node| record.notes(node));
    record.line_count() == 1 && notes.all(|notes| notes.comment.is_empty() && notes.glyphs.is_empty())
}

/// The computer's side, or `Some(None)` for two people, if the tags say.
pub fn computer_side(tags: &Tags) -> Option<Option<Color>> {
    match TYPE_TAGS.map(|tag| tags.get(tag)) {
        [Some("human"), Some("human")] => Some(None),
        [Some("program"), Some("human")] => Some(Some(Color::White)),
        [Some("human"), Some("program")] => Some(Some(Color::Black)),
        _ => None,
    }
}

/// The opponent that the tags name. A file may come from anyone, so it never chooses a program to run or a file to
/// open.
pub fn opponent(tags: &Tags) -> anyhow::Result<Option<PlayerSpec>> {
    let Some(text) = tags.get(OPPONENT_TAG).filter(|_| tags.get(VERSION_TAG.0).is_some()) else { return Ok(None) };
    let mut spec: PlayerSpec =
        text.parse().context("the saved game's opponent is not valid: name one with --opponent")?;
    match &mut spec.kind {
        PlayerKind::Engine(engine) if engine.network.is_none() => (engine.threads, engine.hash_mib) = (None, None),
        PlayerKind::Algorithm(algorithm) if algorithm.evaluation.file().is_none() => {}
        _ => anyhow::bail!(
            "the saved game's opponent needs a program or file: if you trust it, add --opponent {}",
            quoted(text)
        ),
    }
    Ok(Some(spec))
}

/// Refuses to save over anything but the game's `own` file.
pub fn check_target(path: &Path, own: Option<&Path>) -> anyhow::Result<()> {
    let is_own = own.is_some_and(|own| own.canonicalize().ok() == path.canonicalize().ok());
    ensure!(
        is_own || !files::is_occupied(path),
        "{} exists and will not be overwritten: choose another name",
        path.display()
    );
    Ok(())
}

/// The flags of `play` that lead back to this position, with full clocks.
pub fn arguments<G: Game>(game: &LiveGame<G>, seating: &Seating) -> String {
    let (start, person) = (game.history().start(), !seating.computer.unwrap_or(Color::Black));
    let side = if seating.computer.is_some() { G::KIND.side_name(person) } else { "both" };
    let flags = [
        ("game", Some(G::KIND.to_string())),
        ("side", Some(side.to_lowercase())),
        ("opponent", seating.computer.map(|_| seating.opponent.to_string())),
        ("tc", game.clock(person).map(|clock| clock.control().to_string())),
        ("fen", Some(start.explicit_fen()).filter(|fen| fen != G::START_FEN)),
        ("moves", Some(write_moves(start, game.history().moves(), Notation::Coordinate).join(" "))),
    ];
    let given = flags.into_iter().filter_map(|(flag, value)| Some(format!("--{flag} {}", quoted(&value?))));
    given.collect::<Vec<_>>().join(" ")
}

/// One word of a shell command.
pub fn quoted(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "=,.-_/+".contains(c);
    if text.chars().all(is_plain) { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
