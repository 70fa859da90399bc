use riverrook_lab::Tables;
use riverrook_rules::{Chess, Color, Role, Square, Xiangqi};

const VALUES: &str = "pawn 100\nknight 300\nbishop 300\nrook 500\nqueen 900\n";

#[test]
fn tables_read_back_from_their_text() {
    assert_eq!(
        Tables::<Chess>::textbook().to_string().parse::<Tables<Chess>>().unwrap().to_string(),
        Tables::<Chess>::textbook().to_string()
    );
    let xiangqi: Tables<Xiangqi> = Tables::<Xiangqi>::textbook().to_string().parse().unwrap();
    assert_eq!(xiangqi.rows(Role::Knight), Tables::<Xiangqi>::textbook().rows(Role::Knight));
    assert_eq!(VALUES.parse::<Tables<Chess>>().unwrap().to_string(), Tables::<Chess>::material().to_string());
}

#[test]
fn a_table_is_drawn_from_whites_side_and_flipped_for_black() {
    let text = format!("{VALUES}king 0\n0 7 0 0 0 0 0 0\n{}", "0 0 0 0 0 0 0 0\n".repeat(7));
    let tables: Tables<Chess> = text.parse().unwrap();
    let score = |color, name| tables.score((Role::King.of(color), Square::parse::<Chess>(name).unwrap()));
    assert_eq!([score(Color::White, "b8"), score(Color::Black, "b1"), score(Color::Black, "g1")], [7, -7, 0]);
}

#[test]
fn rows_may_come_from_a_spreadsheet_or_a_program() {
    let plain = format!("{VALUES}king 0\n{}", "-1 2 3 4 5 6 7 8\n".repeat(8));
    let expected = plain.parse::<Tables<Chess>>().unwrap().to_string();
    for text in [
        format!("\u{feff}{}", plain.replace('\n', "\r\n").to_uppercase()),
        plain.replace('\n', "\r").replace('-', "\u{2212}"),
        plain.replace(' ', ";").replace('\n', ";;\n"),
        plain.replace("-1", "[-1").replace("8\n", "8], # a rank\n").replace("pawn", "\"pawn\":"),
    ] {
        assert_eq!(text.parse::<Tables<Chess>>().unwrap().to_string(), expected, "{text}");
    }
}

#[test]
fn a_bad_file_names_the_line() {
    let row = "0 0 0 0 0 0 0 0\n";
    for (text, message) in [
        (String::new(), "line 1: the file ends with no value for the pawn"),
        (row.into(), "line 1: a table begins with its piece"),
        ("version 2".into(), "line 1: this Riverrook reads version 1"),
        ("# mine\ncannon 450".into(), "line 2: \"cannon\" is no piece of chess: choose pawn, knight"),
        ("queen 1,000".into(), "line 1: give the queen one value"),
        ("pawn 1.5".into(), "line 1: \"1.5\" is not a whole number"),
        ("pawn 99999999999".into(), "line 1: \"99999999999\" is not a whole number of centipawns within"),
        (format!("{VALUES}rook 1"), "line 6: the rook was given on line 4 already"),
        (format!("{VALUES}1 2 3"), "line 6: this row has 3 numbers, and chess needs 8"),
        (format!("{VALUES}{}king 0", row.repeat(7)), "line 5: the queen's table has 7 rows, and chess needs 8"),
        (format!("{VALUES}{}", row.repeat(9)), "line 14: the queen's table has its 8 rows already"),
        (" ".repeat(70_000), "limited to 64 KiB"),
    ] {
        let error = text.parse::<Tables<Chess>>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
