use riverrook_records::with_record;

use crate::read_clean;

fn opening(moves: &str) -> Option<String> {
    let opening = with_record!(&read_clean(moves)[0], record => record.opening())?;
    Some(format!("{} {}", opening.code, opening.name))
}

#[test]
#[ignore = "reads ../shared/data"]
fn every_line_of_the_eco_table_gets_its_name() {
    let table = riverrook_testdata::text("chess/eco.tsv");
    for row in table.lines().skip(1) {
        let (name, moves) = row.rsplit_once('\t').unwrap();
        assert_eq!(opening(moves), Some(name.replace('\t', " ")), "{moves}");
    }
}

#[test]
fn transpositions_and_mirror_images_count() {
    assert_eq!(opening("1. Nf3 Nc6 2. e4 e5 3. Bb5 h5 4. a3").unwrap(), "C60 Ruy Lopez");
    for line in ["C2=5 H8+7 H2+3 R9=8 R1=2 H2+3", "C2=5 H2+3 H2+3 H8+7 R1=2 R9=8 P9+1", "C8=5 H2+3 H8+7 R1=2 R9=8 H8+7"]
    {
        assert_eq!(opening(line).unwrap(), "C00 Screen Horses");
    }
    assert_eq!(opening("K5+1"), None);
    assert_eq!(opening("[Variant \"Chess960\"] 1. e4"), None);
}
