//! The search's constants as settings, for a tuner that tries many values. They hold for the whole process.

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::sync::{Mutex, MutexGuard, PoisonError};

use riverrook_rules::GameKind;

use super::Tuning;

const GAMES: usize = GameKind::ALL.len();
/// By [`GameKind`].
const BUILT_IN: [Tuning; GAMES] = [Tuning::CHESS, Tuning::XIANGQI];

thread_local! {
    /// A searching thread's own copy, which it reads without a lock.
    pub(super) static IN_USE: [Cell<Tuning>; GAMES] = const { [Cell::new(Tuning::CHESS), Cell::new(Tuning::XIANGQI)] };
}

/// A constant, by its name in the source.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub default: i32,
    pub range: RangeInclusive<i32>,
}

impl Parameter {
    /// Its line of OpenBench's SPSA input.
    pub fn input_line(&self) -> String {
        let Self { name, default, range } = self;
        let step = (f64::from(*default) / 8.0).max(0.5);
        format!("{name}, int, {default}, {}, {}, {step}, 0.002", range.start(), range.end())
    }
}

pub fn parameters(game: GameKind) -> Vec<Parameter> {
    // Some of them divide, so none may be zero.
    let describe =
        |(name, &mut default): (_, &mut i32)| Parameter { name, default, range: (default / 4).max(1)..=3 * default };
    { BUILT_IN[game as usize] }.fields().into_iter().map(describe).collect()
}

/// Changes a parameter for the searches that start from now on. `value` is within its range.
pub fn set(game: GameKind, parameter: &Parameter, value: i32) {
    let mut settings = settings();
    for (name, field) in settings[game as usize].fields() {
        if name == parameter.name {
            *field = value;
        }
    }
}

pub(crate) fn take_up(game: GameKind) {
    IN_USE.with(|games| games[game as usize].set(settings()[game as usize]));
}

fn settings() -> MutexGuard<'static, [Tuning; GAMES]> {
    static SETTINGS: Mutex<[Tuning; GAMES]> = Mutex::new(BUILT_IN);
    SETTINGS.lock().unwrap_or_else(PoisonError::into_inner)
}
