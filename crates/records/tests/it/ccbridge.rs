//! CBR and CBL, in files that are made here. The samples' tests have real ones.

use riverrook_records::{Format, Limit, Loss, Problem, ReadOptions, Reader, limits, read_all};

use crate::{movetext, read, read_clean, tree, write};

const INDEX: usize = 66_624;

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// Two kings and a chariot, with Black to play move 12, and a variation.
fn record(title: &str, category: &str, comment: &str) -> Vec<u8> {
    let mut bytes = vec![0; 2214];
    let fields = [(0, b"CCBridge Record\0\0\0\0\x02".to_vec()), (180, utf16(title)), (308, utf16(category))];
    for (offset, field) in fields.into_iter().chain([(1076, utf16("吕钦\0stale"))]) {
        bytes[offset..][..field.len()].copy_from_slice(&field);
    }
    for (offset, byte) in [(2076, 1), (2112, 2), (2116, 12), (2120 + 4, 0x25), (2120 + 84, 0x15), (2120 + 81, 0x11)] {
        bytes[offset] = byte;
    }
    let comment = utf16(comment);
    bytes.extend([0, 0, 0, 0, 2 | 4, 0, 4, 13]);
    bytes.extend((comment.len() as u32).to_le_bytes().into_iter().chain(comment));
    bytes.extend([1, 0, 81, 9, 1, 0, 4, 5]);
    bytes
}

/// Each record has its slot's flags and order.
fn library(records: &[(u32, u32, Vec<u8>)]) -> Vec<u8> {
    let mut bytes = b"CCBridgeLibrary\0".to_vec();
    bytes.resize(INDEX + 8 * 276, 0);
    bytes[60] = 8;
    for (place, (flags, order, record)) in records.iter().enumerate() {
        let blocks = record.len().div_ceil(4096);
        let slot = [*flags, *order, blocks as u32, record.len() as u32].map(u32::to_le_bytes);
        bytes[INDEX + 276 * place..][..16].copy_from_slice(slot.as_flattened());
        bytes.extend(record);
        bytes.resize(bytes.len() + 4096 * blocks - record.len(), 0);
    }
    bytes
}

fn three_records() -> Vec<u8> {
    let long = "长".repeat(3000);
    library(&[(7, 0, record("a", "", "x")), (7, 1, record("b", "", &long)), (7, 2, record("c", "", "x"))])
}

fn titles(file: &[u8]) -> (String, Vec<String>) {
    let games = read(file);
    let titles = games.records.iter().map(|record| record.tags().get("Title").unwrap()).collect();
    (titles, games.warnings.iter().map(ToString::to_string).collect())
}

#[test]
fn cbr_is_read_with_its_position_tags_and_tree() {
    let record = &read_clean(record("  残局", "", "上将"))[0];
    assert_eq!(Vec::from_iter(record.tags().iter()), [("Title", "残局"), ("Red", "吕钦")]);
    assert_eq!(tree(record).start, "4k4/9/9/9/9/9/9/9/9/R2K5 b - - 0 12");
    let text = movetext(record);
    assert!(text.contains("上将") && text.contains("(12... ") && text.ends_with("1-0"), "{text}");
    assert_eq!(record.move_count(), 3);
}

#[test]
fn cbr_that_is_cut_short_says_so() {
    let whole = record("a", "", "x");
    for length in (16..whole.len()).filter(|&length| length != 2218) {
        let games = read_all(&whole[..length], ReadOptions::default());
        assert!(!games.is_ok_and(|games| games.warnings.is_empty()), "{length}");
    }
}

#[test]
fn cbl_keeps_its_order_and_categories_and_not_what_was_deleted() {
    let slots = [(7, 2, "c", "残局\\车类/ 单车"), (5, 0, "deleted", ""), (7, 0, "a", "\\"), (7, 1, "b", "开局")];
    let file = library(&slots.map(|(flags, order, title, path)| (flags, order, record(title, path, "x"))));
    assert_eq!(titles(&file), ("abc".into(), vec![]));
    let categories = Reader::new(file.as_slice(), ReadOptions::default()).map(|entry| entry.unwrap().category);
    assert_eq!(Vec::from_iter(categories), [vec![], vec!["开局"], vec!["残局", "车类", "单车"]]);
}

#[test]
fn damage_in_a_cbl_costs_only_its_record() {
    let (whole, slot, second) = (three_records(), INDEX + 276, INDEX + 8 * 276 + 4096);
    assert_eq!(titles(&whole), ("abc".into(), vec![]));
    for (offset, kept, warning) in [
        (second, "ac", Some("game 2: the record does not start as CBR does")),
        (second + 19, "ac", Some("game 2: CBR version 99 is not supported; version 2 is")),
        (second + 2120, "ac", Some("game 2: the board has 0x63, which is no piece")),
        (slot, "abc", None),
        (slot + 8, "abc", None),
        (slot + 15, "abc", None),
    ] {
        let mut file = whole.clone();
        file[offset] = 99;
        assert_eq!(titles(&file), (kept.into(), Vec::from_iter(warning.map(String::from))), "{offset}");
    }
    let mut unlisted = whole.clone();
    unlisted[slot..][..16].fill(0);
    assert_eq!(titles(&unlisted).0, "abc");
    let cut = titles(&whole[..second]);
    assert_eq!(cut, ("a".into(), vec!["game 2: the library ends early, and lacks 2 of its records".into()]));
}

#[test]
fn a_record_over_the_limit_is_passed_over() {
    let mut large = record("a", "", "x");
    large.resize(limits::GAME_BYTES + 9000, 1);
    let games = read(library(&[(7, 0, large), (7, 1, record("b", "", "x"))]));
    assert_eq!((games.records.len(), &games.warnings[0].problem), (1, &Problem::Limit(Limit::GameBytes)));
}

#[test]
fn a_damaged_character_does_not_damage_an_xqf_file() {
    let mut file = record("a", "", "xy");
    file[2227] = 0xD8;
    let games = read(file);
    assert!(games.warnings[0].to_string().contains("UTF-16"));
    let (xqf, losses) = write(&games.records, Format::Xqf, None);
    assert!(movetext(&read_clean(xqf)[0]).contains("{?y}") && losses.contains(&Loss::Characters));
}

#[test]
fn old_ccbridge_files_are_refused_by_name() {
    for (file, name) in [(&b"CCBridge Record\0\0\0\0\x01"[..], "CBR version 1"), (b"CCBridge\x15\0\0\0", "CBL")] {
        for format in [None, "cbl".parse().ok()] {
            let error = read_all(file, ReadOptions { format, ..ReadOptions::default() }).unwrap_err().to_string();
            assert!(error.contains("old CCBridge") && error.contains(name), "{error}");
        }
    }
}

#[test]
fn what_is_read_of_spoiled_ccbridge_files_survives_being_written() {
    let (samples, mut rng) = ([record("a", "b\\c", "注"), three_records()], fastrand::Rng::with_seed(1));
    let places = samples.each_ref().map(|file| Vec::from_iter((0..file.len()).filter(|&at| file[at] != 0).take(160)));
    let mut kept = 0;
    for round in 0..400 {
        let mut file = samples[round % 2].clone();
        for _ in 0..rng.usize(1..4) {
            let at = (rng.choice(&places[round % 2]).unwrap() + rng.usize(..3)).min(file.len() - 1);
            file[at] = rng.u8(..) >> rng.u8(..8);
        }
        file.truncate(if round % 7 == 0 { rng.usize(..file.len()) } else { file.len() });
        for record in Reader::new(file.as_slice(), ReadOptions::default()).flatten().filter_map(|entry| entry.record) {
            let json = write(std::slice::from_ref(&record), Format::Json, None).0;
            assert_eq!(tree(&read(json).records[0]), tree(&record), "round {round}");
            kept += 1;
        }
    }
    assert!(kept > 200, "{kept}");
}
