//! Measures the levels in both games: their ratings, and how they err. `docs/performance.md` explains the output.
//!
//! `cargo bench -p riverrook-arena --bench levels [-- chess|xiangqi] [GAMES]`

mod errors;
mod ratings;

use std::convert::Infallible;
use std::error::Error;
use std::thread;
use std::time::Duration;

use errors::Errors;
use ratings::Results;
use riverrook_arena::{Adjudication, Match, MatchSettings, RandomOpenings, Tally, WinRule};
use riverrook_engine::{EngineGame, Level, Signals};
use riverrook_rules::{GameKind, History, with_game};

const USUAL_GAMES: u32 = 200;
const OPENING_PLIES: u32 = 4;
/// Full strength depends on the clock. This is about what it searches for a move at 2+0.02.
const TOP_NODES: u64 = 100_000;
/// Up to here each level also meets the one three below, and is tested on captures.
const LAST_CLUB_LEVEL: u8 = 13;
/// From here games are slow and leads are kept, so half as many are played and won ones are called early.
const FIRST_SLOW_LEVEL: u8 = 17;
const YARDSTICKS: [&str; 2] = ["algorithm=random", "algorithm=alphabeta,eval=material,depth=2"];
/// Stockfish's `UCI_Elo`, a depth beyond the one at which that setting chooses its move, and the level to try first.
const ANCHORS: [(u16, u32, i64); 3] = [(1400, 2, 6), (1700, 5, 8), (2000, 8, 13)];
/// Where there is no anchor, the lowest level is given this rating.
const UNANCHORED: f64 = 200.0;

fn main() -> Result<(), Box<dyn Error>> {
    let (mut kinds, mut games) = (GameKind::ALL.to_vec(), USUAL_GAMES);
    for argument in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        match argument.parse() {
            Ok(number) => games = number,
            Err(_) => kinds = vec![argument.parse()?],
        }
    }
    kinds.into_iter().try_for_each(|kind| with_game!(kind, G => Ladder::<G>::new(games).measure()))
}

fn player(level: Level) -> String {
    if level == Level::TOP { format!("level={level},nodes={TOP_NODES}") } else { format!("level={level}") }
}

struct Ladder<G: EngineGame> {
    games: u32,
    results: Results,
    errors: Errors<G>,
}

impl<G: EngineGame> Ladder<G> {
    fn new(games: u32) -> Self {
        Self { games, results: Results::default(), errors: Errors::new() }
    }

    fn measure(mut self) -> Result<(), Box<dyn Error>> {
        println!("## {}\n", G::KIND);
        for yardstick in YARDSTICKS {
            println!("Level 1 scores {} against {yardstick}.", percent(self.play(Level::LOWEST, yardstick)?));
        }
        let mut rows = Vec::new();
        for level in Level::all() {
            let mut against = |steps: u8, applies: bool| match applies && level.number() > steps {
                true => self.play(level, &player(level.step(-(steps as i8)))).map(percent),
                false => Ok(String::new()),
            };
            rows.push((level, against(1, true)?, against(3, level.number() <= LAST_CLUB_LEVEL)?));
        }
        let offset = if G::KIND == GameKind::Chess { self.anchor()? } else { UNANCHORED };

        let ratings = self.results.ratings(&player(Level::LOWEST));
        println!("\n| Level | Rating | Against one below | Three below | {} |", errors::HEADINGS.join(" | "));
        println!("|{}", "--:|".repeat(4 + errors::HEADINGS.len()));
        for (level, one_below, three_below) in rows {
            let rating = ratings[&player(level)] + offset;
            let errors = self.errors.cells(level, level.number() <= LAST_CLUB_LEVEL).join(" | ");
            println!("| {level} | {rating:.0} | {one_below} | {three_below} | {errors} |");
        }
        let [forward, backward] = self.errors.chance_counts();
        println!("\nEach level was shown {forward} forward and {backward} backward captures.\n");
        Ok(())
    }

    /// Plays each anchor against levels until it has met the two around it, and gives the rating of level 1 that fits them best.
    fn anchor(&mut self) -> Result<f64, Box<dyn Error>> {
        let mut offsets = Vec::new();
        for (elo, depth, first_level) in ANCHORS {
            let stockfish =
                format!("command=stockfish,option.UCI_LimitStrength=true,option.UCI_Elo={elo},depth={depth}");
            let (mut level, mut last_step) = (Level::new(first_level)?, 0);
            loop {
                let tally = self.play(level, &stockfish)?;
                println!("Level {level} scores {} against UCI_Elo {elo}.", percent(tally));
                let step = if tally.wins > tally.losses { -1 } else { 1 };
                if step == -last_step || level.step(step) == level {
                    break;
                }
                (level, last_step) = (level.step(step), step);
            }
            offsets.push(f64::from(elo) - self.results.ratings(&player(Level::LOWEST))[&stockfish]);
        }
        println!("The anchors put level 1 at {offsets:.0?}.");
        Ok(offsets.iter().sum::<f64>() / offsets.len() as f64)
    }

    fn play(&mut self, level: Level, opponent: &str) -> Result<Tally, Box<dyn Error>> {
        let slow = level.number() >= FIRST_SLOW_LEVEL;
        let settings = MatchSettings {
            games: if slow || opponent.contains("stockfish") { self.games / 2 } else { self.games },
            concurrency: thread::available_parallelism()?.into(),
            margin: Duration::ZERO,
            adjudication: Adjudication { win: slow.then(WinRule::default), ..Adjudication::default() },
            sprt: None,
        };
        let (players, seed) = ([player(level), opponent.to_owned()], self.results.pairings() as u64);
        let openings = RandomOpenings::<G>::new(History::default(), OPENING_PLIES, seed);
        let seeded = |index: usize| format!("{},seed={}", players[index], 2 * seed + index as u64).parse();
        let contest = Match::start(&[seeded(0)?, seeded(1)?], settings)?;
        let (standing, Ok(())) = contest.run::<Infallible>(openings, &Signals::default(), |finished, _| {
            self.errors.study(&finished.game, finished.index, level);
            Ok(())
        });
        eprintln!("{} against {}: {:?}", players[0], players[1], standing.tally);
        self.results.add(players, standing.tally);
        Ok(standing.tally)
    }
}

fn percent(tally: Tally) -> String {
    format!("{:.0}%", 100.0 * tally.score().unwrap_or(f64::NAN))
}
