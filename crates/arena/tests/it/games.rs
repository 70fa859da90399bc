use std::convert::Infallible;
use std::time::Duration;

use riverrook_arena::{Adjudication, Cause, Ending, Failure, LiveGame, Player, Reply, Thought, TimeControl, Turn};
use riverrook_engine::{Score, Signals};
use riverrook_records::{GameResult, ReadOptions, read_all};
use riverrook_rules::{Chess, Color, Game, Move, Notate, Notation, Reason, Xiangqi};

use crate::history;

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn timed<G: Game>(fen: &str, control: &str) -> LiveGame<G> {
    LiveGame::new(history(fen, ""), [control.parse::<TimeControl>().ok(); 2])
}

fn play<G: Game>(game: &mut LiveGame<G>, moves: &str, elapsed: Duration) {
    for text in moves.split_whitespace() {
        game.play(game.position().read_move(text).unwrap(), elapsed).unwrap();
    }
}

/// Plays its moves with one score for all, and resigns when it has no more.
struct Scripted(std::str::SplitWhitespace<'static>, Option<Score>);

impl<G: Game> Player<G> for Scripted {
    fn name(&self) -> &str {
        "scripted"
    }

    fn new_game(&mut self, _: &G) -> Result<(), Failure> {
        Ok(())
    }

    fn think(&mut self, turn: &Turn<G>, _: &Signals, _: &mut dyn FnMut(&Thought)) -> Result<Reply, Failure> {
        let mv = turn.history.position().read_move(self.0.next().ok_or(Failure::Resigned)?).unwrap_or(Move::NULL);
        Ok(Reply { mv, thought: Thought { score: self.1, ..Thought::default() } })
    }
}

fn scripted<G: Game>(fen: &str, sides: [(&'static str, Option<Score>); 2], rules: Adjudication) -> LiveGame<G> {
    let [mut white, mut black] = sides.map(|(moves, score)| Scripted(moves.split_whitespace(), score));
    let mut game = timed(fen, "60");
    let Ok(()) = game.play_out::<Infallible>([&mut white, &mut black], rules, &Signals::default(), |_| Ok(()));
    game
}

fn verdict<G: Game>(game: &LiveGame<G>) -> (Option<Color>, Cause, usize) {
    let ending = game.ending().expect("the game is over");
    (ending.winner, ending.cause, game.played().len())
}

#[test]
fn a_late_move_loses_on_time_and_is_not_played() {
    let mut game = timed::<Chess>("", "1+0.5").with_margin(ms(50));
    play(&mut game, "e2e4", ms(1_050));
    assert_eq!(game.clock(Color::White).unwrap().remaining(), ms(500));
    play(&mut game, "e7e5", ms(1_051));
    assert_eq!(verdict(&game), (Some(Color::White), Cause::Time, 1));
}

#[test]
fn a_player_that_has_no_move_after_its_flag_fell_loses_on_time() {
    for failure in [Failure::ClaimedDraw, Failure::IllegalMove("no move".into())] {
        let mut game = timed::<Xiangqi>("", "1");
        game.accept(Err(failure), ms(1_001));
        assert_eq!(verdict(&game), (Some(Color::Black), Cause::Time, 0));
    }
}

#[test]
fn a_flag_against_a_side_that_cannot_win_is_a_draw() {
    let mut chess = timed::<Chess>("4k3/8/8/8/8/8/8/3QK3 w - - 0 1", "1");
    chess.check_flag(ms(1_001));
    assert_eq!(chess.ending(), Some(&Ending::new(None, Cause::Time)));
    let mut xiangqi = timed::<Xiangqi>("3k5/4a4/9/9/9/9/9/9/9/R3K4 w - - 0 1", "1");
    xiangqi.check_flag(ms(1_001));
    assert_eq!(xiangqi.ending(), Some(&Ending::new(None, Cause::Time)));
}

#[test]
fn taking_back_restores_times_and_captures_and_reopens_the_game() {
    let mut game = timed::<Chess>("", "10+1");
    play(&mut game, "e2e4 a7a6 e4e5 d7d5 e5d6 d8d6 f1a6 a8a6", ms(2_000));
    let captured = |game: &LiveGame<Chess>| {
        Color::ALL.map(|color| game.captured_by(color).iter().map(|piece| piece.letter()).collect::<String>())
    };
    assert_eq!(captured(&game), ["pp", "BP"]);
    game.resign(Color::White);
    assert!(game.play(game.position().legal_moves()[0], ms(1)).is_err());

    game.take_back();
    assert_eq!(game.ending(), None);
    assert_eq!(captured(&game), ["pp", "P"]);
    assert_eq!(Color::ALL.map(|color| game.thinking_time(color)), [ms(8_000), ms(6_000)]);
    assert_eq!(Color::ALL.map(|color| game.clock(color).unwrap().remaining()), [ms(6_000), ms(7_000)]);
}

#[test]
fn the_loop_ends_a_game_by_the_rules_or_against_a_failing_player() {
    let end = |white, black| verdict(&scripted::<Chess>("", [(white, None), (black, None)], Adjudication::default()));
    assert_eq!(end("f2f3 g2g4", "e7e5 d8h4"), (Some(Color::Black), Cause::Rules(Reason::Checkmate), 4));
    assert_eq!(end("e2e4", "e7e4"), (Some(Color::White), Cause::IllegalMove, 1));
    assert_eq!(end("e2e4", "e7e5"), (Some(Color::Black), Cause::Resignation, 2));
}

#[test]
fn a_perpetual_chase_loses() {
    let moves = [("a0b0 b0c0 c0b0 b0c0 c0b0 b0c0", None), ("b7c7 c7b7 b7c7 c7b7 b7c7", None)];
    let game = scripted::<Xiangqi>("3k5/9/1c7/9/9/9/9/9/9/R3K4 w - - 0 1", moves, Adjudication::default());
    assert_eq!(verdict(&game), (Some(Color::Black), Cause::Rules(Reason::PerpetualChase), 9));
}

#[test]
fn adjudication_needs_both_players_to_agree() {
    let end = |white, black, rules| {
        verdict(&scripted::<Chess>("", [("g1f3 b1c3 f3g5 c3b5", white), ("g8f6 b8c6 f6g4 c6b4", black)], rules))
    };
    let cp = |cp| Some(Score::Cp(cp));
    let played_out = (Some(Color::Black), Cause::Resignation, 8);
    let win = Adjudication { win: "500,2".parse().ok(), ..Adjudication::default() };
    assert_eq!(end(cp(-500), Some(Score::Mate(9)), win), (Some(Color::Black), Cause::Adjudication, 4));
    assert_eq!(end(cp(900), cp(-600), win), (Some(Color::White), Cause::Adjudication, 4));
    assert_eq!(end(cp(900), cp(900), win), played_out);
    assert_eq!(end(cp(900), None, win), played_out);

    let draw = Adjudication { draw: "10,2,4".parse().ok(), ..Adjudication::default() };
    assert_eq!(end(cp(10), cp(-3), draw), (None, Cause::Adjudication, 6));
    assert_eq!(end(cp(0), cp(11), draw), played_out);

    let short = Adjudication { max_moves: Some(1), ..Adjudication::default() };
    assert_eq!(end(None, None, short), (None, Cause::Adjudication, 2));
}

#[test]
fn an_engine_takes_a_draw_when_losing_or_late_in_a_level_game() {
    let accepts = |move_number: u16, score| {
        let fen = format!("4k3/p7/8/8/8/8/P7/4K3 w - - 0 {move_number}");
        scripted::<Chess>(&fen, [("a2a3", score), ("", None)], Adjudication::default()).accepts_draw(Color::White)
    };
    let scores = [Some(Score::Mate(-5)), Some(Score::Cp(-150)), Some(Score::Cp(0)), Some(Score::Cp(21)), None];
    assert_eq!(scores.map(|score| accepts(1, score)), [true, true, false, false, false]);
    assert_eq!(scores.map(|score| accepts(30, score)), [true, true, true, false, false]);
}

#[test]
fn a_game_resumed_from_its_pgn_has_the_same_clocks_and_scores() {
    let mut game = LiveGame::<Xiangqi>::new(history("", "h2e2"), ["60+1".parse().ok(), "2/30".parse().ok()]);
    play(&mut game, "h9g7 h0g2", ms(1_234));
    let thought = Thought { score: Some(Score::Cp(35)), depth: Some(7), ..Thought::default() };
    game.accept(Ok(Reply { mv: game.position().read_move("i9h9").unwrap(), thought }), ms(20));
    game.resign(Color::White);

    let pgn = game.record("Test", ["a", "b"]).unwrap().to_pgn(Notation::Wxf);
    assert!(pgn.contains("[%eval -0.35,7]"), "{pgn}");
    let record = read_all(pgn.as_bytes(), ReadOptions::default()).unwrap().records.remove(0);
    assert_eq!(record.result(), GameResult::BlackWins);
    let resumed = LiveGame::<Xiangqi>::resume(&record.into_game().unwrap(), [None; 2]);
    assert_eq!(resumed.history().moves(), game.history().moves());
    assert_eq!(resumed.played(), game.played());
}
