//! Commands on game records.

mod convert;
pub mod reading;
pub mod review;
mod solve;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Convert game records between formats and notations
    ///
    /// Reads PGN, lists of moves, WXF text, XQF, DhtmlXQ, CBR, CBL, CBF, FEN and EPD, and checks every move.
    /// The format, game,
    /// notation and encoding are detected from the content.
    Convert(convert::Args),
    /// Find the mistakes in games, and say why they are mistakes
    ///
    /// Reads whatever `convert` does. Gives each side's accuracy, and for each inaccuracy, mistake and blunder what it
    /// allowed or missed. Ctrl-C keeps what has been reviewed.
    Review(Box<review::Args>),
    /// Run a test suite in EPD, and time each solution
    ///
    /// A position is solved by playing a move of its `bm` and none of its `am`, or, if it has no `bm`, by announcing
    /// the mate of its `dm`. The time, depth and nodes are those from which the answer was right and stayed so. Ctrl-C
    /// keeps the positions that are finished.
    Solve(Box<solve::Args>),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Convert(args) => convert::run(&args),
            Self::Review(args) => review::run(&args),
            Self::Solve(args) => solve::run(&args),
        }
    }
}
