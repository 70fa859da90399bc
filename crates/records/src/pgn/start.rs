//! Which game a record is of, and where it starts.

use std::any::Any;
use std::sync::LazyLock;

use riverrook_rules::{Chess, Game, GameKind, PositionError, Setup, Xiangqi};

use crate::{Problem, Tags};

/// [`Game::start`] without parsing a FEN for each game of a database.
pub fn standard_start<G: Game>() -> &'static G {
    static STARTS: LazyLock<(Chess, Xiangqi)> = LazyLock::new(|| (Chess::start(), Xiangqi::start()));
    let starts: [&dyn Any; 2] = [&STARTS.0, &STARTS.1];
    starts.into_iter().find_map(<dyn Any>::downcast_ref).expect("there are two games")
}

/// What the tags say about the rules.
pub struct Rules {
    /// `None` if only the moves can tell.
    pub game: Option<GameKind>,
    pub chess960: bool,
}

impl Rules {
    pub fn of(tags: &Tags, fen: Option<&str>) -> Result<Self, Problem> {
        let variant = tags.known("Variant").unwrap_or_default();
        let (named, chess960) = match squeeze(variant).as_str() {
            "" | "standard" | "normal" | "fromposition" | "setup" | "thematic" => (None, false),
            "chess" | "classic" | "classical" | "orthodox" | "odds" | "oddschess" => (Some(GameKind::Chess), false),
            "chess960" | "960" | "fischerandom" | "fischerrandom" | "fischerrandomchess" | "frc" | "dfrc"
            | "freestyle" | "freestylechess" => (Some(GameKind::Chess), true),
            name if is_xiangqi(name) => (Some(GameKind::Xiangqi), false),
            _ => return Err(Problem::Variant(variant.into())),
        };
        let has_xiangqi_tags = || tags.get("Red").is_some() || tags.get("Game").is_some_and(is_xiangqi);
        let game = named.or_else(|| GameKind::of_fen(fen?)).or_else(|| has_xiangqi_tags().then_some(GameKind::Xiangqi));
        Ok(Self { game, chess960 })
    }
}

fn squeeze(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub fn is_xiangqi(name: &str) -> bool {
    matches!(squeeze(name).as_str(), "xiangqi" | "chinesechess" | "象棋" | "中国象棋" | "中國象棋")
}

/// The start position, and whether rights had to be dropped from it: the FENs of odds games often keep the castling
/// right of the rook that was given.
pub fn position<G: Game>(fen: Option<&str>, chess960: bool) -> Result<(G, bool), PositionError> {
    if fen.is_none() && !chess960 {
        return Ok((standard_start::<G>().clone(), false));
    }
    let given = Setup { chess960, ..Setup::from_fen::<G>(fen.unwrap_or(G::START_FEN))? };
    let error = match G::from_setup(&given) {
        Ok(position) => return Ok((position, false)),
        Err(error) => error,
    };
    let mut kept = Setup { castling: String::new(), en_passant: None, ..given.clone() };
    let mut position = G::from_setup(&kept).map_err(|_| error)?;
    let rights = given.castling.chars().map(|letter| (Some(letter), None)).chain([(None, given.en_passant)]);
    for (letter, en_passant) in rights {
        let mut more = Setup { en_passant, ..kept.clone() };
        more.castling.extend(letter);
        if let Ok(valid) = G::from_setup(&more) {
            (kept, position) = (more, valid);
        }
    }
    Ok((position, true))
}
