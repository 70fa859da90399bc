//! The text after a fault stays with its game.

use riverrook_records::{AnyRecord, Cause, Format};

use crate::{movetext, read, read_again, read_clean, tree, write};

fn unread(record: &AnyRecord) -> Vec<(Cause, bool, String, String)> {
    record.unread().into_iter().map(|unread| (unread.cause, unread.variation, unread.place(), unread.text)).collect()
}

#[test]
fn the_rest_of_a_line_is_kept_where_it_stood() {
    let games = read("1. e4 (1. d9 d5) e5 2. Nf3 Nf5 {a & [b]} 3. d4 (3. c3) 1-0 {End}");
    assert_eq!(
        movetext(&games.records[0]),
        "1. e4 {[%unread variation unreadable 1. d9 d5]} 1... e5 2. Nf3 \
         {End [%unread illegal 2... Nf5 &#123;a &#38; &#91;b&#93;&#125; 3. d4 (3. c3)]} 1-0"
    );
    assert_eq!(
        unread(&games.records[0]),
        [
            (Cause::Illegal, false, "2... Nf5".into(), "Nf5 {a & [b]} 3. d4 (3. c3)".into()),
            (Cause::Unreadable, true, "1. d9".into(), "d9 d5".into()),
        ]
    );
    let again = read(games.records[0].to_pgn(None));
    assert!(again.warnings[0].to_string().contains("move 2... \"Nf5\" is illegal here"), "{:?}", again.warnings);
}

#[test]
fn it_survives_every_format() {
    let rest = "马８进８ {注释} ; 完\n2. 马二进三 \u{1B}[2J ".repeat(9);
    let records = read(format!("1. 炮二平五 {rest}*")).records;
    assert_eq!(unread(&records[0]), [(Cause::Illegal, false, "1... 马８进８".into(), rest.trim().into())]);
    for format in Format::ALL {
        let (file, losses) = write(&records, format, None);
        assert_eq!(losses, [], "{format}");
        assert_eq!(tree(&read_again(file)[0]), tree(&records[0]), "{format}");
    }
}

#[test]
fn every_reader_keeps_it() {
    // Black's first move starts from an empty square, and has an alternative that must not take its place.
    let game = read_clean("1. C2=5 H8+7 (1... H2+3) 2. H2+3 {note} *");
    let spoiled = |format, from: &[u8], to: &[u8]| {
        let mut file = write(&game, format, None).0;
        let start = file.windows(from.len()).rposition(|bytes| bytes == from).unwrap();
        file[start..][..to.len()].copy_from_slice(to);
        read(file).records.remove(0)
    };
    for (record, parts) in [
        (spoiled(Format::Xqf, &[79 + 24, 67 + 32], &[78 + 24]), ["h8g7 h0g2 {note}", "b9c7"]),
        (spoiled(Format::Json, b"h9g7", b"h8"), ["h8g7 h0g2 {note}", "b9c7"]),
        (spoiled(Format::Dhtmlxq, b"7062", b"71"), ["7162 7967", "1022\ncomment3: note"]),
    ] {
        let texts = String::from_iter(record.unread().into_iter().map(|unread| unread.text));
        assert!(parts.iter().all(|part| texts.contains(part)), "{texts}");
        assert_eq!((record.move_count(), record.unread()[0].number.as_str()), (1, "1..."));
    }
}
