//! Keeping a terminal game, and taking it up again. A saved game is plain PGN.

use anyhow::{Context, ensure};
use riverrook_arena::{Effort, Ending, LiveGame, Player, PlayerSpec, Points, TimeControl, suggested_level};
use riverrook_engine::{EngineGame, Level};
use riverrook_records::{Entry, GameResult, Limit, Record, Tags, with_record};
use riverrook_rules::{Color, Game, Notation};

use super::CasualGame;
use crate::engines::DEFAULT_MOVETIME;

const EVENT: &str = "Riverrook terminal game";
/// The version of what this module adds to PGN.
const VERSION_TAG: (&str, &str) = ("RiverrookSave", "1");
/// PGN's own way to say who is `human` and who a `program`.
const TYPE_TAGS: [&str; 2] = ["WhiteType", "BlackType"];
const OPPONENT_TAG: &str = "Opponent";
const NAME_TAGS: [&[&str]; 2] = [&["White", "Red"], &["Black"]];

/// Who plays.
#[derive(Clone, Debug)]
pub struct Seating {
    /// The computer's side; `None` when two people play.
    pub computer: Option<Color>,
    pub opponent: PlayerSpec,
}

impl Seating {
    /// Which sides people play, by colour.
    pub fn people(&self) -> [bool; 2] {
        Color::ALL.map(|color| self.computer != Some(color))
    }

    /// Each side's time control, where a person has `persons`.
    pub fn controls(&self, persons: Option<TimeControl>) -> [Option<TimeControl>; 2] {
        self.people().map(|is_person| if is_person { persons } else { self.opponent.time_control })
    }

    /// Gives the opponent the clock that it has in `game`, or else some other limit, and starts it.
    pub fn start_computer<G: EngineGame>(&mut self, game: &LiveGame<G>) -> anyhow::Result<Option<Box<dyn Player<G>>>> {
        let Some(color) = self.computer else { return Ok(None) };
        let time_control = game.clock(color).map(|clock| clock.control());
        self.opponent = PlayerSpec { time_control, ..self.opponent.clone() }.or_movetime(DEFAULT_MOVETIME);
        let mut player = self.opponent.start_for(game.history().start())?;
        player.new_game(game.history().start()).with_context(|| format!("cannot start {}", player.name()))?;
        Ok(Some(player))
    }

    /// White's and Black's.
    pub fn names<G: Game>(&self, computer: Option<&dyn Player<G>>) -> [String; 2] {
        self.people().map(|is_person| match computer {
            Some(computer) if !is_person => computer.name().to_owned(),
            _ => "Player".to_owned(),
        })
    }

    /// After a game against a level, the one to play next.
    pub fn next_level(&self, ending: &Ending) -> Option<Level> {
        let points = Points::of(!self.computer?, ending.winner);
        Some(suggested_level(&[(self.opponent.level()?, points)]))
    }

    /// The game as it is saved, with the tags that were `carried` over from its file.
    pub fn record<G: Game>(&self, game: &CasualGame<G>, names: [&str; 2], carried: &Tags) -> Result<Record<G>, Limit> {
        let mut record = game.record(EVENT, names, carried)?;
        for (is_person, tag) in self.people().into_iter().zip(TYPE_TAGS) {
            record.tags.set(tag, if is_person { "human" } else { "program" });
        }
        if self.computer.is_some() {
            record.tags.set(OPPONENT_TAG, self.opponent.to_string());
        }
        record.tags.set(VERSION_TAG.0, VERSION_TAG.1);
        Ok(record)
    }

    /// The tags of a resumed terminal game, which its user may have edited. The players keep their names while they
    /// keep their seats.
    pub fn carried_tags(&self, saved: &Tags) -> Tags {
        let mut tags = if saved.get(VERSION_TAG.0).is_some() { saved.clone() } else { Tags::default() };
        let has_same_seats = computer_side(saved) == Some(self.computer);
        let has_same_opponent = saved.get(OPPONENT_TAG) == Some(&self.opponent.to_string());
        for color in Color::ALL {
            if !has_same_seats || (self.computer == Some(color) && !has_same_opponent) {
                NAME_TAGS[color.index()].iter().for_each(|name| tags.remove(name));
            }
        }
        tags.remove(OPPONENT_TAG);
        tags
    }
}

/// Whether saving over a file with this one entry loses nothing: it is an unfinished terminal game, not annotated since.
pub fn is_replaceable(entry: &Entry) -> bool {
    let Some(record) = &entry.record else { return false };
    record.tags().get(VERSION_TAG.0) == Some(VERSION_TAG.1)
        && record.result() == GameResult::Unfinished
        && entry.warnings.is_empty()
        && !entry.has_other_text
        && entry.guessed_encoding.is_none()
        && with_record!(record, record => is_restored_whole(record))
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

/// The opponent that the tags name, with any clock and effort that the user now asks for. A file may come from anyone,
/// so it never chooses a program to run or a file to open, nor how many threads or how much memory to take.
pub fn opponent(tags: &Tags, control: Option<TimeControl>, effort: Effort) -> anyhow::Result<Option<PlayerSpec>> {
    let (Some(text), Some(_)) = (tags.get(OPPONENT_TAG), tags.get(VERSION_TAG.0)) else { return Ok(None) };
    let spec: PlayerSpec = text.parse().context("the saved game's opponent is not valid: name one with --opponent")?;
    let advice = format!("if you trust it, add --opponent {}", shlex::try_quote(text)?);
    ensure!(spec.is_self_contained(), "the saved game's opponent needs a program or file: {advice}");
    let effort = if effort == Effort::default() { spec.effort } else { effort };
    Ok(Some(PlayerSpec { time_control: control.or(spec.time_control), effort, ..spec }.with_default_resources()))
}
