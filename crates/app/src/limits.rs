//! The most that one request may ask for.

use std::time::Duration;

use riverrook_engine::all_cores;
use riverrook_records::limits::LINE_PLIES;
use riverrook_records::{AnyRecord, Limit, with_record};

use crate::api::{ErrorCode, Failure};

const KIB: usize = 1 << 10;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The longest search for a move.
    pub search_time: Duration,
    /// The longest analysis, experiment, match or tournament.
    pub analysis_time: Option<Duration>,
    /// The threads of an analysis, and of a review.
    pub analysis_threads: usize,
    pub review_threads: usize,
    /// `None` leaves only the limits of any record.
    pub game: Option<GameLimits>,
    pub tournament: TournamentLimits,
}

#[derive(Clone, Copy, Debug)]
pub struct TournamentLimits {
    pub players: usize,
    /// Shared among the players, for Riverrook's hash tables.
    pub hash_mib: usize,
    /// Whether the client learns what exactly a failing program did, which may name its path or quote its output.
    pub tells_faults: bool,
}

/// The size of a game that is read, stored or played.
#[derive(Clone, Copy, Debug)]
pub struct GameLimits {
    /// In the main line.
    pub plies: usize,
    /// In all lines.
    pub moves: usize,
    pub tag_bytes: usize,
    pub pgn_bytes: usize,
}

/// Those of the user at home.
impl Default for Limits {
    fn default() -> Self {
        let (search_time, review_threads) = (Duration::from_secs(60), all_cores());
        let tournament = TournamentLimits { players: 64, hash_mib: 1024, tells_faults: true };
        Self { search_time, analysis_time: None, analysis_threads: 1, review_threads, game: None, tournament }
    }
}

impl Limits {
    /// Refuses a list of moves that is too long.
    pub fn check_plies(&self, plies: usize) -> Result<(), Failure> {
        match &self.game {
            Some(game) if plies > game.plies => Err(too_large(game.plies, "plies")),
            _ if plies > LINE_PLIES.into() => Err(Limit::LinePlies.into()),
            _ => Ok(()),
        }
    }

    /// Refuses a game that is too large to be taken in. One that is stored already is never checked, so it still opens.
    pub fn check_record(&self, record: &AnyRecord) -> Result<(), Failure> {
        let Some(game) = &self.game else { return Ok(()) };
        if record.move_count() > game.moves {
            return Err(too_large(game.moves, "moves, variations included"));
        }
        self.check_plies(with_record!(record, record => record.main_line().count()))?;
        if record.tags().iter().map(|(name, value)| name.len() + value.len()).sum::<usize>() > game.tag_bytes {
            return Err(too_large(game.tag_bytes / KIB, "KiB of tags"));
        }
        if record.to_pgn(None).len() > game.pgn_bytes {
            return Err(too_large(game.pgn_bytes / KIB, "KiB as PGN"));
        }
        Ok(())
    }
}

fn too_large(limit: usize, unit: &str) -> Failure {
    Failure::new(ErrorCode::TooLarge, format!("on this server a game is limited to {limit} {unit}"))
}
