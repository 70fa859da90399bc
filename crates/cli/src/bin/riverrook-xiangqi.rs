use std::process::ExitCode;

use riverrook_rules::GameKind;

fn main() -> ExitCode {
    riverrook_cli::run(std::env::args_os(), GameKind::Xiangqi)
}
