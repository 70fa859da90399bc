//! The forms in which a job holds games and files.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use riverrook_rules::{Game, GameKind, History, Move};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A start position and the moves played from it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Line {
    pub game: GameKind,
    fen: String,
    chess960: bool,
    moves: Vec<u16>,
}

impl Line {
    pub fn pack<G: Game>(history: &History<G>) -> Self {
        let (start, moves) = (history.start(), history.moves().iter().map(|mv| mv.to_bits()).collect());
        Self { game: G::KIND, fen: start.explicit_fen(), chess960: start.is_chess960(), moves }
    }

    pub fn unpack<G: Game>(&self) -> anyhow::Result<History<G>> {
        let mut history = History::new(G::from_fen_with(&self.fen, self.chess960)?);
        self.moves.iter().try_for_each(|&bits| history.push(Move::from_bits(bits)))?;
        Ok(history)
    }
}

/// Bytes that travel in JSON as Base64.
#[derive(Debug)]
pub struct Bytes(pub Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        STANDARD.encode(&self.0).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        STANDARD.decode(String::deserialize(deserializer)?).map(Self).map_err(D::Error::custom)
    }
}
