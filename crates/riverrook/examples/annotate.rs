//! Reviews the games on standard input, in any format, and prints them as annotated PGN.

use std::error::Error;
use std::io::{self, Read, Write};

use riverrook::records::{Format, ReadOptions, Reader, Writer};
use riverrook::review::{Language, Settings, review};

fn annotate(input: impl Read, output: impl Write) -> Result<(), Box<dyn Error>> {
    let mut writer = Writer::new(output, Format::Pgn, None);
    for entry in Reader::new(input, ReadOptions::default()) {
        let entry = entry?;
        entry.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        if let Some(record) = entry.record {
            writer.write(&review(&record, &Settings::default()).annotated(Language::En, None))?;
        }
    }
    writer.finish()?;
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    annotate(io::stdin(), io::stdout())
}

#[test]
fn a_blunder_gets_its_glyph() {
    let mut pgn = Vec::new();
    annotate("1. f3 e5 2. g4 Qh4#".as_bytes(), &mut pgn).unwrap();
    assert!(String::from_utf8(pgn).unwrap().replace('\n', " ").contains("g4 $4"));
}
