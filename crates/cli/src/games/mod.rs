//! Commands that play games.

pub mod matches;
pub mod options;
mod play;
mod selfplay;
mod view;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Play against the computer, in the browser or the terminal (also -p, --play)
    Play(Box<play::Args>),
    /// Watch the computer play itself, move by move
    Selfplay(Box<selfplay::Args>),
    /// Play a match between two engines, and measure the difference in Elo
    #[command(after_help = options::PLAYER_HELP)]
    Match(Box<matches::LocalArgs<matches::MatchArgs>>),
    /// Play a round robin or a gauntlet, and rate all its players
    #[command(after_help = options::PLAYER_HELP)]
    Tournament(Box<matches::LocalArgs<matches::TournamentArgs>>),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Play(args) => args.run(),
            Self::Selfplay(args) => args.run(),
            Self::Match(args) => args.run(&args.plain.contest()),
            Self::Tournament(args) => args.run(&args.plain.contest()?),
        }
    }
}
