//! From the games in data files to labelled positions.

use std::path::PathBuf;

use riverrook_kernels::fit::Sample;
use riverrook_rules::{Color, Game, zobrist};

use super::{Settings, map_in_parallel};
use crate::Error;
use crate::data::{Reader, Record};

/// One game in this many is set aside. Whole games are, since neighbouring positions are nearly the same.
const VALIDATION_ONE_IN: u64 = 40;
/// Read at a time, and then replayed by all threads.
const GAMES_AT_ONCE: usize = 4096;

#[derive(Debug, Default)]
pub(super) struct Dataset {
    pub training: Vec<Sample>,
    pub validation: Vec<Sample>,
    /// Depends on every position and score, and on their order.
    pub fingerprint: u64,
}

impl Dataset {
    pub fn load<G: Game>(
        paths: &[PathBuf],
        settings: &Settings,
        threads: usize,
        mut progress: impl FnMut(usize),
    ) -> Result<Self, Error> {
        let mut dataset = Self::default();
        for path in paths {
            let mut reader = Reader::open(path)?.expecting(G::KIND)?;
            loop {
                let next = || Some(reader.next_game().transpose()?.map(|record| (record, reader.offset())));
                let games: Vec<_> = std::iter::from_fn(next).take(GAMES_AT_ONCE).collect::<Result<_, _>>()?;
                let replayed = map_in_parallel(&games, threads, |(record, _)| Replayed::new::<G>(record, settings));
                for ((record, offset), replayed) in games.iter().zip(replayed) {
                    dataset
                        .add(record, replayed.ok_or_else(|| Error::Damaged { path: path.clone(), offset: *offset })?);
                }
                progress(dataset.training.len() + dataset.validation.len());
                if games.len() < GAMES_AT_ONCE {
                    break;
                }
            }
        }
        if dataset.training.is_empty() || dataset.validation.is_empty() {
            Err(Error::TooLittleData)
        } else {
            Ok(dataset)
        }
    }

    fn add(&mut self, record: &Record, Replayed { samples, prints }: Replayed) {
        let held_out = zobrist::mix(record.number).is_multiple_of(VALIDATION_ONE_IN);
        if held_out { &mut self.validation } else { &mut self.training }.extend(samples);
        self.fingerprint = prints.into_iter().fold(self.fingerprint, |sum, print| zobrist::mix(sum ^ print));
    }
}

/// At most so many of the samples, evenly spread.
pub(super) fn some_of<T>(samples: &[T], most: usize) -> impl Iterator<Item = &T> {
    samples.iter().step_by(samples.len().div_ceil(most).max(1))
}

struct Replayed {
    samples: Vec<Sample>,
    /// For each position, its key and its score together.
    prints: Vec<u64>,
}

impl Replayed {
    /// Keeps a game's quiet positions: a static evaluation cannot be expected to see captures, checks or mates.
    /// Gives `None` if a move is illegal.
    fn new<G: Game>(record: &Record, settings: &Settings) -> Option<Self> {
        let (mut samples, mut prints) =
            (Vec::with_capacity(record.moves.len()), Vec::with_capacity(record.moves.len()));
        let last_mover = Color::ALL[(record.opening.len() + record.moves.len() + 1) % 2];
        let scores = record.moves.iter().map(|&(_, score)| score);
        let mut labels = settings.blend().labels(scores, record.result_for(last_mover)).into_iter();
        let mut quiet_positions = 0;
        record.replay(|position: &G, mv, score| {
            let is_quiet = !position.in_check() && !position.is_noisy(mv) && !score.is_decisive();
            if let Some(label) = labels.next().filter(|_| is_quiet && quiet_positions % settings.stride() == 0) {
                samples.push(Sample::new(position, label, record.result_for(position.turn())));
            }
            quiet_positions += usize::from(is_quiet);
            prints.push(position.key() ^ score.0 as u64);
        })?;
        Some(Self { samples, prints })
    }
}
