//! A review written into its game, and a review of that.

use riverrook_coach::{Effort, Html, Language, Settings, review, text};

use crate::{quick, record};

const GAME: &str = "1. e4 {[%eval 0.31,40]} e5 {[%eval 0.3]} 2. Bc4 {Mine} Nc6 (2... Nf6) 3. Qh5 Nf6 $13 {Blunder. Oh no} \
                    (3... g6 {safe}) 4. Nf3? Nxh5 5. Nxe5 1-0";

fn annotated(pgn: &str, nodes: u64, language: Language) -> String {
    let settings = Settings { effort: Effort::Nodes(nodes), ..quick() };
    review(&record(pgn), &settings).annotated(language, None).to_pgn(None)
}

fn on_one_line(pgn: &str) -> String {
    pgn.replace('\n', " ")
}

#[test]
fn a_review_of_a_review_equals_a_fresh_one() {
    for game in [GAME, "1. C2=5 A6+5 2. C5+4 E7+5 3. C8+7 R1=2 4. H2+9 {typo} H8+7"] {
        let mut pgn = game.to_owned();
        for (language, nodes) in Language::ALL.into_iter().zip([50, 3000, 200, 1000, 10]) {
            pgn = annotated(&pgn, nodes, language);
            assert_eq!(pgn, annotated(game, nodes, language), "{language}");
        }
    }
}

#[test]
fn the_notes_of_people_and_other_programs_stay() {
    let first = on_one_line(&annotated(GAME, 1000, Language::En));
    for own in ["1. e4 {[%eval 0.31,40]", "e5 {[%eval 0.30]}", "Mine", "(2... Nf6)", "$13", "Blunder. Oh no", "{safe}"]
    {
        assert!(first.contains(own), "{own}: {first}");
    }

    // What was changed after the first review is no longer the review's.
    let eval = first.find("Bc4 {[%eval ").unwrap();
    let mut edited = first.replace("This allows mate in 1", "I allowed mate in 1");
    edited.replace_range(eval..eval + first[eval..].find(']').unwrap(), "Bc4 {[%eval 7.77");
    let second = on_one_line(&annotated(&edited.replace("Qxf7# {", "Qxf7# {The end "), 1000, Language::Pl));
    for own in ["I allowed mate in 1", "[%eval 7.77]", "Qxf7# {The end}"] {
        assert!(second.contains(own), "{own}: {second}");
    }
}

#[test]
fn the_unsigned_reviews_of_the_first_release_are_replaced() {
    let (games, reviewed) = (include_str!("unsigned/games.pgn"), include_str!("unsigned/reviewed.pgn"));
    let reviewed = &reviewed.replace("Anna", "Riverrook");
    let read = |pgn: &str| riverrook_records::read_all(pgn.as_bytes(), Default::default()).unwrap().records;
    let fresh = Vec::from_iter(read(games).iter().map(|game| annotated(&game.to_pgn(None), 100, Language::En)));
    assert_eq!(read(reviewed).len(), 6 * fresh.len());
    for (old, fresh) in read(reviewed).iter().zip(fresh.iter().cycle()) {
        let moves = |pgn: &str| pgn.split_once("\n\n").unwrap().1.to_owned();
        assert_eq!(moves(&annotated(&old.to_pgn(None), 100, Language::En)), moves(fresh), "{}", old.to_pgn(None));
    }
}

#[test]
fn notes_that_are_only_worded_like_a_review_stay() {
    let mut pgn =
        "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {[%eval #1] Blunder. Better was g6.} (3... g6 4. Qf3) 4. Qxf7#".to_owned();
    for _ in 0..2 {
        pgn = on_one_line(&annotated(&pgn, 100, Language::En));
        assert!(pgn.contains("Blunder. Better was g6.") && pgn.contains("(3... g6 4. Qf3"), "{pgn}");
    }
}

#[test]
fn every_form_of_a_review_says_that_its_game_was_cut() {
    let review = review(&record("1. e4 e5 2. Nf3 Nf5 3. d4 {<b>}"), &quick());
    for language in Language::ALL {
        let report = review.report(language, None);
        assert_eq!(report.unread[0].text, "Nf5 3. d4 {<b>}");
        let printed = text(&report, language);
        let sentence = printed.lines().nth(1).unwrap().trim();
        assert!(sentence.contains("2... Nf5") && printed.contains("3. d4"), "{printed}");
        let page = Html { language, notation: None }.game(&review, 1);
        assert!(page.contains(sentence) && page.contains("3. d4 {&lt;b&gt;}"), "{page}");
        let pgn = review.annotated(language, None).to_pgn(None);
        assert!(on_one_line(&pgn).contains(sentence), "{pgn}");
        assert_eq!(record(&pgn).unread(), report.unread);
    }
}
