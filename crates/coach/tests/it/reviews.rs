use riverrook_coach::{Html, Judgement, Language, Review, Settings, review, text};
use riverrook_records::{AnyRecord, Record};
use riverrook_rules::{Chess, Game, History, Xiangqi};
use serde_json::{Value, json};

use crate::{quick, record};

const LEGALS_MATE: &str = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5#";

fn json_of(review: &Review) -> Value {
    json!(review.report(Language::En, None))
}

fn random_game<G: Game>(seed: u64) -> AnyRecord {
    let (mut history, mut rng) = (History::<G>::default(), fastrand::Rng::with_seed(seed));
    while let Some(mv) = rng.choice(history.position().legal_moves()).filter(|_| history.moves().len() < 40) {
        history.push(mv).unwrap();
    }
    Record::from_history(&history).unwrap().into()
}

#[test]
fn threads_and_saving_at_every_step_change_nothing() {
    let game = record(LEGALS_MATE);
    let (mut resumed, settings) = (Review::new(game.clone()), Settings { threads: 3, ..quick() });
    while resumed.advance(&settings) {
        assert!(!resumed.report(Language::En, None).done);
        resumed = Review::resume(game.clone(), &resumed.save());
    }
    let whole = json_of(&review(&game, &quick()));
    assert_eq!(json_of(&resumed), whole);
    assert_eq!(whole["moves"][9]["motifs"][0], "allows-mate");
    assert_eq!(whole["moves"][12]["score"], json!({ "mate": 0, "winner": "white" }));
}

#[test]
fn a_stopped_review_keeps_what_it_has() {
    let (mut review, settings) = (Review::new(record(LEGALS_MATE)), quick());
    assert!(review.advance(&settings));
    settings.signals.stop();
    assert!(!review.advance(&settings));
    assert_eq!(review.progress(), (7, 13));
    assert!(text(&review.report(Language::En, None), Language::En).contains("stopped"));
}

#[test]
fn a_saved_review_is_kept_as_far_as_it_fits() {
    let saved = review(&record(LEGALS_MATE), &quick()).save();
    let progress = |pgn, saved: &str| Review::resume(record(pgn), saved).progress();
    assert_eq!(progress("1. e4 e5 2. Nf3 Nc6 3. Bc4", &saved), (3, 5));
    assert_eq!(progress("1. C2=5", &saved), (0, 1));
    assert_eq!(progress(LEGALS_MATE, &saved[..saved.len() / 2]), (0, 13));
}

#[test]
fn odd_games_are_reviewed_as_far_as_makes_sense() {
    let reviewed = |pgn| json_of(&review(&record(pgn), &quick()));
    let empty = reviewed("[White \"A\"]\n\n*");
    assert_eq!((&empty["done"], &empty["accuracy"]), (&json!(true), &json!({ "white": null, "black": null })));

    let passed = reviewed("1. e4 d5 2. -- dxe4");
    assert_eq!([&passed["moves"][2]["judgement"], &passed["moves"][2]["accuracy"]], [&Value::Null; 2]);

    let black_first = reviewed("[FEN \"4k3/8/8/8/8/8/3q4/K6Q b - - 0 40\"]\n\n40... Qd1+");
    assert_eq!((&black_first["moves"][0]["number"], &black_first["accuracy"]["white"]), (&json!(40), &Value::Null));
    assert_eq!(black_first["moves"][0]["motifs"][0], "hangs-piece");

    // The search would find a move here, but the game is over.
    let repeated = reviewed("[FEN \"7k/8/8/8/8/8/8/KQ6 b - - 0 1\"]\n\n1... Kg8 Qb2 Kf8 Qb1 Kg8 Qb2 Kf8 Qb1 Kg8");
    assert_eq!(repeated["moves"][8]["score"], json!({ "cp": 0 }));
}

#[test]
fn every_mistake_of_random_play_is_told_in_every_language_and_form() {
    for game in (0..2).flat_map(|seed| [random_game::<Chess>(seed), random_game::<Xiangqi>(seed)]) {
        let review = review(&game, &quick());
        for language in Language::ALL {
            let report = review.report(language, None);
            assert!(report.done && report.moves.iter().any(|it| it.judgement == Some(Judgement::Blunder)));
            for reviewed in report.moves.iter().filter(|it| it.judgement.is_some()) {
                let (told, best) = (reviewed.explanation.as_ref().unwrap(), reviewed.best_text.as_ref().unwrap());
                assert!(told.contains(best) && *best != reviewed.text, "{told}");
            }
        }
        assert!(Html { language: Language::Th, notation: None }.game(&review, 1).contains("<section"));

        // The annotated game reads back as the same game, and annotating that adds nothing.
        let pgn = review.annotated(Language::En, None).to_pgn(None);
        let again = Review::resume(record(&pgn), &review.save());
        assert_eq!(again.progress(), review.progress());
        assert_eq!(again.annotated(Language::En, None).to_pgn(None), pgn);
    }
}

#[test]
fn a_game_that_goes_on_past_the_move_limit_has_one_blunder_and_it_names_the_rule() {
    let game = record("[FEN \"3r2k1/5pp1/7p/8/8/8/5PPP/Q5K1 w - - 98 90\"]\n\n90. Qb1 Rd7 91. Qc1 Rd6 92. h3 1-0");
    let moves = review(&game, &quick()).report(Language::En, None).moves;
    assert_eq!(moves[0].motifs, ["move-limit"]);
    assert!(moves[1..].iter().all(|reviewed| reviewed.judgement.is_none()));
}
