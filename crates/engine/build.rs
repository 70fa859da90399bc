//! Chooses the chess network that is built in, so that a testing framework can name another.

use std::env;

fn main() {
    println!("cargo::rerun-if-env-changed=RIVERROOK_CHESS_NETWORK");
    let named = env::var("RIVERROOK_CHESS_NETWORK").ok().filter(|path| !path.is_empty());
    println!("cargo::rustc-env=CHESS_NETWORK={}", named.as_deref().unwrap_or("../networks/chess.nnue"));
}
