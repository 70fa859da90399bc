//! Reading what follows `position` or `probe`.

use riverrook_rules::notation::{coordinate, excerpt};
use riverrook_rules::{Game, GameKind, History, Move};

use crate::seat::Context;

const MAX_PLIES: usize = 20_000;

pub fn read<G: Game>(arguments: &str, context: Context) -> Result<History<G>, String> {
    let mut words = arguments.split_whitespace();
    let start: Vec<&str> = words.by_ref().take_while(|&word| word != "moves").collect();
    let fen = match start.as_slice() {
        ["startpos"] => G::START_FEN.into(),
        ["fen", fields @ ..] => fields.join(" "),
        _ => return Err("position needs `startpos` or `fen FEN`, and then perhaps `moves`".into()),
    };
    if let Some(other) = GameKind::of_fen(&fen).filter(|&game| game != G::KIND) {
        return Err(format!("this is a {other} position: set UCI_Variant to {other} first"));
    }
    let chess960 = context.options.chess960 && G::KIND.has_chess960();
    let start = G::from_fen_with(&fen, chess960).map_err(|error| error.to_string())?;
    // The option, and not letters such as `HAha`, decides how castling is written wherever it can.
    let mut history = History::new(G::from_fen_with(&start.fen(), chess960).unwrap_or(start));
    for (index, text) in words.enumerate() {
        if index == MAX_PLIES {
            return Err(format!("a game may have at most {MAX_PLIES} plies"));
        }
        let mv = match text {
            "0000" => Some(Move::NULL),
            _ => coordinate::read(history.position(), text, context.style.first_rank),
        };
        if mv.is_none_or(|mv| history.push(mv).is_err()) {
            return Err(format!("move {}, {}, is illegal in {}", index + 1, excerpt(text), history.position().fen()));
        }
    }
    Ok(history)
}
