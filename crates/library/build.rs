//! Writes the table of base forms for `src/fold.rs`. In a browser's download it takes far less room than the hash
//! tables of the two crates that it is made from.
//!
//! Each line is a character's distance from that of the line before, a tab, and its base form.

use std::path::PathBuf;
use std::{env, fs, io};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Decomposed, without accents, and simplified.
fn base_form(c: char) -> String {
    // One character at a time, so that a part of a name folds as it does within the whole.
    let simplified = |part: char| simplet2s::convert(part.encode_utf8(&mut [0; 4]));
    c.nfkd().filter(|&part| !is_combining_mark(part)).map(simplified).collect()
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let (mut table, mut previous) = (String::new(), 0);
    // Unicode's other planes are empty, or for private use.
    for c in ('\0'..'\u{40000}').chain('\u{e0000}'..'\u{e1000}') {
        let form = base_form(c);
        if !form.chars().eq([c]) {
            table += &format!("{}\t{form}\n", u32::from(c) - previous);
            previous = c.into();
        }
    }
    fs::write(PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it")).join("base-forms.tsv"), table)
}
