//! `riverrook library report`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::bail;
use riverrook_app::library::GameQuery;
use riverrook_app::records::inputs::is_standard_stream;
use riverrook_app::report::{PlayerReport, players};
use riverrook_coach::Language;
use riverrook_files::Kind;
use riverrook_library::Library;
use riverrook_rules::Notation;

use super::HOME;
use super::search::SearchArgs;
use crate::output;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Save it as one HTML file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write in en, pl, vi, th or zh
    #[arg(long, default_value_t)]
    language: Language,
    /// How moves are written
    #[arg(long)]
    notation: Option<Notation>,
    /// Print one JSON document, beside any --output
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub fn run(self, library: &Library) -> anyhow::Result<()> {
        let search = self.search.query();
        let report = PlayerReport::of_search(library, HOME, &search)?;
        if report.results.games == 0 {
            let names = players(library, HOME, &GameQuery { player: None, side: None, ..search })?.names;
            let names = Vec::from_iter(names.iter().take(5).map(|it| format!("{:?} ({})", it.name, it.games)));
            let advice = if names.is_empty() {
                String::new()
            } else {
                format!("; the commonest names are {}", names.join(", "))
            };
            match &report.player {
                Some(player) => output::warn(&format!("no game has {player:?} on one side{advice}")),
                None => bail!("name a player with --player{advice}"),
            }
        }
        let html = || report.html(self.language, self.notation);
        match &self.output {
            Some(path) if !is_standard_stream(path) => {
                riverrook_files::write(path, Kind::ReportHtml, html().as_bytes())?;
            }
            Some(_) if self.json => bail!("--json and --output - both want standard output"),
            Some(_) => io::stdout().write_all(html().as_bytes())?,
            None if !self.json => io::stdout().write_all(report.text(self.language, self.notation).as_bytes())?,
            None => {}
        }
        if self.json { output::json(&report) } else { Ok(()) }
    }
}
