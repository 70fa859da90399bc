//! The flags that hold for a match and a tournament, on one machine and on a cluster alike.

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use riverrook_arena::{Adjudication, DrawRule, MatchSettings, Sprt, WinRule};
use riverrook_rules::Notation;

use super::openings::OpeningArgs;
use crate::games::options::ThinkingArgs;

#[derive(Debug, clap::Args)]
pub struct TermsArgs {
    /// Stop once the first of two players is shown to be ELO1 stronger, or only ELO0
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    pub sprt: Option<Sprt>,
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
    pub json: bool,
    /// Start afresh [default: go on where the same command was stopped]
    #[arg(long)]
    pub restart: bool,
    #[command(flatten)]
    pub openings: OpeningArgs,
    #[command(flatten)]
    pub thinking: ThinkingArgs,
    #[command(flatten)]
    adjudication: AdjudicationArgs,
}

impl TermsArgs {
    /// The settings for one game at a time.
    pub fn settings(&self, games: u32) -> MatchSettings {
        MatchSettings {
            games,
            concurrency: 1,
            margin: Duration::from_millis(self.time_margin.into()),
            adjudication: self.adjudication.rules(),
            sprt: self.sprt,
        }
    }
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
