//! Schedules an exercise by FSRS, in whole days.

use chrono::{DateTime, TimeDelta};
use rs_fsrs::{Card, FSRS, Parameters, Rating, State};

use super::Day;

/// How well an exercise is remembered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Memory {
    /// At the latest attempt.
    pub is_solved: bool,
    pub first_day: Day,
    pub last_day: Day,
    /// In days from `last_day`.
    pub interval: i32,
    pub stability: f64,
    pub difficulty: f64,
}

impl Memory {
    /// One that was failed stays due until it is solved.
    pub fn due(self) -> Day {
        self.last_day + if self.is_solved { self.interval } else { 0 }
    }

    pub(super) fn is_first_attempt_of_day(old: Option<Self>, today: Day) -> bool {
        old.is_none_or(|old| old.last_day < today)
    }

    /// Only the first attempt of a day says anything about memory.
    pub(super) fn after(old: Option<Self>, today: Day, is_solved: bool) -> Self {
        if let Some(old) = old.filter(|_| !Self::is_first_attempt_of_day(old, today)) {
            return Self { is_solved, ..old };
        }
        let midnight = |day: Day| DateTime::UNIX_EPOCH + TimeDelta::days(day.into());
        let card = old.map_or_else(Card::default, |Self { stability, difficulty, last_day, .. }| Card {
            stability,
            difficulty,
            state: State::Review,
            last_review: midnight(last_day),
            ..Card::default()
        });
        let scheduler = FSRS::new(Parameters { enable_short_term: false, ..Parameters::default() });
        let rating = if is_solved { Rating::Good } else { Rating::Again };
        let Card { stability, difficulty, scheduled_days, .. } = scheduler.next(card, midnight(today), rating).card;
        let first_day = old.map_or(today, |old| old.first_day);
        Self { is_solved, first_day, last_day: today, interval: scheduled_days as i32, stability, difficulty }
    }
}
