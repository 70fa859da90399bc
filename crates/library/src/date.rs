//! Dates as records give them, which is often in part.

use std::fmt;
use std::str::FromStr;

use riverrook_rules::notation::narrow;

/// A year, a month or a day. Its text sorts in order of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    year: u32,
    month: Option<u32>,
    day: Option<u32>,
}

impl Date {
    /// Whether all of this period is later than all of `other`.
    pub fn is_after(self, other: Self) -> bool {
        let first_day = (self.year, self.month.unwrap_or(1), self.day.unwrap_or(1));
        first_day > (other.year, other.month.unwrap_or(12), other.day.unwrap_or(31))
    }

    /// What is certain of a date tag: `2024.05.??`, `2024年5月17日`, `20240517`. Of `05/06/2024` that is the year alone.
    pub(crate) fn of_tag(text: &str) -> Option<Self> {
        let text: String = text.chars().map(narrow).collect();
        let is_field = |c: char| c.is_ascii_digit() || c == '?';
        let fields: Vec<&str> = text.split(|c| !is_field(c)).filter(|field| !field.is_empty()).collect();
        let fields = match fields[..] {
            [packed, ..] if packed.len() == 8 => vec![&packed[..4], &packed[4..6], &packed[6..]],
            [year, ..] if year.len() == 4 => fields,
            _ => vec![fields.into_iter().find(|field| field.len() == 4)?],
        };
        let field = |index: usize, most| fields.get(index)?.parse().ok().filter(|number| (1..=most).contains(number));
        let month = field(1, 12);
        Some(Self { year: field(0, 9999)?, month, day: month.and(field(2, 31)) })
    }
}

impl FromStr for Date {
    type Err = String;

    /// Unlike a tag, a date to search by must be understood in full.
    fn from_str(text: &str) -> Result<Self, String> {
        let given = text.trim().split(['-', '.', '/']).filter(|field| *field != "??").count();
        let is_whole = |date: &Self| given == 1 + date.month.iter().chain(&date.day).count();
        let is_numeric = text.trim().chars().all(|c| c.is_ascii_digit() || "-./?".contains(c));
        Self::of_tag(text)
            .filter(|date| is_numeric && is_whole(date))
            .ok_or_else(|| format!("{text:?} is not a date: write 2024, 2024-05 or 2024-05-17"))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.year)?;
        self.month.iter().chain(&self.day).try_for_each(|field| write!(f, "-{field:02}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_gives_what_is_certain() {
        for (tag, date) in [
            ("2024.05.17", Some("2024-05-17")),
            ("2024.05.??", Some("2024-05")),
            ("2024.??.17", Some("2024")),
            ("2024-5-7 14:30", Some("2024-05-07")),
            ("２０２４年５月７日", Some("2024-05-07")),
            ("20240517", Some("2024-05-17")),
            ("05/06/2024", Some("2024")),
            ("2024.13.01", Some("2024")),
            ("????.??.??", None),
            ("0000-00-00", None),
            ("", None),
        ] {
            assert_eq!(Date::of_tag(tag).map(|date| date.to_string()).as_deref(), date, "{tag}");
        }
    }

    #[test]
    fn a_search_takes_no_date_that_it_understands_in_part() {
        assert_eq!("2024.5".parse::<Date>().unwrap().to_string(), "2024-05");
        for text in ["05/06/2024", "2024-13", "2024-05-32", "May 2024", "24", "yesterday"] {
            assert!(text.parse::<Date>().is_err(), "{text}");
        }
    }
}
