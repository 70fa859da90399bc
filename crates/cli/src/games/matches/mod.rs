//! `riverrook match` and `riverrook tournament`

mod contest;
mod local;
mod openings;
mod progress;
mod terms;

use std::path::PathBuf;

use anyhow::ensure;
pub use contest::Contest;
pub use local::LocalArgs;
use riverrook_app::matches;
use riverrook_arena::{MatchSettings, Pairings, PlayerSpec, StartError};
use terms::TermsArgs;

#[derive(Debug, clap::Args)]
pub struct MatchArgs {
    /// The player whose score is reported
    #[arg(value_name = "PLAYER")]
    first: PlayerSpec,
    /// Its opponent. A player with no limit of any kind gets the time control 2+0.02
    #[arg(value_name = "PLAYER")]
    second: PlayerSpec,
    /// How many games to play, two from each opening [default: 100, or with --sprt up to 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    #[command(flatten)]
    terms: TermsArgs,
}

#[derive(Debug, clap::Args)]
pub struct TournamentArgs {
    /// Two or more. A player with no limit of any kind gets the time control 2+0.02
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<String>,
    /// Play the first against each of the others [default: each against each]
    #[arg(long)]
    gauntlet: bool,
    /// How many games each two players play, two from each opening [default: about 100 games for a player in all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Write the standings to this file, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the standings as one page, which needs no other file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    terms: TermsArgs,
}

impl MatchArgs {
    pub fn contest(&self) -> Contest<'_> {
        Contest {
            is_match: true,
            players: vec![self.first.clone(), self.second.clone()],
            pairings: Pairings::RoundRobin,
            games: self.games.unwrap_or(MatchSettings::with_sprt(self.terms.sprt).games),
            csv: None,
            html: None,
            flags: &self.terms,
        }
    }
}

impl TournamentArgs {
    pub fn contest(&self) -> anyhow::Result<Contest<'_>> {
        let players = matches::line_up(&self.players, |warning| crate::output::say(&format!("warning: {warning}")))?;
        ensure!(players.len() >= 2, StartError::TooFewPlayers);
        ensure!(
            players.len() == 2 || self.terms.sprt.is_none(),
            "--sprt compares two players, not {}: leave it out, or play a match for each two",
            players.len()
        );
        Ok(Contest {
            is_match: false,
            pairings: if self.gauntlet { Pairings::Gauntlet } else { Pairings::RoundRobin },
            games: self.games.unwrap_or(MatchSettings::with_sprt(self.terms.sprt).games_among(players.len())),
            players,
            csv: self.csv.as_deref(),
            html: self.html.as_deref(),
            flags: &self.terms,
        })
    }
}
