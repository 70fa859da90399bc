//! Every way a game ends: by its rules, by a decision, or by a player's failure.

use riverrook_rules::{Color, Game, GameKind, Outcome, Reason};
use serde::{Deserialize, Serialize};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, derive_more::Display)]
#[display("{}", self.code().replace('-', " "))]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Resignation,
    Agreement,
    Adjudication,
    Time,
    Crash,
    Stall,
    IllegalMove,
    #[serde(untagged)]
    Rules(Reason),
}

impl Cause {
    pub const ALL: [Self; 14] = [
        Self::Rules(Reason::Checkmate),
        Self::Rules(Reason::Stalemate),
        Self::Rules(Reason::InsufficientMaterial),
        Self::Rules(Reason::Repetition),
        Self::Rules(Reason::PerpetualCheck),
        Self::Rules(Reason::PerpetualChase),
        Self::Rules(Reason::MoveLimit),
        Self::Resignation,
        Self::Agreement,
        Self::Adjudication,
        Self::Time,
        Self::Crash,
        Self::Stall,
        Self::IllegalMove,
    ];

    /// The causes that show a fault in a program rather than weak play.
    pub const FORFEITS: [Self; 4] = [Self::Time, Self::Crash, Self::Stall, Self::IllegalMove];

    /// The name in JSON.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Rules(Reason::Checkmate) => "checkmate",
            Self::Rules(Reason::Stalemate) => "stalemate",
            Self::Rules(Reason::InsufficientMaterial) => "insufficient-material",
            Self::Rules(Reason::Repetition) => "repetition",
            Self::Rules(Reason::PerpetualCheck) => "perpetual-check",
            Self::Rules(Reason::PerpetualChase) => "perpetual-chase",
            Self::Rules(Reason::MoveLimit) => "move-limit",
            Self::Resignation => "resignation",
            Self::Agreement => "agreement",
            Self::Adjudication => "adjudication",
            Self::Time => "time",
            Self::Crash => "crash",
            Self::Stall => "stall",
            Self::IllegalMove => "illegal-move",
        }
    }

    /// The value of PGN's `Termination` tag.
    pub const fn termination(self) -> &'static str {
        match self {
            Self::Rules(_) | Self::Resignation | Self::Agreement => "normal",
            Self::Adjudication => "adjudication",
            Self::Time => "time forfeit",
            Self::Crash | Self::Stall => "abandoned",
            Self::IllegalMove => "rules infraction",
        }
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    /// `None` is a draw.
    pub winner: Option<Color>,
    pub cause: Cause,
    /// What exactly a failing player did.
    pub detail: Option<String>,
}

impl Ending {
    pub const fn new(winner: Option<Color>, cause: Cause) -> Self {
        Self { winner, cause, detail: None }
    }

    /// `color` has run out of time, which only draws if its opponent has nothing left to win with.
    pub fn flag_fall<G: Game>(position: &G, color: Color) -> Self {
        Self::new(position.can_win(!color).then_some(!color), Cause::Time)
    }

    /// `color` gives up, which like a flag fall is a draw against an opponent that cannot win.
    pub fn resignation<G: Game>(position: &G, color: Color) -> Self {
        Self { cause: Cause::Resignation, ..Self::flag_fall(position, color) }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(&self) -> &'static str {
        self.winner.map_or("1/2-1/2", |winner| winner.pick("1-0", "0-1"))
    }

    /// A sentence without its full stop: "White wins by checkmate".
    pub fn describe(&self, game: GameKind) -> String {
        let sentence = match self.winner {
            None => match self.cause {
                Cause::Time => "Draw: time ran out, but the opponent has nothing left to win with".to_owned(),
                Cause::Resignation => "Draw: one side resigned, but the other has nothing left to win with".to_owned(),
                Cause::Rules(reason) => format!("Draw by {reason}"),
                cause => format!("Draw by {cause}"),
            },
            Some(winner) => {
                let (winner, loser) = (game.side_name(winner), game.side_name(!winner));
                match self.cause {
                    Cause::Time => format!("{winner} wins on time"),
                    Cause::Resignation => format!("{winner} wins: {loser} resigned"),
                    Cause::Crash => format!("{winner} wins: {loser} crashed"),
                    Cause::Stall => format!("{winner} wins: {loser} stalled"),
                    Cause::IllegalMove => format!("{winner} wins: {loser} played an illegal move"),
                    Cause::Rules(reason @ (Reason::PerpetualCheck | Reason::PerpetualChase)) => {
                        format!("{winner} wins: {loser} broke the rule against {reason}")
                    }
                    cause => format!("{winner} wins by {cause}"),
                }
            }
        };
        match &self.detail {
            Some(detail) => format!("{sentence} ({detail})"),
            None => sentence,
        }
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        Self::new(outcome.winner, Cause::Rules(outcome.reason))
    }
}
