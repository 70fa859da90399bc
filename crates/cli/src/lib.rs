//! The `riverrook` and `riverrook-xiangqi` commands.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
#![forbid(unsafe_code)]

pub mod args;
#[cfg(feature = "tools")]
mod cluster;
#[cfg(feature = "tools")]
mod completions;
#[cfg(feature = "tools")]
mod data;
#[cfg(feature = "tools")]
pub mod files;
#[cfg(feature = "tools")]
mod games;
pub mod interrupt;
#[cfg(feature = "tools")]
mod lab;
pub mod output;
mod position;
#[cfg(feature = "tools")]
mod train;
#[cfg(feature = "web")]
mod web;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
#[cfg(feature = "tools")]
pub use data::usual_folder as usual_library;
use riverrook_rules::GameKind;

/// Play, study and build engines for chess and xiangqi.
///
/// With no command, it speaks UCI or UCCI on standard input, for a GUI.
#[derive(Debug, Parser)]
#[command(name = "riverrook", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    #[cfg(feature = "tools")]
    #[command(flatten)]
    Games(games::Command),
    #[cfg(feature = "web")]
    #[command(flatten)]
    Web(web::Command),
    #[command(flatten)]
    Position(position::Command),
    #[cfg(feature = "tools")]
    #[command(flatten)]
    Files(files::Command),
    /// Run the textbook algorithms over a range of depths, and count, chart and draw their trees
    #[cfg(feature = "tools")]
    Lab(Box<lab::Args>),
    /// Make self-play data, and fit a network to it
    #[cfg(feature = "tools")]
    #[command(subcommand)]
    Train(train::Command),
    /// Run self-play, matches, tournaments and reviews on many machines, with Ray
    ///
    /// This needs the pip package with its extra, riverrook[cluster]. Stop a job at any time, even with a kill, and
    /// run it again to go on.
    #[cfg(feature = "tools")]
    #[command(subcommand)]
    Cluster(cluster::Command),
    /// Print a script that completes commands and flags in a shell
    #[cfg(feature = "tools")]
    Completions(completions::Args),
}

/// Runs the program. `default_game` is the game wherever nothing else names one.
pub fn run(arguments: impl Iterator<Item = OsString>, default_game: GameKind) -> ExitCode {
    args::set_default_game(default_game);
    let mut arguments: Vec<OsString> = arguments.collect();
    if let Some(first) = arguments.get_mut(1).filter(|first| *first == "-p" || *first == "--play") {
        *first = "play".into();
    }
    #[cfg(feature = "tools")]
    if let Some(result) = cluster::serve_batch(&arguments) {
        return exit_code(result);
    }
    // OpenBench gives protocol commands as arguments, one to each.
    if arguments.get(1).is_some_and(|first| first.to_string_lossy().starts_with("genfens ")) {
        let commands = arguments[1..].join("\n".as_ref());
        riverrook_protocol::serve(commands.as_encoded_bytes(), io::stdout(), default_game);
        return ExitCode::SUCCESS;
    }
    let result = match Cli::parse_from(arguments).command {
        None => {
            speak_protocol(default_game);
            Ok(())
        }
        #[cfg(feature = "tools")]
        Some(Command::Games(command)) => command.run(),
        #[cfg(feature = "web")]
        Some(Command::Web(command)) => command.run(),
        Some(Command::Position(command)) => command.run(),
        #[cfg(feature = "tools")]
        Some(Command::Files(command)) => command.run(),
        #[cfg(feature = "tools")]
        Some(Command::Lab(args)) => args.run(),
        #[cfg(feature = "tools")]
        Some(Command::Train(command)) => command.run(),
        #[cfg(feature = "tools")]
        Some(Command::Cluster(command)) => command.run(),
        #[cfg(feature = "tools")]
        Some(Command::Completions(args)) => args.run::<Cli>(),
    };
    exit_code(result)
}

fn exit_code(result: anyhow::Result<()>) -> ExitCode {
    match result {
        Err(error) if !output::is_closed_pipe(&error) => {
            output::say(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn speak_protocol(game: GameKind) {
    if io::stdin().is_terminal() {
        output::say(
            "Riverrook is waiting for UCI or UCCI commands from a GUI; `quit` ends it.\n\
                    To play a game, run `riverrook play`. For everything else, see `riverrook --help`.",
        );
    }
    riverrook_protocol::serve(io::stdin().lock(), io::stdout(), game);
}
