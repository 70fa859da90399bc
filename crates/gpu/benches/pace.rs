//! Self-play on a GPU with the built-in networks, at several paces.
//!
//! `cargo bench -p riverrook-gpu --features cuda -- [ROUNDS,PICKS]...`

use std::error::Error;
use std::time::{Duration, Instant};

use riverrook_engine::EngineGame;
use riverrook_gpu::{Games, Gpu};
use riverrook_kernels::play::Pace;
use riverrook_rules::{Chess, GameKind, with_game};

const NODES: u64 = 200;
const TIME: Duration = Duration::from_millis(700);

fn measure<G: EngineGame>(gpu: &Gpu, pace: Pace) -> Result<(), Box<dyn Error>> {
    let mut games = Games::<G>::paced(gpu, &G::built_in_network(), pace, None)?;
    let mut rate = || {
        let (started, before, mut finished) = (Instant::now(), games.unfinished_positions(), 0);
        while started.elapsed() < TIME {
            finished += games.play(NODES, false, 1)?.iter().map(|game| game.moves.len()).sum::<usize>();
        }
        let positions = (finished + games.unfinished_positions()).saturating_sub(before);
        Ok::<_, Box<dyn Error>>(positions as f64 / started.elapsed().as_secs_f64())
    };
    // At first every game is making its random moves.
    let rate = rate().and_then(|_| rate())?;
    println!("  {}: {} games at once, {rate:.0} positions a second", G::KIND, games.at_once());
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let (gpu, usual) = (Gpu::open()?, Games::<Chess>::PACE);
    let mut settings = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    settings.extend(settings.is_empty().then(|| format!("{},{}", usual.rounds, usual.picks)));
    for setting in settings {
        let (rounds, picks) = setting.split_once(',').ok_or("a setting is ROUNDS,PICKS")?;
        let (rounds, picks) = (rounds.parse()?, picks.parse()?);
        println!("{}, {rounds} rounds, {picks} picks", gpu.name());
        for game in GameKind::ALL {
            with_game!(game, G => measure::<G>(&gpu, Pace { rounds, picks, ..usual }))?;
        }
    }
    Ok(())
}
