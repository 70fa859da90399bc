//! The user's own days.

use chrono::{Datelike, Local, NaiveDate};
use riverrook_library::training::Day;

use crate::api::Failure;

/// Reads `2024-05-17`. Without a date it is today on this computer.
pub(crate) fn day_of(today: Option<&str>) -> Result<Day, Failure> {
    let read = |text: &str| {
        let date = parse(text).filter(|date| (2000..3000).contains(&date.year()));
        date.ok_or_else(|| Failure::bad_request(format!("today is {text:?}, and not a date such as 2024-05-17")))
    };
    Ok(today.map_or_else(|| Ok(Local::now().date_naive()), read)?.to_epoch_days())
}

/// `chrono`'s own parser knows every format, which a browser would have to download.
fn parse(text: &str) -> Option<NaiveDate> {
    let [year, month, day] = Vec::from_iter(text.split('-')).try_into().ok()?;
    NaiveDate::from_ymd_opt(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?)
}

pub(super) fn date_of(day: Day) -> String {
    NaiveDate::from_epoch_days(day).unwrap_or(NaiveDate::MAX).to_string()
}
