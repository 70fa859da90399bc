//! `riverrook completions`

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use riverrook_rules::{GameKind, Notation};

use crate::args;

const INSTALL_HELP: &str = "\
To install it:
  bash        echo 'eval \"$(riverrook completions bash)\"' >> ~/.bashrc
  zsh         echo 'eval \"$(riverrook completions zsh)\"' >> ~/.zshrc     (after compinit)
  fish        riverrook completions fish > ~/.config/fish/completions/riverrook.fish
  powershell  riverrook completions powershell >> $PROFILE
riverrook-xiangqi prints its own script in the same way.";

#[derive(Debug, clap::Args)]
#[command(after_help = INSTALL_HELP)]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

impl Args {
    pub fn run<Cli: CommandFactory>(&self) -> anyhow::Result<()> {
        let program = match args::default_game() {
            GameKind::Chess => "riverrook",
            GameKind::Xiangqi => "riverrook-xiangqi",
        };
        // The generator panics if it cannot write, as on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut with_choices(Cli::command()), program, &mut script);
        // Its script for Bash spells a hyphen in the program's name in two ways, and then matches nothing.
        let script = String::from_utf8(script)?.replace("riverrook__subcmd__xiangqi", "riverrook__xiangqi");
        Ok(io::stdout().write_all(script.as_bytes())?)
    }
}

/// Lists the values of the flags whose own parsers take more spellings than are worth offering.
fn with_choices(command: Command) -> Command {
    command.mut_subcommands(with_choices).mut_args(|arg| match arg.get_long() {
        Some("game") => arg.value_parser(GameKind::ALL.map(GameKind::name)),
        Some("notation" | "from-notation") => arg.value_parser(Notation::ALL.map(Notation::name)),
        _ => arg,
    })
}
