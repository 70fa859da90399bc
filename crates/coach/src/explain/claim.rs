//! What an explanation asserts, in a form that another program can check.

use riverrook_rules::{Bitboard, Color, Game, Role, Square};
use serde::Serialize;

use super::features::Feature;
use super::trades::Upshot;

/// A fact about the position after `ply` moves of a line.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Claim {
    pub(crate) line: Branch,
    pub(crate) ply: usize,
    #[serde(flatten)]
    pub(crate) fact: Fact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Branch {
    /// What the move allowed.
    Refutation,
    /// What it missed.
    BestLine,
}

/// A piece where it stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Spot {
    pub side: Color,
    pub role: Role,
    pub square: String,
    #[serde(skip)]
    pub at: Square,
    #[serde(skip)]
    pub on_file: OnFile,
}

/// A piece's place among its like on its file, as its own side sees them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum OnFile {
    Alone,
    Front,
    Rear,
    OneOfMany,
}

impl Spot {
    pub fn new<G: Game>(position: &G, at: Square) -> Self {
        let piece = position.piece_at(at).expect("a claim is about a piece");
        let shares_file = |other: &Square| *other != at && other.file::<G>() == at.file::<G>();
        let advance = |square: Square| square.relative_to::<G>(piece.color()).rank::<G>();
        let on_file = match Vec::from_iter(position.by_piece(piece).squares().filter(shares_file))[..] {
            [] => OnFile::Alone,
            [other] if advance(at) > advance(other) => OnFile::Front,
            [_] => OnFile::Rear,
            _ => OnFile::OneOfMany,
        };
        Self { side: piece.color(), role: piece.role(), square: at.name::<G>(), at, on_file }
    }
}

/// Each favours the side that begins the line.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(crate) enum Fact {
    /// The next move takes it, and nothing can take back.
    Undefended {
        target: Spot,
    },
    /// The next move takes it with a piece of less value.
    CheaperAttacker {
        attacker: Spot,
        target: Spot,
    },
    /// The next move takes it, and it has more attackers than defenders.
    Outnumbered {
        target: Spot,
    },
    /// The next move takes it, and the exchange on its square is won for some other reason.
    Underdefended {
        target: Spot,
    },
    /// It has just captured a piece of less value, and the next move takes it.
    BadExchange {
        target: Spot,
        took: Role,
    },
    /// It has just captured, and the next move takes it.
    Recapture {
        target: Spot,
    },
    Fork {
        attacker: Spot,
        target: Spot,
        other: Spot,
    },
    Pin {
        attacker: Spot,
        target: Spot,
        behind: Spot,
    },
    /// Taking the piece that has just moved would expose the one behind.
    PinnedDefender {
        attacker: Spot,
        defender: Spot,
        behind: Spot,
    },
    Skewer {
        attacker: Spot,
        front: Spot,
        target: Spot,
    },
    /// The last move, by another piece, has opened this attack.
    DiscoveredAttack {
        attacker: Spot,
        target: Spot,
    },
    /// It can be won where it stands and wherever it goes.
    Trapped {
        target: Spot,
    },
    /// The line takes or draws away the defender, and then takes the target.
    RemovesDefender {
        defender: Spot,
        target: Spot,
    },
    /// It guards two pieces. The line takes `other`, it takes back, and the line takes the target.
    Overloaded {
        defender: Spot,
        target: Spot,
        other: Spot,
    },
    /// Both can be won, the last move having added one of the threats, and the line takes the target.
    DoubleThreat {
        target: Spot,
        other: Spot,
    },
    /// The last move threatens to win it, or adds to its attackers, and the line takes it in the end.
    Hunted {
        attacker: Spot,
        target: Spot,
    },
    /// The first move threatens to win it. The reply parries that, and the line wins something else.
    Threat {
        attacker: Spot,
        target: Spot,
    },
    /// It has just captured. The next move is a check, a capture or a threat, and only the one after takes it.
    InBetween {
        target: Spot,
    },
    /// The next move takes it en passant.
    EnPassant {
        target: Spot,
    },
    /// The line goes on until the target takes this pawn on one of the last two ranks, and is taken for it.
    CostlyPawn {
        pawn: Spot,
        target: Spot,
    },
    /// The piece that has just moved threatens to win the target, which the next move takes away.
    Tempo {
        attacker: Spot,
        target: Spot,
    },
    /// The captures up to here, which begin with the judged move or the line's first, are an even trade.
    Exchange {
        upshot: Upshot,
    },
    CannonScreen {
        attacker: Spot,
        screen: Spot,
        target: Spot,
    },
    /// One cannon gives check with the other as its screen.
    DoubledCannons {
        attacker: Spot,
        screen: Spot,
    },
    /// But for the blocker, the horse would attack the piece that has just moved.
    BlockedLeg {
        horse: Spot,
        blocker: Spot,
    },
    /// Going to this square would leave the kings facing.
    FacingKings {
        defender: Spot,
        to: String,
        captures: bool,
    },
    /// The mated king is shut in on its back rank by its own pieces.
    BackRank {
        target: Spot,
    },
    /// The line ends here with no legal move, after so many moves at most.
    Mate {
        moves: usize,
    },
    /// If the side to move passed, the other would mate at once.
    MateThreat,
    /// Every move of one side so far has given check.
    Checks {
        count: usize,
    },
    /// The next move promotes.
    Promotion {
        to: String,
    },
    /// The captures up to here, less like for like. `with_move` counts what the reviewed move itself took.
    Material {
        won: Vec<Role>,
        given: Vec<Role>,
        with_move: bool,
    },
    /// The line ends in stalemate, and no defence avoids a draw.
    Stalemate,
    /// The position has stood before, and no defence avoids a draw.
    Repetition,
    /// The rules end the game here against the side that kept checking or chasing, which had no other move in the line.
    Perpetual,
    /// The move limit is reached.
    MoveLimit,
    /// The move limit is so many plies away.
    LimitNear {
        plies: u16,
    },
    /// The last move has set the count towards the move limit back to nothing.
    CountRestarts,
    /// A capture has led to an ending that the built-in tables give as won, or else as drawn.
    KnownEnding {
        is_won: bool,
    },
    /// The other line does not have it.
    #[serde(untagged)]
    Feature(Feature),
}

impl Fact {
    /// Whether it says that the next move simply wins a piece.
    pub fn is_weakness(&self) -> bool {
        matches!(
            self,
            Self::Undefended { .. }
                | Self::CheaperAttacker { .. }
                | Self::Outnumbered { .. }
                | Self::Underdefended { .. }
        )
    }

    /// Whether it tells why a position is better, and not what a line wins.
    pub fn is_quiet(&self) -> bool {
        matches!(self, Self::Feature(_) | Self::Exchange { .. } | Self::Tempo { .. } | Self::CountRestarts)
    }

    /// The pieces that it names, under the names that the sentences use.
    pub fn pieces(&self) -> Vec<(&'static str, &Spot)> {
        macro_rules! named {
            ($($name:ident),*) => { vec![$((stringify!($name), $name)),*] };
        }
        match self {
            Self::Undefended { target }
            | Self::Outnumbered { target }
            | Self::Underdefended { target }
            | Self::BadExchange { target, .. }
            | Self::Recapture { target }
            | Self::Trapped { target }
            | Self::InBetween { target }
            | Self::EnPassant { target }
            | Self::Feature(Feature { target, other: None, .. })
            | Self::BackRank { target } => named![target],
            Self::CheaperAttacker { attacker, target }
            | Self::DiscoveredAttack { attacker, target }
            | Self::Hunted { attacker, target }
            | Self::Threat { attacker, target }
            | Self::Tempo { attacker, target } => {
                named![attacker, target]
            }
            Self::DoubleThreat { target, other } | Self::Feature(Feature { target, other: Some(other), .. }) => {
                named![target, other]
            }
            Self::Overloaded { defender, target, other } => named![defender, target, other],
            Self::CostlyPawn { pawn, target } => named![pawn, target],
            Self::Fork { attacker, target, other } => named![attacker, target, other],
            Self::Pin { attacker, target, behind } => named![attacker, target, behind],
            Self::PinnedDefender { attacker, defender, behind } => named![attacker, defender, behind],
            Self::Skewer { attacker, front, target } => named![attacker, front, target],
            Self::RemovesDefender { defender, target } => named![defender, target],
            Self::CannonScreen { attacker, screen, target } => named![attacker, screen, target],
            Self::DoubledCannons { attacker, screen } => named![attacker, screen],
            Self::BlockedLeg { horse, blocker } => named![horse, blocker],
            Self::FacingKings { defender, .. } => named![defender],
            _ => Vec::new(),
        }
    }
}

impl Claim {
    /// The name under which scripts know it.
    pub(crate) fn motif(&self) -> &'static str {
        let either = |allowed, missed| if self.line == Branch::Refutation { allowed } else { missed };
        match &self.fact {
            Fact::Undefended { target }
            | Fact::CheaperAttacker { target, .. }
            | Fact::Outnumbered { target }
            | Fact::Underdefended { target } => match (self.ply, target.role) {
                (0, Role::Pawn) => either("hangs-pawn", "misses-capture"),
                (0, _) => either("hangs-piece", "misses-capture"),
                _ => "loose-piece",
            },
            Fact::BadExchange { .. } => "bad-exchange",
            Fact::Recapture { .. } => "misses-capture",
            Fact::Fork { .. } => "fork",
            Fact::Pin { .. } | Fact::PinnedDefender { .. } => "pin",
            Fact::Skewer { .. } => "skewer",
            Fact::DiscoveredAttack { .. } => "discovered-attack",
            Fact::Trapped { .. } => "trapped-piece",
            Fact::RemovesDefender { .. } => "removes-defender",
            Fact::CannonScreen { .. } => "cannon-screen",
            Fact::DoubledCannons { .. } => "doubled-cannons",
            Fact::BlockedLeg { .. } => "blocked-leg",
            Fact::FacingKings { .. } => "facing-kings",
            Fact::BackRank { .. } => "back-rank",
            Fact::Mate { .. } => either("allows-mate", "misses-mate"),
            Fact::MateThreat => "mate-threat",
            Fact::Checks { .. } => "king-attack",
            Fact::Promotion { .. } => "promotion",
            Fact::Material { .. } => either("loses-material", "misses-material"),
            Fact::Stalemate => "stalemate",
            Fact::Repetition => "repetition",
            Fact::Perpetual => "perpetual",
            Fact::Overloaded { .. } => "overloaded-defender",
            Fact::DoubleThreat { .. } => "double-threat",
            Fact::Hunted { .. } => "hunted-piece",
            Fact::Threat { .. } => "threat",
            Fact::InBetween { .. } => "in-between-move",
            Fact::EnPassant { .. } => "en-passant",
            Fact::CostlyPawn { .. } => "passed-pawn",
            Fact::Tempo { .. } => "tempo",
            Fact::Exchange { .. } => "wrong-exchange",
            Fact::MoveLimit | Fact::LimitNear { .. } | Fact::CountRestarts => "move-limit",
            Fact::KnownEnding { .. } => "known-ending",
            Fact::Feature(feature) => feature.kind.motif(),
        }
    }
}
