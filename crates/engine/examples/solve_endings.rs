//! Works out the tables in `endings/` again: `cargo run --release -p riverrook-engine --example solve_endings`.

use std::{env, fs, io};

use riverrook_engine::ending::{Material, Tables};
use riverrook_rules::{GameKind, with_game};

/// With all that they can turn into. White's pieces are the capitals, and the kings go without saying.
fn materials(game: GameKind) -> &'static str {
    match game {
        GameKind::Chess => "PP Pp",
        GameKind::Xiangqi => {
            "Raabb Naabb Caabb Paabb CAaabb PPaabb CAAbb CBa CBb Rr Rnaa Rnbb Rcaa Rcbb Rp Nn Nc Np Cc Cp Pp"
        }
    }
}

fn main() -> io::Result<()> {
    let only = env::args().nth(1);
    for game in GameKind::ALL.into_iter().filter(|game| only.as_ref().is_none_or(|only| only == game.name())) {
        let files = with_game!(game, G => {
            let mut tables = Tables::<G>::EMPTY;
            for name in materials(game).split(' ') {
                tables.solve(Material::named(name).expect("the letters are pieces"));
                println!("{game} {name}: {} tables", tables.materials().count());
            }
            Vec::from_iter(tables.files())
        });
        for (name, file) in files {
            fs::write(format!("{}/{name}", env!("CARGO_MANIFEST_DIR")), file)?;
        }
    }
    Ok(())
}
