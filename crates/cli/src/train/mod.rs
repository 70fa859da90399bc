//! The `train` commands.

mod calibrate;
mod cycle;
mod device;
mod fit;
pub mod generate;

use indicatif::{ProgressBar, ProgressStyle};
use riverrook_rules::with_game;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Add self-play games to a data file
    ///
    /// Stop it at any time, even with a kill, and run it again to go on.
    Generate(generate::Args),
    /// Fit a network to self-play data
    ///
    /// The network and a checkpoint are written after every epoch. Run the same command again to go on from there.
    Fit(fit::Args),
    /// Measure a network's chances to win from games that it played, and store them in it
    ///
    /// This sets its centipawns and its win-draw-loss figures. It does not change how it plays.
    Calibrate(calibrate::Args),
    /// Generate, fit and test in turn, keeping each network that beats the one before
    ///
    /// Stop it at any time, even with a kill, and run it again to go on.
    Loop(cycle::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Generate(args) => with_game!(args.data.game(), G => args.run::<G>()),
            Self::Fit(args) => with_game!(args.game()?, G => args.run::<G>()),
            Self::Calibrate(args) => with_game!(args.game()?, G => args.run::<G>()),
            Self::Loop(args) => with_game!(args.game()?, G => args.run::<G>()),
        }
    }
}

/// A count of positions on standard error, shown only on a terminal. It becomes a bar once it has a length.
fn position_counter() -> ProgressBar {
    ProgressBar::no_length().with_style(style("{spinner} {human_pos} positions, {per_sec:0} {msg}"))
}

fn show_as_bar(counter: &ProgressBar, length: u64) {
    counter.set_length(length);
    counter.set_style(style("{bar:30} {human_pos}/{human_len} positions, {per_sec:0}, {eta} left {msg}"));
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is well formed")
}
