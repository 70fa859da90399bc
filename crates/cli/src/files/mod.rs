//! Commands on game records.

mod convert;
pub mod reading;
pub mod replace;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Convert game records between formats and notations
    ///
    /// Reads PGN, lists of moves, WXF text, XQF, DhtmlXQ, FEN and EPD, and checks every move. The format, game,
    /// notation and encoding are detected from the content.
    Convert(convert::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Convert(args) => convert::run(&args),
        }
    }
}
