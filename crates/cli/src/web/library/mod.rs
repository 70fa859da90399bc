//! `riverrook library`

mod collections;
mod edit;
mod explore;
mod import;
mod report;
mod review;
mod search;
mod table;
mod train;

use std::io;
use std::path::PathBuf;

use riverrook_app::engines::Registry;
use riverrook_app::library::{self, GameQuery};
use riverrook_app::records::inputs::is_standard_stream;
use riverrook_app::{App, Limits};
use riverrook_library::{Library, Owner};
use riverrook_records::Format;
use search::{OrderArgs, SearchArgs};

use super::DataArgs;
use crate::output;

const HOME: &Owner = &Owner::home();

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    data: DataArgs,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Add the games of files and folders, in any format, skipping those that are here already
    Import(import::Args),
    /// List games, the latest addition first, or a collection in its order
    #[command(alias = "search")]
    List {
        /// List at most this many
        #[arg(long, value_name = "N")]
        limit: Option<usize>,
        /// Print one JSON document
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        order: OrderArgs,
        #[command(flatten)]
        search: SearchArgs,
    },
    /// Show the moves that were played from a position, with their results
    Explore(explore::Args),
    /// Review and save the games that match, skipping those that are reviewed already
    Review(Box<review::Args>),
    /// Show what --player does well and badly, or save it as a web page
    Report(report::Args),
    /// List the collections, or make, rename, delete or fill one
    Collections(collections::Args),
    /// Change a game's tags or moves, or list and restore its earlier versions
    Edit(edit::Args),
    /// Say what is due in the daily training, add to it, or do it
    Train(train::Args),
    /// Print games as PGN, in the order in which they were added, or a collection in its order
    Export {
        /// Export these games rather than all that match
        #[arg(value_name = "ID", conflicts_with_all = ["SearchArgs", "OrderArgs"])]
        ids: Vec<i64>,
        /// Write to this file
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
        #[command(flatten)]
        order: OrderArgs,
        #[command(flatten)]
        search: SearchArgs,
    },
    /// Delete games; they can be restored for thirty days
    Delete {
        #[arg(value_name = "ID", required = true)]
        ids: Vec<i64>,
    },
    /// Bring deleted games back
    Restore {
        #[arg(value_name = "ID", required = true)]
        ids: Vec<i64>,
    },
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let folder = self.data.folder()?;
        let library = match self.action {
            Action::Import(_) | Action::Train(_) => Library::open(&folder)?,
            _ => library::open_existing(&folder)?,
        };
        let app = &App::new(Limits::default(), library, Registry::default());
        let library = &app.library;
        match self.action {
            Action::Import(args) => args.run(library),
            Action::List { limit, json, order, search } => {
                let limit = limit.map(|limit| limit.try_into().unwrap_or(u32::MAX));
                let listing = GameQuery { limit, ..order.apply(search.query()) }.list(library, HOME)?;
                if json { output::json(&listing) } else { table::print_table(&listing) }
            }
            Action::Explore(args) => args.run(library),
            Action::Review(args) => args.run(library),
            Action::Report(args) => args.run(library),
            Action::Collections(args) => args.run(app),
            Action::Edit(args) => args.run(app),
            Action::Train(args) => args.run(app),
            Action::Export { ids, output, order, search } => {
                ids.iter().try_for_each(|&id| library.revision(HOME, id).map(drop))?;
                let ids = if ids.is_empty() { order.apply(search.query()).ids(library, HOME)? } else { ids };
                match output.filter(|path| !is_standard_stream(path)) {
                    Some(path) => {
                        if Format::of_path(&path).is_some_and(|format| format != Format::Pgn) {
                            output::warn("an export is PGN whatever its name; `riverrook convert` gives other formats");
                        }
                        library::export_to_file(library, HOME, &ids, &path)
                    }
                    None => library::export(library, HOME, &ids, io::stdout()),
                }
            }
            Action::Delete { ids } => Ok(library.delete(HOME, &ids)?),
            Action::Restore { ids } => Ok(library.restore(HOME, &ids)?),
        }
    }
}
