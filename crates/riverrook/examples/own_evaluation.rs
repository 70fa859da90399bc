//! An evaluation of your own, searched by alpha-beta, plays Riverrook's first level in both games.

use riverrook::engine::{Engine, EngineGame, Level, Limits, Signals};
use riverrook::lab::{Algorithm, Evaluation, EvaluationError, Search};
use riverrook::records::Record;
use riverrook::{Chess, Color, History, Xiangqi};

/// Material, and a little for each step towards the opponent. Scores are centipawns from White's side.
fn advancing<G: EngineGame>(position: &G) -> i32 {
    let worth = position.pieces().map(|(piece, square)| {
        let steps = square.relative_to::<G>(piece.color()).rank::<G>() as i32;
        piece.color().pick(1, -1) * (G::PIECE_VALUES[piece.role().index()] + 3 * steps)
    });
    worth.sum()
}

fn play<G: EngineGame>() -> Result<Record<G>, EvaluationError> {
    let evaluation = Evaluation::custom("advancing", |position| Ok(advancing(position)));
    let (mut opponent, signals) = (Engine::new(), Signals::default());
    opponent.set_level(Level::LOWEST);

    let mut game = History::new(G::start());
    while game.outcome().is_none() {
        let best = match game.position().turn() {
            Color::White => {
                Search::new(Algorithm::Ordered, 2).run(game.position(), &evaluation, &signals, &mut |_| {})?.best()
            }
            Color::Black => opponent.search(&game, &Limits::default(), &signals, &mut |_| {}).best(),
        };
        game.push(best.expect("a game that is not over has a move"))?;
    }
    let mut record = Record::from_history(&game)?;
    record.set_player(Color::White, evaluation.name());
    record.set_player(Color::Black, "Level 1");
    Ok(record)
}

fn main() -> Result<(), EvaluationError> {
    print!("{}", play::<Chess>()?.to_pgn(riverrook::Notation::San));
    print!("{}", play::<Xiangqi>()?.to_pgn(riverrook::Notation::Wxf));
    Ok(())
}

#[test]
fn both_games_are_played_to_their_end() {
    for result in [play::<Chess>().unwrap().result, play::<Xiangqi>().unwrap().result] {
        assert_ne!(result, riverrook::records::GameResult::Unfinished);
    }
}
