//! `riverrook library train`

mod drill;

use std::io::{self, Write};

use riverrook_app::App;
use riverrook_app::counted;
use riverrook_app::library::collections;
use riverrook_app::training::{
    self, DeckProgress, ENDINGS, Enrolment, ExerciseKind, Training, TrainingQuery, TrainingSettings,
};
use riverrook_rules::Color;

use super::HOME;
use crate::output;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    /// Take this for today's date
    #[arg(long, global = true, value_name = "YYYY-MM-DD")]
    today: Option<String>,
    /// Print the queue and the progress as one JSON document
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Do today's exercises in the terminal
    Drill(drill::Args),
    /// Train the set-up positions of a collection or a game
    Problems(Games),
    /// Make a collection or a game your repertoire for one side
    Repertoire {
        #[command(flatten)]
        games: Games,
        /// Your side
        #[arg(long, value_parser = ["white", "red", "black"])]
        side: String,
    },
    /// Train basic endings; without a name, list them
    Endings { names: Vec<String> },
    /// Take a deck out of the training; its games and its progress are kept
    Remove { deck: i64 },
    /// Set how many exercises a day are new
    Limit { new_per_day: u32 },
}

#[derive(Debug, clap::Args)]
#[group(required = true, multiple = false)]
struct Games {
    /// A collection's name or path
    collection: Option<String>,
    /// One game instead
    #[arg(long)]
    id: Option<i64>,
}

impl Games {
    fn enrol(self, app: &App, side: Option<Color>) -> anyhow::Result<()> {
        let collection = self.collection.map(|name| collections::named(&app.library, HOME, &name)).transpose()?;
        let enrolment = Enrolment { collection_id: collection.map(|it| it.id), game_id: self.id, side, ending: None };
        Ok(training::enrol(&app.library, HOME, &enrolment).map(drop)?)
    }
}

impl Args {
    pub fn run(self, app: &App) -> anyhow::Result<()> {
        let (library, query) = (&app.library, TrainingQuery { today: self.today, ..TrainingQuery::default() });
        match self.action {
            None => {}
            Some(Action::Drill(args)) => args.run(app, &query)?,
            Some(Action::Problems(games)) => games.enrol(app, None)?,
            Some(Action::Repertoire { games, side }) => {
                games.enrol(app, Some(if side == "black" { Color::Black } else { Color::White }))?;
            }
            Some(Action::Endings { names }) if names.is_empty() && !self.json => {
                let line = |it: training::Ending| format!("{:22}{:9}{}\n", it.name, it.game, it.title);
                return Ok(write!(io::stdout(), "{}", ENDINGS.map(line).concat())?);
            }
            Some(Action::Endings { names }) => {
                for name in names {
                    training::enrol(library, HOME, &Enrolment { ending: Some(name), ..Enrolment::default() })?;
                }
            }
            Some(Action::Remove { deck }) => library.remove_deck(HOME, deck)?,
            Some(Action::Limit { new_per_day }) => TrainingSettings { new_per_day }.apply(library, HOME)?,
        }
        let training = training::whole_overview(library, HOME, &query)?;
        if self.json { output::json(&training) } else { Ok(print(&training)?) }
    }
}

/// Names come last, since their width on a terminal is anyone's guess.
fn print(Training { decks, due, new, done, streak, .. }: &Training) -> io::Result<()> {
    let mut out = io::stdout();
    if decks.is_empty() {
        return writeln!(out, "There is nothing to train yet. `library train --help` says how to add something.");
    }
    writeln!(out, "Deck  Kind          Due   Seen  Known   Total  Name")?;
    for DeckProgress { id, kind, game, name, source, total, seen, known, due } in decks {
        let id = id.map(|id| id.to_string()).unwrap_or_default();
        let note = match source.side {
            Some(side) => format!(" ({})", game.unwrap_or_default().side_name(side)),
            None if *total == 0 && *kind == ExerciseKind::Problem => " (it has no set-up position)".into(),
            None => String::new(),
        };
        writeln!(out, "{id:>4}  {kind:10}  {due:5}  {seen:5}  {known:5}  {total:6}  {}{note}", printable(name))?;
    }
    let streak = counted(*streak as u64, "day");
    writeln!(out, "Due today: {due}, of which {new} new. Solved today: {done}. Streak: {streak}.")
}

/// A user's text, with nothing in it that a terminal would obey.
fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', "\u{FFFD}")
}
