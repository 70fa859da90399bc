//! Text as a search compares it.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Longer texts are cut to this many words, which bounds the work of a search.
const MOST_WORDS: usize = 16;

/// One line without case or accents, so that `le quang liem` finds `Lê Quang Liêm`. Chinese is simplified, and loses
/// the spaces that pad a name of two characters to the width of three.
pub(crate) fn fold(text: &str) -> String {
    let (mut folded, mut is_after_space) = (String::with_capacity(text.len()), false);
    // The acute accent goes first, since it would decompose into a space.
    let letters = text.chars().map(|c| if c == '´' { '\'' } else { c }).nfkd();
    for c in letters.filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase) {
        if c.is_whitespace() || c.is_control() {
            is_after_space = true;
            continue;
        }
        if std::mem::take(&mut is_after_space) && !folded.is_empty() && !(is_han(c) && folded.ends_with(is_han)) {
            folded.push(' ');
        }
        // One character at a time, so that a part of a name folds as it does within the whole.
        if is_han(c) {
            folded += &simplet2s::convert(c.encode_utf8(&mut [0; 4]));
        } else {
            folded.push(plain(c));
        }
    }
    folded
}

/// The words of a search, folded.
pub(crate) fn words(text: Option<&str>) -> Vec<String> {
    let words = text.unwrap_or_default().split(|c: char| c.is_whitespace() || ",，、".contains(c));
    words.map(fold).filter(|word| !word.is_empty()).take(MOST_WORDS).collect()
}

fn is_han(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}')
}

/// What Unicode does not decompose.
fn plain(c: char) -> char {
    match c {
        'đ' => 'd',
        'ł' => 'l',
        'ø' => 'o',
        'ı' => 'i',
        '‘' | '’' | 'ʼ' | '`' | '′' => '\'',
        '“' | '”' | '„' => '"',
        '‐' | '–' | '—' => '-',
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_people_type_folds_like_what_files_hold() {
        for (typed, stored) in [
            ("吕钦", "吕  钦"),
            ("吕钦", "呂\u{3000}欽"),
            ("胡荣华", "胡榮華"),
            ("O’Kelly", "O'Kelly"),
            ("king´s gambit", "King's\tGambit "),
            ("le quang liem", "Lê Quang Liêm"),
        ] {
            assert_eq!(fold(typed), fold(stored));
        }
        assert_eq!(words(Some(" Kasparov,Garry 吕 钦")), ["kasparov", "garry", "吕", "钦"]);
    }
}
