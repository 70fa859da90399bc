use riverrook_rules::svg::Picture;
use riverrook_rules::{Chess, Game, Notate, Setup, Xiangqi};

#[test]
fn pieces_stand_where_the_side_at_the_bottom_sees_them() {
    let plain = Picture::default();
    let flipped = Picture { flipped: true, ..plain };
    assert!(plain.draw(&Chess::start()).contains(r#"class="white queen" transform="translate(340 740)""#));
    assert!(flipped.draw(&Chess::start()).contains(r#"class="white queen" transform="translate(440 40)""#));
    assert!(plain.draw(&Xiangqi::start()).contains(r#"class="red king" transform="translate(440 940)""#));
    assert_eq!(plain.draw(&Xiangqi::start()).matches("translate").count(), 32);
}

#[test]
fn the_last_move_and_a_check_are_marked() {
    let before = Chess::from_fen("4k3/8/8/8/8/8/8/R3K3 w").unwrap();
    let check = before.read_move("Ra8").unwrap();
    let svg = Picture { last_move: Some(check), flipped: false }.draw(&before.after(check));
    let marks =
        Vec::from_iter(svg.lines().filter(|line| line.contains("opacity")).map(|line| line.split(" width").next()));
    assert_eq!(marks, [r#"<rect x="40" y="740""#, r#"<rect x="40" y="40""#, r#"<rect x="440" y="40""#].map(Some));
}

#[test]
fn what_a_setup_calls_its_castling_rights_stays_text() {
    let setup = Setup::from_fen::<Chess>("4k3/8/8/8/8/8/8/4K3 w <g>&").unwrap();
    assert!(Picture::default().draw_setup::<Chess>(&setup).contains(" w &lt;g&gt;&amp; - 0 1</title>"));
}
