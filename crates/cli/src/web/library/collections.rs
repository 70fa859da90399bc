//! `riverrook library collections`

use std::io::{self, Write};

use riverrook_app::App;
use riverrook_app::counted;
use riverrook_app::library::collections::{self, CollectionPlace, MoveRequest};

use super::HOME;
use crate::output;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    /// Print the list as one JSON document
    #[arg(long)]
    json: bool,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Make an empty collection, such as Class or Class/Homework
    Create { path: String },
    /// Give a collection another name, or another place
    Rename { collection: String, new_path: String },
    /// Delete a collection, with its games that are in no other and were not played here
    Delete { collection: String },
    /// Undo a deletion, for thirty days
    Restore { id: i64 },
    /// Put games at the end of a collection, and take them out of all others
    Move {
        collection: String,
        #[arg(value_name = "ID", required = true)]
        games: Vec<i64>,
        /// Leave them in their present collections too
        #[arg(long)]
        stay: bool,
    },
}

impl Args {
    pub fn run(self, app: &App) -> anyhow::Result<()> {
        let library = &app.library;
        let id_of = |name: &str| collections::named(library, HOME, name).map(|collection| collection.id);
        match self.action {
            None if self.json => output::json(&collections::list(library, HOME)?)?,
            None => {
                for collection in library.collections(HOME)? {
                    writeln!(io::stdout(), "{:8}  {}", collection.games, collection.path)?;
                }
            }
            Some(Action::Create { path }) => {
                CollectionPlace::of_path(library, HOME, &path)?.create(library, HOME)?;
            }
            Some(Action::Rename { collection, new_path }) => {
                CollectionPlace::of_path(library, HOME, &new_path)?.apply(library, HOME, id_of(&collection)?)?;
            }
            Some(Action::Delete { collection }) => {
                let id = id_of(&collection)?;
                let games = counted(collections::delete(app, HOME, id)? as u64, "game");
                writeln!(io::stdout(), "Deleted it, with {games}. To undo that: library collections restore {id}")?;
            }
            Some(Action::Restore { id }) => drop(collections::restore(app, HOME, id)?),
            Some(Action::Move { collection, games, stay }) => {
                MoveRequest { games, to: Some(id_of(&collection)?), stay }.apply(library, HOME)?;
            }
        }
        Ok(())
    }
}
