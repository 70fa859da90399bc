//! Syzygy tablebases. A `.rtbw` file says who wins an ending. Its `.rtbz` file says in how many plies the winner can
//! force a capture, a pawn move or mate, which is what keeps a win ahead of the fifty-move rule.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::{env, fs, mem};

use parking_lot::{Mutex, MutexGuard};
use riverrook_engine::{Proven, RankedMove, Tablebase};
use riverrook_rules::{Game, History, Move};
use shakmaty_syzygy::{AmbiguousWdl, SyzygyError};

use crate::to_shakmaty;

/// A winning move is left to the search while it keeps this many plies in hand before the move limit.
const SPARE_PLIES: u32 = 10;

#[derive(Debug)]
pub struct Syzygy {
    tables: shakmaty_syzygy::Tablebase<shakmaty::Chess>,
    most_pieces: usize,
    files: usize,
    problems: Mutex<Problems>,
}

#[derive(Debug, Default)]
struct Problems {
    seen: HashSet<String>,
    untold: Vec<String>,
}

/// What a root move leads to, for the side that makes it.
struct Prospect {
    mv: Move,
    result: AmbiguousWdl,
    /// The count toward the move limit at which it is next reset, with best play. Zero if this move resets it.
    resets_at: u32,
}

impl Syzygy {
    pub const MOST_PIECES: usize = 7;

    /// Finds the tables in `folders`, which are joined as in `PATH`. Whatever cannot be used becomes a
    /// [problem](Self::take_problems).
    pub fn open(folders: &str, most_pieces: usize) -> Self {
        let mut syzygy = Self { tables: Default::default(), most_pieces, files: 0, problems: Mutex::default() };
        for folder in env::split_paths(folders).filter(|folder| !folder.as_os_str().is_empty()) {
            let entries = fs::read_dir(&folder).inspect_err(|error| {
                syzygy.complain(format!("{}: {error}", folder.display()));
            });
            for path in entries.into_iter().flatten().flatten().map(|entry| entry.path()) {
                match syzygy.tables.add_file(&path) {
                    Ok(()) => syzygy.files += 1,
                    // It is not named as a table.
                    Err(error) if error.kind() == ErrorKind::InvalidInput => {}
                    Err(error) => syzygy.complain(format!("{}: {error}", path.display())),
                }
            }
        }
        syzygy.most_pieces = most_pieces.min(syzygy.tables.max_pieces());
        syzygy
    }

    /// The same, for a user who would rather hear of a wrong folder than go on without it.
    pub fn open_all(folders: &str) -> Result<Self, String> {
        let syzygy = Self::open(folders, Self::MOST_PIECES);
        match syzygy.take_problems().into_iter().next() {
            Some(problem) => Err(problem),
            None if syzygy.files == 0 => Err(format!("{folders} holds no Syzygy tables")),
            None => Ok(syzygy),
        }
    }

    pub fn files(&self) -> usize {
        self.files
    }

    /// What has gone wrong since the last call. Each problem is given once, however often it is met.
    pub fn take_problems(&self) -> Vec<String> {
        mem::take(&mut self.problems().untold)
    }

    fn problems(&self) -> MutexGuard<'_, Problems> {
        self.problems.lock()
    }

    fn complain(&self, problem: String) {
        let mut problems = self.problems();
        if problems.seen.insert(problem.clone()) {
            problems.untold.push(problem);
        }
    }

    /// Few people have every table, so only a damaged one is a problem.
    fn answer<T>(&self, result: Result<T, SyzygyError>) -> Option<T> {
        if let Err(error @ SyzygyError::ProbeFailed { .. }) = &result {
            self.complain(error.to_string());
        }
        result.ok()
    }

    fn prospect<G: Game>(&self, history: &mut History<G>, mv: Move) -> Option<Prospect> {
        history.push(mv).ok()?;
        let (position, outcome) = (history.position().clone(), history.outcome());
        history.pop();
        let (result, resets_at) = match (outcome, u32::from(position.quiet_plies())) {
            (Some(outcome), _) => (outcome.winner.map_or(AmbiguousWdl::Draw, |_| AmbiguousWdl::Win), 0),
            (None, 0) => ((-self.answer(self.tables.probe_wdl_after_zeroing(&to_shakmaty(&position)?))?).into(), 0),
            (None, count) => {
                let distance = self.answer(self.tables.probe_dtz(&to_shakmaty(&position)?))?;
                let result = -AmbiguousWdl::from_dtz_and_halfmoves(distance, count);
                (result, count + distance.ignore_rounding().0.unsigned_abs())
            }
        };
        Some(Prospect { mv, result, resets_at })
    }
}

impl<G: Game> Tablebase<G> for Syzygy {
    fn most_pieces(&self) -> usize {
        self.most_pieces
    }

    fn probe(&self, position: &G) -> Option<Proven> {
        Some(proven(self.answer(self.tables.probe_wdl_after_zeroing(&to_shakmaty(position)?))?.into()))
    }

    fn rank_moves(&self, history: &History<G>, moves: &[Move]) -> Option<Vec<RankedMove>> {
        let mut trial = history.clone();
        let prospects: Vec<_> = moves.iter().map(|&mv| self.prospect(&mut trial, mv)).collect::<Option<_>>()?;
        let best = prospects.iter().map(|prospect| prospect.result).max()?;

        // The quickest reset may be an ugly one, such as giving up a queen, so the search chooses while it safely can.
        let quickest = prospects.iter().filter(|it| it.result == best).map(|it| it.resets_at).min()?;
        let leeway = if has_repeated(history) { 0 } else { u32::from(G::MOVE_LIMIT) - SPARE_PLIES };
        let worth =
            |it: &Prospect| (it.result, it.result <= AmbiguousWdl::Draw || it.resets_at <= quickest.max(leeway));
        let ranked = |prospect: &Prospect| RankedMove {
            mv: prospect.mv,
            result: proven(prospect.result),
            rank: prospects.iter().filter(|other| worth(other) > worth(prospect)).count(),
        };
        Some(prospects.iter().map(ranked).collect())
    }
}

fn proven(result: AmbiguousWdl) -> Proven {
    match result {
        AmbiguousWdl::Loss | AmbiguousWdl::MaybeLoss => Proven::Loss,
        AmbiguousWdl::BlessedLoss | AmbiguousWdl::Draw | AmbiguousWdl::CursedWin => Proven::Draw,
        AmbiguousWdl::MaybeWin | AmbiguousWdl::Win => Proven::Win,
    }
}

/// Whether any position has come twice since the last reset, so that wandering further risks a third time.
fn has_repeated<G: Game>(history: &History<G>) -> bool {
    let mut seen = HashSet::new();
    !history.positions().iter().rev().take(history.reversible_plies() + 1).all(|position| seen.insert(position.key()))
}
