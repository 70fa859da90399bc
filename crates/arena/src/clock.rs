//! Time controls, and one side's clock.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The longest time that may be written anywhere, which keeps all sums of times far from overflow.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// How much time a side gets. In JSON the times are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct TimeControl {
    #[serde(rename = "initial", with = "millis")]
    #[cfg_attr(feature = "schema", ts(type = "number"), schema(value_type = u64))]
    pub base: Duration,
    /// Added after each move.
    #[serde(with = "millis")]
    #[cfg_attr(feature = "schema", ts(type = "number"), schema(value_type = u64))]
    pub increment: Duration,
    /// `base` is added again after every this many moves.
    #[serde(skip)]
    pub moves: Option<u32>,
}

mod millis {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Duration;

    pub fn serialize<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(time.as_millis() as u64)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
        u64::deserialize(deserializer).map(Duration::from_millis)
    }
}

impl TimeControl {
    /// One period for the whole game.
    pub const fn new(base: Duration, increment: Duration) -> Self {
        Self { base, increment, moves: None }
    }
}

/// Text that is not a [`TimeControl`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a time control: write SECONDS+INCREMENT (10+0.1), MINUTES:SECONDS (5:00+3) or MOVES/SECONDS \
     (40/60), with some time to start with and less than a year"
)]
pub struct TimeControlError(String);

/// Reads `[MOVES/]SECONDS[+INCREMENT]`, as in a PGN `TimeControl` tag.
impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_time_control(text).ok_or_else(|| TimeControlError(text.to_owned()))
    }
}

fn parse_time_control(text: &str) -> Option<TimeControl> {
    let (moves, times) = match text.split_once('/') {
        Some((moves, times)) => (Some(moves.trim().parse().ok().filter(|&moves| moves > 0)?), times),
        None => (None, text),
    };
    let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
    let (minutes, seconds) = base.split_once(':').unwrap_or(("0", base));
    let base = parse_seconds(minutes)? * 60 + parse_seconds(seconds)?;
    (!base.is_zero() && base <= LONGEST).then_some(TimeControl { base, increment: parse_seconds(increment)?, moves })
}

/// Reads a decimal number of seconds, to the microsecond.
pub(crate) fn parse_seconds(text: &str) -> Option<Duration> {
    let seconds: f64 = text.trim().parse().ok()?;
    (0.0..=LONGEST.as_secs_f64()).contains(&seconds).then(|| Duration::from_micros((seconds * 1e6).round() as u64))
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
        if let Some(moves) = self.moves {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}", seconds(self.base))?;
        if !self.increment.is_zero() {
            write!(f, "+{}", seconds(self.increment))?;
        }
        Ok(())
    }
}

/// One side's clock between moves. It is told how long each move took, and never reads the time itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    remaining: Duration,
    moves_made: u32,
}

impl Clock {
    pub const fn new(control: TimeControl) -> Self {
        Self { control, remaining: control.base, moves_made: 0 }
    }

    pub const fn control(&self) -> TimeControl {
        self.control
    }

    pub const fn remaining(&self) -> Duration {
        self.remaining
    }

    /// The moves left in this period, the next one included.
    pub fn moves_to_go(&self) -> Option<u32> {
        self.control.moves.map(|moves| moves - self.moves_made % moves)
    }

    /// The time for one move, of a player that does not divide its clock itself.
    pub(crate) fn share(&self) -> Duration {
        const HORIZON: u32 = 30;
        let moves = self.moves_to_go().unwrap_or(HORIZON).clamp(1, HORIZON);
        (self.remaining / moves + self.control.increment / 2).min(self.remaining / 2)
    }

    /// Ends a move that took `elapsed`. Whether the flag fell is for the caller to judge beforehand.
    pub fn press(&mut self, elapsed: Duration) {
        let new_period = if self.moves_to_go() == Some(1) { self.control.base } else { Duration::ZERO };
        self.remaining = self.remaining.saturating_sub(elapsed) + self.control.increment + new_period;
        self.moves_made += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(millis: u64) -> Duration {
        Duration::from_millis(millis)
    }

    #[test]
    fn time_controls_are_read_and_written() {
        for (text, base, increment, moves, written) in [
            ("2+0.02", 2_000, 20, None, "2+0.02"),
            ("0.5+0.005", 500, 5, None, "0.5+0.005"),
            ("60", 60_000, 0, None, "60"),
            ("1:30 + 1.1", 90_000, 1_100, None, "90+1.1"),
            ("40/300+0", 300_000, 0, Some(40), "40/300"),
        ] {
            let control: TimeControl = text.parse().unwrap();
            assert_eq!(control, TimeControl { base: ms(base), increment: ms(increment), moves });
            assert_eq!(control.to_string(), written);
        }
    }

    #[test]
    fn impossible_time_controls_are_refused() {
        for text in ["", "fast", "0", "0+1", "-1+1", "1+-1", "1+", "0/60", "nan", "inf", "1e30", "1+2+3", "1,5"] {
            assert_eq!(text.parse::<TimeControl>(), Err(TimeControlError(text.to_owned())));
        }
    }

    #[test]
    fn a_clock_gains_its_increment_and_each_new_period() {
        let mut clock = Clock::new("2/10+1".parse().unwrap());
        clock.press(ms(3_000));
        assert_eq!((clock.remaining(), clock.moves_to_go()), (ms(8_000), Some(1)));
        clock.press(ms(500));
        assert_eq!((clock.remaining(), clock.moves_to_go()), (ms(18_500), Some(2)));
    }
}
