//! Commands for the server and the library.

pub mod browser;
mod library;
mod serve;

use std::path::PathBuf;

use anyhow::Context;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Serve the page and the HTTP API
    ///
    /// Prints its URL on standard output and a line for each request on standard error. Ctrl-C or SIGTERM stops it.
    Serve(serve::Args),
    /// Import, search, explore and organise saved games
    Library(Box<library::Args>),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Serve(args) => args.run(),
            Self::Library(args) => args.run(),
        }
    }
}

#[derive(Clone, Debug, clap::Args)]
struct DataArgs {
    /// The library's folder [default: $RIVERROOK_DATA, or else riverrook in your data folder]
    #[arg(long, value_name = "DIR", global = true)]
    data: Option<PathBuf>,
}

impl DataArgs {
    fn folder(&self) -> anyhow::Result<PathBuf> {
        self.data.clone().or_else(crate::data::usual_folder).context("there is no home folder: name one with --data")
    }
}
