//! Lists the networks and the tables of endings for `src/data.rs`. A testing framework can name another chess network.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=RIVERROOK_CHESS_NETWORK");
    println!("cargo::rerun-if-changed=endings");
    let root = env::current_dir()?;
    let named = env::var("RIVERROOK_CHESS_NETWORK").ok().filter(|path| !path.is_empty());

    let mut names = Vec::new();
    for game in ["chess", "xiangqi"] {
        names.push(format!("networks/{game}.nnue"));
        for table in fs::read_dir(format!("endings/{game}"))? {
            names.push(format!("endings/{game}/{}", table?.file_name().display()));
        }
    }
    names.sort();
    let entry = |name: &String| {
        let path = root.join(named.as_ref().filter(|_| name == "networks/chess.nnue").unwrap_or(name));
        format!("{name:?} => {path:?},\n")
    };
    let list = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it")).join("files.rs");
    fs::write(list, format!("files! {{\n{}}}\n", String::from_iter(names.iter().map(entry))))
}
