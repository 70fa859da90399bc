//! `riverrook library review`

use std::io::{self, Write};

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressStyle};
use riverrook_app::counted;
use riverrook_app::review::Consultant;
use riverrook_app::review::batch::{BatchReport, review_search};
use riverrook_arena::PlayerSpec;
use riverrook_coach::{DEFAULT_NODES, Effort, Settings};
use riverrook_engine::{THREADS, all_cores};
use riverrook_library::Library;

use super::HOME;
use super::search::SearchArgs;
use crate::{args, interrupt, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Search this many nodes in each position, and five times as many again around a suspect move
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Review this many games at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = args::count(THREADS))]
    threads: Option<usize>,
    /// Have this engine search, as in command=stockfish; one runs for each thread
    #[arg(long, value_name = "PLAYER")]
    engine: Option<PlayerSpec>,
    /// Print the counts as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub fn run(self, library: &Library) -> anyhow::Result<()> {
        let settings = Settings {
            effort: Effort::Nodes(self.nodes),
            threads: self.threads.unwrap_or_else(all_cores),
            signals: interrupt::stop_signals()?,
            ..Settings::default()
        };
        let consultant = self.engine.map(|spec| Consultant::new(spec, settings.effort)).transpose()?;
        let bar =
            ProgressBar::new(0).with_style(ProgressStyle::with_template("{bar:16} {pos}/{len} games, {eta} left")?);
        let show = |report: &BatchReport| {
            let (done, all) = (report.reviewed.into(), (report.reviewed + report.remaining).into());
            if bar.is_hidden() && done > bar.position() {
                output::say(&format!("Reviewed {done} of {all}"));
            }
            bar.set_length(all);
            bar.set_position(done);
        };
        let report = review_search(library, HOME, &self.search.query(), &settings, consultant.as_ref(), show);
        bar.finish_and_clear();
        let report = report?;
        report.warnings.iter().for_each(|warning| output::warn(warning));
        if report.games == 0 {
            output::warn("no game with moves matches the search");
        }
        if self.json {
            output::json(&report)?;
        } else {
            print(&report)?;
        }
        ensure!(!settings.signals.is_stopped(), "interrupted; what was reviewed is kept, and the same command goes on");
        Ok(())
    }
}

fn print(&BatchReport { reviewed, already_reviewed, remaining, .. }: &BatchReport) -> io::Result<()> {
    let parts = [
        Some(format!("Reviewed {}", counted(reviewed.into(), "game"))),
        (already_reviewed > 0).then(|| format!("{already_reviewed} already reviewed")),
        (remaining > 0).then(|| format!("{remaining} left")),
    ];
    writeln!(io::stdout(), "{}.", Vec::from_iter(parts.into_iter().flatten()).join("; "))
}
