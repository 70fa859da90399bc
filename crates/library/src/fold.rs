//! Text as a search compares it.

use std::collections::HashMap;
use std::sync::LazyLock;

/// Longer texts are cut to this many words, which bounds the work of a search.
const MOST_WORDS: usize = 16;

/// One line without case or accents, so that `le quang liem` finds `Lê Quang Liêm`. Chinese is simplified, and loses
/// the spaces that pad a name of two characters to the width of three.
pub(crate) fn fold(text: &str) -> String {
    let (mut folded, mut is_after_space) = (String::with_capacity(text.len()), false);
    // The acute accent goes first, since it would decompose into a space.
    let letters = text.chars().map(|c| if c == '´' { '\'' } else { c }).flat_map(base_form);
    for c in letters.flat_map(char::to_lowercase) {
        if c.is_whitespace() || c.is_control() {
            is_after_space = true;
            continue;
        }
        if std::mem::take(&mut is_after_space) && !folded.is_empty() && !(is_han(c) && folded.ends_with(is_han)) {
            folded.push(' ');
        }
        folded.push(plain(c));
    }
    folded
}

/// The words of a search, folded.
pub(crate) fn words(text: Option<&str>) -> Vec<String> {
    let words = text.unwrap_or_default().split(|c: char| c.is_whitespace() || ",，、".contains(c));
    words.map(fold).filter(|word| !word.is_empty()).take(MOST_WORDS).collect()
}

/// A character decomposed, without accents, and simplified. `build.rs` makes the table.
fn base_form(c: char) -> impl Iterator<Item = char> {
    static FORMS: LazyLock<HashMap<u32, &str>> = LazyLock::new(|| {
        let (mut forms, mut code) = (HashMap::new(), 0);
        for row in include_str!(concat!(env!("OUT_DIR"), "/base-forms.tsv")).lines() {
            let (distance, form) = row.split_once('\t').expect("a row has two columns");
            code += distance.parse::<u32>().expect("a distance is a number");
            forms.insert(code, form);
        }
        forms
    });
    let form = if c.is_ascii() { None } else { FORMS.get(&c.into()) };
    form.map_or("", |form| form).chars().chain(form.is_none().then_some(c))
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
    use unicode_normalization::UnicodeNormalization;
    use unicode_normalization::char::is_combining_mark;

    use super::*;

    /// Libraries store folded texts, so these must not change.
    #[test]
    fn every_base_form_is_that_of_unicode_and_of_the_table_of_chinese() {
        let simplified = |c: char| if is_han(c) { simplet2s::convert(&c.to_string()) } else { c.to_string() };
        for c in '\0'..=char::MAX {
            let expected = String::from_iter(c.nfkd().filter(|&part| !is_combining_mark(part)).map(simplified));
            assert_eq!(String::from_iter(base_form(c)), expected, "{c:?}");
        }
    }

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
