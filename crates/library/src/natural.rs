//! The order in which people number things: 2 before 10, and 第二局 before 第十局.

use std::cmp::Ordering;

const DIGITS: &str = "零一二三四五六七八九";

pub fn compare_names(one: &str, other: &str) -> Ordering {
    natord::compare_ignore_case(&with_digits(one), &with_digits(other))
}

/// Writes Chinese numbers in digits, whether they are spelled 一百零二 or 一〇二.
pub(crate) fn with_digits(text: &str) -> String {
    if text.is_ascii() {
        return text.into();
    }
    let (mut written, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(start) = rest.find(|c| value(c).is_some()) {
        written += &rest[..start];
        rest = &rest[start..];
        let end = rest.find(|c| value(c).is_none()).unwrap_or(rest.len());
        written += &number(&rest[..end]).to_string();
        rest = &rest[end..];
    }
    written + rest
}

fn number(numerals: &str) -> u64 {
    let (sum, digits) = numerals.chars().filter_map(value).fold((0u64, 0u64), |(sum, digits), value| match value {
        0..10 => (sum, digits.saturating_mul(10).saturating_add(value)),
        unit => (sum.saturating_add(digits.max(1).saturating_mul(unit)), 0),
    });
    sum.saturating_add(digits)
}

fn value(numeral: char) -> Option<u64> {
    match numeral {
        ..'〇' => None,
        '〇' => Some(0),
        '十' => Some(10),
        '百' => Some(100),
        '千' => Some(1000),
        '０'..='９' => Some(u64::from(numeral) - u64::from('０')),
        _ => DIGITS.chars().zip(0..).find(|&(digit, _)| digit == numeral).map(|(_, value)| value),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chinese_numbers_become_digits() {
        let written = with_digits("卷三 第十局 第二十一局 第一百零二局 第一一〇局 第１２局 a2");
        assert_eq!(written, "卷3 第10局 第21局 第102局 第110局 第12局 a2");
    }
}
