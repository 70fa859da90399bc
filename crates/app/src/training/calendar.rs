//! The user's own days.

use jiff::civil::{Date, date};
use jiff::{Span, Zoned};
use riverrook_library::training::Day;

use crate::api::Failure;

const EPOCH: Date = date(1970, 1, 1);

/// Reads `2024-05-17`. Without a date it is today on this computer.
pub(crate) fn day_of(today: Option<&str>) -> Result<Day, Failure> {
    let read = |text: &str| {
        let date = text.parse::<Date>().ok().filter(|date| (2000..3000).contains(&date.year()));
        date.ok_or_else(|| Failure::bad_request(format!("today is {text:?}, and not a date such as 2024-05-17")))
    };
    Ok((today.map_or_else(|| Ok(Zoned::now().date()), read)? - EPOCH).get_days())
}

pub(super) fn date_of(day: Day) -> String {
    EPOCH.saturating_add(Span::new().days(day)).to_string()
}
