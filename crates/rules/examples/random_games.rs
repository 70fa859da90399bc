//! Prints random games as PGN, for the library's benchmark: `random_games chess 1000`.
//!
//! As in a real database, they share their openings and then all differ, and a few players have many of them.

use std::env;
use std::error::Error;
use std::io::{self, BufWriter, Write};

use fastrand::Rng;
use riverrook_rules::{Game, GameKind, with_game};

const OPENING_PLIES: usize = 12;

fn main() -> Result<(), Box<dyn Error>> {
    let [game, count]: [String; 2] =
        Vec::from_iter(env::args().skip(1)).try_into().or(Err("give a game and a count"))?;
    let (game, mut out) = (game.parse::<GameKind>()?, BufWriter::new(io::stdout()));
    for number in 0..count.parse()? {
        with_game!(game, G => write_game::<G>(&mut Rng::with_seed(number), &mut out)?);
    }
    Ok(out.flush()?)
}

fn write_game<G: Game>(rng: &mut Rng, out: &mut impl Write) -> io::Result<()> {
    let [white, black] = [(); 2].map(|()| (50_000.0 * rng.f64().powi(2)) as u32);
    let (year, month, day) = (rng.u32(1970..2026), rng.u32(1..13), rng.u32(1..29));
    let result = ["1-0", "0-1", "1/2-1/2"][rng.usize(..3)];
    writeln!(out, "[Event \"Open {} of {year}\"]\n[Date \"{year}.{month:02}.{day:02}\"]", rng.u32(..500))?;
    writeln!(out, "[White \"Player {white:05}\"]\n[Black \"Player {black:05}\"]\n[Result \"{result}\"]")?;
    writeln!(out, "[Variant \"{}\"]\n", G::KIND)?;
    let mut position = G::start();
    for ply in 0..rng.usize(40..120) {
        let mut moves = position.legal_moves();
        moves.retain(|&mv| !position.gives_check(mv));
        if moves.is_empty() {
            break;
        }
        // In the opening each position has its favourite, and every further move is half as likely as the last.
        let index = if ply < OPENING_PLIES {
            position.key() as usize / 2 + rng.u64(..).trailing_ones() as usize
        } else {
            rng.usize(..)
        };
        let mv = moves[index % moves.len()];
        if ply % 2 == 0 {
            write!(out, "{}. ", ply / 2 + 1)?;
        }
        write!(out, "{} ", position.write_move(mv, G::DEFAULT_NOTATION))?;
        position.play_unchecked(mv);
    }
    writeln!(out, "{result}\n")
}
