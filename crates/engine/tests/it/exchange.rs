use riverrook_engine::{EngineGame, exchange};
use riverrook_rules::{Chess, Xiangqi};

use crate::played;

fn assert_nets<G: EngineGame>(fen: &str, text: &str, material: i32) {
    let history = played::<G>(fen, text);
    let at_least = |threshold| exchange::at_least(history.start(), history.moves()[0], threshold);
    assert!(at_least(material) && !at_least(material + 1), "{text} in {fen}");
}

#[test]
fn chess_exchanges_see_through_sliders() {
    assert_nets::<Chess>("3r3k/8/8/3p4/8/8/3R4/K7 w", "d2d5", -400);
    assert_nets::<Chess>("3r3k/8/8/3p4/8/8/3R4/K2R4 w", "d2d5", 100);
    assert_nets::<Chess>("8/8/4k3/3p4/8/8/3R4/K2R4 w", "d2d5", 100);
    assert_nets::<Chess>("7r/1P6/7k/8/8/8/8/K7 w", "b7b8q", -100);
}

#[test]
fn xiangqi_exchanges_follow_screens_and_legs() {
    // The cannon defends only over a screen.
    assert_nets::<Xiangqi>("c3k4/9/b8/p8/9/9/9/R8/9/3K5 w", "a2a6", -800);
    assert_nets::<Xiangqi>("c3k4/9/9/p8/9/9/9/R8/9/3K5 w", "a2a6", 100);
    // The horse defends only while its leg is free.
    assert_nets::<Xiangqi>("4k4/9/9/9/1c7/1R7/9/9/9/3K5 w", "b4b5", 450);
    assert_nets::<Xiangqi>("4k4/9/2n6/9/1c7/1R7/9/9/9/3K5 w", "b4b5", -450);
    assert_nets::<Xiangqi>("4k4/9/2n6/2p6/1c7/1R7/9/9/9/3K5 w", "b4b5", 450);
}
