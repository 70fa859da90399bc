//! Keeping a terminal game, and taking it up again. A saved game is plain PGN.

use std::path::Path;

use anyhow::Context;
use riverrook_arena::{LiveGame, PlayerKind, PlayerSpec};
use riverrook_records::{AnyRecord, Entry, GameResult, ReadOptions, Record, Tags, with_record};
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
const NAME_TAGS: [&[&str]; 2] = [&["White", "Red"], &["Black"]];
const DECIDED_TAGS: [&str; 6] =
    [OPPONENT_TAG, "Result", "Termination", "TimeControl", "WhiteTimeControl", "BlackTimeControl"];

/// Who plays.
#[derive(Clone, Debug)]
pub struct Seating {
    /// The computer's side; `None` when two people play.
    pub computer: Option<Color>,
    pub opponent: PlayerSpec,
}

/// The game with the tags that were `carried` over from its file.
pub fn record<G: Game>(
    game: &LiveGame<G>,
    names: [&str; 2],
    seating: &Seating,
    carried: &Tags,
) -> anyhow::Result<Record<G>> {
    let mut record = game.record(EVENT, names)?;
    carried.iter().for_each(|(name, value)| record.tags.set(name, value));
    for (color, tag) in Color::ALL.into_iter().zip(TYPE_TAGS) {
        record.tags.set(tag, if seating.computer == Some(color) { "program" } else { "human" });
    }
    if seating.computer.is_some() {
        record.tags.set(OPPONENT_TAG, seating.opponent.to_string());
    }
    record.tags.set(VERSION_TAG.0, VERSION_TAG.1);
    Ok(record)
}

/// The tags of a resumed terminal game that its user may have edited: all but those that play decides. The players
/// keep their names while they keep their seats.
pub fn carried_tags(saved: &Tags, seating: &Seating) -> Tags {
    let mut tags = if saved.get(VERSION_TAG.0).is_some() { saved.clone() } else { Tags::default() };
    let has_same_opponent =
        seating.computer.is_none() || saved.get(OPPONENT_TAG) == Some(&seating.opponent.to_string());
    if computer_side(saved) != Some(seating.computer) {
        NAME_TAGS.into_iter().flatten().for_each(|name| tags.remove(name));
    } else if let Some(computer) = seating.computer.filter(|_| !has_same_opponent) {
        NAME_TAGS[computer.index()].iter().for_each(|name| tags.remove(name));
    }
    DECIDED_TAGS.iter().for_each(|name| tags.remove(name));
    tags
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
        let (index, Entry { record, warnings, has_other_text, guessed_encoding, .. }) =
            last.with_context(|| files::cannot_read(path))?;
        warnings.iter().for_each(|warning| warn(&format!("warning: {}: {warning}", path.display())));
        let record = record.with_context(|| format!("cannot read the last game of {}", path.display()))?;
        let is_ours = index == 0 && record.tags().get(VERSION_TAG.0) == Some(VERSION_TAG.1);
        let is_untouched = warnings.is_empty()
            && !has_other_text
            && guessed_encoding.is_none()
            && with_record!(&record, record => is_restored_whole(record));
        let is_replaceable = is_ours && is_untouched && record.result() == GameResult::Unfinished;
        Ok(Self { record, is_replaceable })
    }
}

/// Whether all its moves, lines and notes come back when it is resumed and saved again.
fn is_restored_whole<G: Game>(record: &Record<G>) -> bool {
    let Ok(mut again) = LiveGame::resume(record, [None; 2]).record(EVENT, [""; 2]) else { return false };
    again.tags = record.tags.clone();
    // Clocks are worked out again from rounded times.
    for (node, original) in Vec::from_iter(again.main_line().zip(record.main_line())) {
        let clock = &mut again.notes_mut(node).clock;
        *clock = clock.and(record.notes(original).clock);
    }
    again.to_pgn(Notation::Coordinate) == record.to_pgn(Notation::Coordinate)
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
