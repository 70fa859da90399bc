//! `riverrook match`

mod openings;
mod progress;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use riverrook_app::matches::{self, Entrant, Openings};
use riverrook_arena::{Adjudication, DrawRule, MatchSettings, PlayerSpec, Sprt, Standing, WinRule};
use riverrook_engine::{EngineGame, all_cores};
use riverrook_files::PgnLog;
use riverrook_rules::{GameKind, Notation, with_game};
use serde::Serialize;

use super::options::ThinkingArgs;
use crate::output::say;
use crate::{args, output};
use openings::OpeningArgs;
pub use progress::Progress;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many games to play at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    #[command(flatten)]
    terms: TermsArgs,
}

/// The flags that hold on one machine and on a cluster alike.
#[derive(Debug, clap::Args)]
pub struct TermsArgs {
    /// The player whose score is reported
    #[arg(value_name = "PLAYER")]
    first: PlayerSpec,
    /// Its opponent. A player with no limit of any kind gets the time control 2+0.02
    #[arg(value_name = "PLAYER")]
    second: PlayerSpec,
    /// How many games to play, two from each opening [default: 100, or with --sprt up to 100000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Stop once the first player is shown to be ELO1 stronger, or only ELO0
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// How far a clock may be overstepped without losing
    #[arg(long, value_name = "MS", default_value_t = 0)]
    time_margin: u32,
    /// Add each finished game to this PGN file
    #[arg(long, value_name = "FILE")]
    pub pgn: Option<PathBuf>,
    /// How moves are written in the PGN
    #[arg(long)]
    pub notation: Option<Notation>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub openings: OpeningArgs,
    #[command(flatten)]
    thinking: ThinkingArgs,
    #[command(flatten)]
    adjudication: AdjudicationArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Adjudication")]
struct AdjudicationArgs {
    /// End decided games early: short for --win 1000,4 --draw 10,8,40
    #[arg(long)]
    adjudicate: bool,
    /// A win once both players have put one side CP ahead for MOVES moves
    #[arg(long, value_name = "CP,MOVES")]
    win: Option<WinRule>,
    /// A draw once both have scored within CP of zero for MOVES quiet moves, from move FROM on
    #[arg(long, value_name = "CP,MOVES,FROM")]
    draw: Option<DrawRule>,
    /// A draw after this many moves
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    max_moves: Option<u32>,
}

impl AdjudicationArgs {
    fn rules(&self) -> Adjudication {
        Adjudication {
            win: self.win.or(self.adjudicate.then(WinRule::default)),
            draw: self.draw.or(self.adjudicate.then(DrawRule::default)),
            max_moves: self.max_moves,
        }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    standing: &'a Standing,
    seed: Option<u64>,
    interrupted: bool,
}

impl Args {
    pub fn run(&self) -> anyhow::Result<()> {
        let openings = &self.terms.openings;
        let (game, book) = openings.read(self.terms.settings().games)?;
        let seed = openings.seed.unwrap_or_else(matches::fresh_seed);
        with_game!(game, G => self.play::<G>(openings.arrange(book, seed)?, seed))
    }

    fn play<G: EngineGame>(&self, openings: Openings<G>, seed: u64) -> anyhow::Result<()> {
        let notation = args::notation::<G>(self.terms.notation)?;
        let settings = MatchSettings { concurrency: self.concurrency.into(), ..self.terms.settings() };
        let started = matches::start(self.terms.players().map(Entrant::from), settings, &openings, seed)?;
        let mut log = self.terms.pgn.as_deref().map(PgnLog::open).transpose()?;
        let is_timed = |player: &PlayerSpec| {
            player.is_unlimited() || player.time_control.is_some() || player.effort.movetime.is_some()
        };
        if self.terms.players().iter().any(is_timed) && settings.concurrency > all_cores() {
            say("warning: there are more games at a time than cores, so the players will not get their full time");
        }

        let signals = crate::interrupt::stop_signals()?;
        let progress = Progress::new(settings, G::KIND, 0);
        let (standing, logged) = started.run(openings.series, &signals, |finished, standing| {
            progress.update(finished.index, &finished.names, &finished.ending, standing);
            if let Some(log) = &mut log {
                log.append(&finished.record()?.to_pgn(notation))?;
            }
            anyhow::Ok(())
        });
        drop(progress);
        // A full disk ends the match, but its score so far still stands.
        logged.and(self.terms.print(&standing, G::KIND, openings.seed))
    }
}

impl TermsArgs {
    pub fn players(&self) -> [PlayerSpec; 2] {
        [&self.first, &self.second].map(|player| self.thinking.complete(player.clone()))
    }

    /// The settings for one game at a time.
    pub fn settings(&self) -> MatchSettings {
        let usual = MatchSettings::with_sprt(self.sprt);
        MatchSettings {
            games: self.games.unwrap_or(usual.games),
            margin: Duration::from_millis(self.time_margin.into()),
            adjudication: self.adjudication.rules(),
            ..usual
        }
    }

    pub fn print(&self, standing: &Standing, game: GameKind, seed: Option<u64>) -> anyhow::Result<()> {
        let interrupted = !self.settings().is_over(standing);
        if interrupted {
            say("Stopped. Games in progress are not counted.");
        }
        if self.json {
            return output::json(&Json { standing, seed, interrupted });
        }
        Ok(write!(output::stdout(), "{}", standing.summary(game, seed))?)
    }
}
