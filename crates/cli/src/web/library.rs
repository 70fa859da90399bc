//! `riverrook library`

use std::io::{self, Write};
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use riverrook_app::library::{self, GameQuery, ImportEvent, import_files};
use riverrook_app::records::inputs::is_standard_stream;
use riverrook_library::{Filter, GameList, GameSummary, Imported, Library, Owner};
use riverrook_records::GameResult;
use riverrook_rules::GameKind;

use super::DataArgs;
use crate::files::reading::ReadArgs;
use crate::output::warn;
use crate::{interrupt, output};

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
    /// Add the games of files in any format, skipping those that are here already
    Import(ImportArgs),
    /// List games, the latest addition first
    #[command(alias = "search")]
    List {
        /// List at most this many
        #[arg(long, value_name = "N")]
        limit: Option<usize>,
        /// Print one JSON document
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        search: SearchArgs,
    },
    /// Print games as PGN, in the order in which they were added
    Export {
        /// Export these games rather than all that match
        #[arg(value_name = "ID", conflicts_with = "SearchArgs")]
        ids: Vec<i64>,
        /// Write to this file
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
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

#[derive(Debug, clap::Args)]
struct ImportArgs {
    /// Files of games, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print the counts as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Search")]
struct SearchArgs {
    /// chess or xiangqi
    #[arg(long)]
    game: Option<GameKind>,
    /// Words in the players' names, whatever their order, case and accents
    #[arg(long, value_name = "WORDS")]
    player: Option<String>,
    /// 1-0, 0-1, 1/2-1/2 or *
    #[arg(long)]
    result: Option<GameResult>,
    /// Words in the opening's name or code
    #[arg(long, value_name = "WORDS")]
    opening: Option<String>,
    /// The earliest date: 2024, 2024-05 or 2024-05-17
    #[arg(long, value_name = "DATE")]
    from: Option<String>,
    /// The latest date
    #[arg(long, value_name = "DATE")]
    to: Option<String>,
    /// A position on the main line
    #[arg(long)]
    fen: Option<String>,
}

impl SearchArgs {
    fn filter(self) -> anyhow::Result<Filter> {
        let Self { game, player, result, opening, from, to, fen } = self;
        Ok(GameQuery { game, player, result, opening, from, to, fen, before: None, limit: None }.filter()?)
    }
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let folder = self.data.folder()?;
        let library = match self.action {
            Action::Import(_) => Library::open(&folder)?,
            _ => library::open_existing(&folder)?,
        };
        match self.action {
            Action::Import(args) => args.run(&library),
            Action::List { limit, json, search } => {
                let listing = library.search(HOME, &search.filter()?, None, limit.unwrap_or(usize::MAX))?;
                if json { output::json(&listing) } else { print_table(&listing) }
            }
            Action::Export { ids, output, search } => {
                ids.iter().try_for_each(|&id| library.revision(HOME, id).map(drop))?;
                let ids = if ids.is_empty() { library.find(HOME, &search.filter()?)? } else { ids };
                match output.filter(|path| !is_standard_stream(path)) {
                    Some(path) => library::export_to_file(&library, HOME, &ids, &path),
                    None => library::export(&library, HOME, &ids, io::stdout()),
                }
            }
            Action::Delete { ids } => Ok(library.delete(HOME, &ids)?),
            Action::Restore { ids } => Ok(library.restore(HOME, &ids)?),
        }
    }
}

impl ImportArgs {
    fn run(&self, library: &Library) -> anyhow::Result<()> {
        let (files, signals) = (self.reading.inputs(&self.files), interrupt::stop_signals()?);
        let bar = ProgressBar::no_length().with_style(ProgressStyle::with_template("{human_pos} games read")?);
        let mut imported = Imported::default();
        let outcome = import_files(library, HOME, &files, &mut imported, &signals, |event| match event {
            ImportEvent::GameRead => bar.inc(1),
            ImportEvent::Warning(warning) => bar.suspend(|| warn(&warning)),
            ImportEvent::UnreadableFile(error) => bar.suspend(|| output::say(&format!("error: {error:#}"))),
        });
        bar.finish_and_clear();
        if self.json {
            output::json(&imported)?;
        } else {
            let Imported { added, duplicates, .. } = imported;
            let skipped = if duplicates > 0 { format!("; {duplicates} already in the library") } else { String::new() };
            writeln!(io::stdout(), "Imported {added} game{}{skipped}.", if added == 1 { "" } else { "s" })?;
        }
        outcome
    }
}

/// Names come last, since their width on a terminal is anyone's guess.
fn print_table(GameList { games, total, .. }: &GameList) -> anyhow::Result<()> {
    let mut out = io::BufWriter::new(io::stdout());
    let width = games.first().map_or(0, |game| game.id.to_string().len()).max(2);
    if !games.is_empty() {
        writeln!(out, "{:>width$}  Game     Date        Result   Moves  Players and opening", "Id")?;
    }
    for GameSummary { id, game, white, black, result, date, opening, plies, unread, .. } in games {
        let [white, black] = [white, black].map(|name| if name.is_empty() { "?" } else { name });
        let opening = opening.as_ref().map(|opening| format!("  ({})", opening.name)).unwrap_or_default();
        let names = format!("{white} - {black}{opening}").replace(char::is_control, "\u{FFFD}");
        let (game, date, result, moves) =
            (game.name(), date.as_deref().unwrap_or("?"), result.as_str(), plies.div_ceil(2));
        writeln!(out, "{id:>width$}  {game:7}  {date:10}  {result:7}  {moves:5}  {names}")?;
        if let Some(unread) = unread.first() {
            let what = if unread.variation { "a variation is cut" } else { "cut" };
            writeln!(out, "{:width$}  {what} short at move {} {unread}", "", unread.number)?;
        }
    }
    out.flush()?;
    if games.is_empty() || games.len() as u64 != *total {
        output::say(&format!("{} of {total} games", games.len()));
    }
    Ok(())
}
