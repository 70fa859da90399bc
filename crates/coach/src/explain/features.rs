//! The lasting features of a position that a teacher points to.

use riverrook_engine::{EngineGame, exchange};
use riverrook_rules::{Bitboard, Color, GameKind, Role, Square};
use serde::Serialize;

use super::board::{Board, advance, between};
use super::claim::Spot;

/// A piece with no more safe moves than this is shut out.
const FEW_MOVES: usize = 1;

/// Something about `target` that favours one side: a weakness of the other side's piece, or a strength of its own.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Feature {
    pub kind: Kind,
    pub target: Spot,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<Spot>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<char>,
}

/// The earlier a kind stands, the more it says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    /// Nothing stands between the cannon and the other king on their file.
    HollowCannon,
    /// In a pawn ending the kings are two squares apart on a file or rank, and the other side is to move.
    Opposition,
    /// The king is on a wing and faces a queen, with no pawn on the second or third rank of `file`.
    Shelter,
    /// The king is on a middle file and faces a queen, with no right to castle.
    CannotCastle,
    /// The same, but it has the right.
    Uncastled,
    /// The king has one advisor or none against `other`, a chariot off its back rank. A second chariot or a horse is
    /// there to help it.
    MissingAdvisor,
    /// The king has one elephant or none against `other`, a cannon.
    MissingElephant,
    /// The horse stands in the centre of its own palace.
    PalaceHorse,
    /// The king is off its back rank, or in xiangqi off its first square, with a queen or a chariot against it.
    ExposedKing,
    /// The cannon is on the other king's file, with just two of that king's pieces between.
    CentralCannon,
    /// The cannon is on the other side's back rank, beside the palace, with a chariot to help it.
    BottomCannon,
    /// A passed pawn on the sixth or seventh rank.
    FarPassedPawn,
    PassedPawn,
    /// The pawn is across the river, and not on the last rank.
    CrossedPawn,
    /// It pins `other`, which is no pawn or guard, to a greater piece.
    Bind,
    /// It is one of two or more pieces that attack the squares beside the other king, or its palace.
    KingAttacker,
    /// The rook is on the seventh rank.
    SeventhRank,
    /// The chariot is on the rank of the other side's pawns, or beyond it.
    DeepChariot,
    /// The knight is in the other half, on one of the six middle files, where no pawn can ever attack it.
    Outpost,
    /// The horse is across the river, and not on an edge file.
    CrossedHorse,
    DoubledPawns,
    IsolatedPawn,
    /// The chariot is on its first square.
    SlowChariot,
    /// The knight or chess bishop is on a square where one starts.
    Undeveloped,
    /// It has one safe move at most.
    ShutOut,
    /// The knight is on an edge file.
    EdgeKnight,
    /// The rook is on a file with no pawn of its own side and no rook of the other.
    OpenFile,
    /// The chariot is on a file beside the middle one, off its back rank.
    RibFile,
    /// The chariot is on a rank of the river's bank, with five moves or more along it.
    RiverRank,
    /// The pawn attacks `other`, a pawn.
    PawnBreak,
    /// The pawn is on the d- or e-file, on the fourth rank or beyond.
    CentrePawn,
    /// The pawn is on another file, in the other side's half.
    Space,
    /// With no queens and at most four pieces, the king is on the fourth rank or beyond, and further up than the other.
    ActiveKing,
}

impl Kind {
    /// The motif, which also names the hint.
    pub fn motif(self) -> &'static str {
        match self {
            Self::HollowCannon => "hollow-cannon",
            Self::Opposition => "opposition",
            Self::Shelter => "king-shelter",
            Self::CannotCastle | Self::Uncastled | Self::ExposedKing => "king-safety",
            Self::MissingAdvisor | Self::MissingElephant => "missing-guard",
            Self::PalaceHorse => "palace-horse",
            Self::CentralCannon | Self::BottomCannon => "cannon-post",
            Self::FarPassedPawn | Self::PassedPawn => "passed-pawn",
            Self::CrossedPawn => "crossed-pawn",
            Self::Bind => "pin",
            Self::KingAttacker => "king-attack",
            Self::SeventhRank | Self::DeepChariot | Self::RiverRank => "rank",
            Self::OpenFile | Self::RibFile => "file",
            Self::Outpost | Self::CrossedHorse => "outpost",
            Self::DoubledPawns | Self::IsolatedPawn => "pawn-structure",
            Self::SlowChariot => "slow-chariot",
            Self::Undeveloped => "development",
            Self::ShutOut | Self::EdgeKnight => "shut-out",
            Self::PawnBreak => "pawn-break",
            Self::CentrePawn | Self::Space => "space",
            Self::ActiveKing => "active-king",
        }
    }

    /// Whether the reply puts an end to it, even where it does its work.
    pub fn is_fleeting(self) -> bool {
        matches!(self, Self::Opposition | Self::PawnBreak)
    }

    /// Its name in a claim.
    pub fn name(self) -> String {
        serde_json::to_value(self).ok().and_then(|name| name.as_str().map(Into::into)).expect("a kind is a word")
    }
}

/// The features of a position that favour `side`.
pub(super) fn features<G: EngineGame>(position: &G, side: Color) -> Vec<Feature> {
    let mut survey = Survey { position, side, found: Vec::new() };
    for (piece, at) in position.pieces() {
        match (G::KIND, piece.color() == side) {
            (GameKind::Chess, true) => survey.chess_strengths(piece.role(), at),
            (GameKind::Chess, false) => survey.chess_weaknesses(piece.role(), at),
            (GameKind::Xiangqi, true) => survey.xiangqi_strengths(piece.role(), at),
            (GameKind::Xiangqi, false) => survey.xiangqi_weaknesses(piece.role(), at),
        }
        if is_fighter::<G>(piece.role()) && piece.color() != side {
            survey.idleness(piece.role(), at);
        }
    }
    survey.attack();
    survey.found
}

/// Whether a role roams the board: neither king, pawn nor guard.
pub(super) fn is_fighter<G: EngineGame>(role: Role) -> bool {
    G::PIECE_VALUES[role.index()] >= G::PIECE_VALUES[Role::Knight.index()]
}

pub(super) fn fighters<G: EngineGame>(position: &G) -> G::Bits {
    position.occupied().filter(|at| position.role_at(at).is_some_and(is_fighter::<G>))
}

/// How many moves of a piece do not lose it. There is no telling while a king is in check.
pub(super) fn safe_moves<G: EngineGame>(position: &G, at: Square) -> Option<usize> {
    let passed = position.pass()?;
    let position = if position.by_color(position.turn()).has(at) { position } else { &passed };
    let moves = position.legal_moves().into_iter().filter(|mv| mv.from() == at);
    Some(moves.filter(|&mv| !position.after(mv).can_win_piece(mv.to(), exchange::gain(position, mv))).count())
}

/// The pieces of `side` that attack the squares beside the other king, or its palace.
pub(super) fn king_attackers<G: EngineGame>(position: &G, side: Color) -> G::Bits {
    let king = position.king(!side);
    let zone = Square::all::<G>().filter(|&square| match G::KIND {
        GameKind::Chess => position.attacks(king, square),
        GameKind::Xiangqi => G::can_stand(Role::King.of(!side), square),
    });
    let attackers = zone.fold(G::Bits::EMPTY, |all, square| all | position.attackers_of(square, side));
    attackers & (fighters(position) | position.by_role(Role::Pawn).filter(|_| G::KIND == GameKind::Xiangqi))
}

struct Survey<'a, G> {
    position: &'a G,
    side: Color,
    found: Vec<Feature>,
}

impl<G: EngineGame> Survey<'_, G> {
    fn note(&mut self, kind: Kind, target: Square, holds: bool) {
        if holds {
            self.add(kind, target, None, None);
        }
    }

    fn add(&mut self, kind: Kind, target: Square, other: Option<Square>, file: Option<usize>) {
        let spot = |square| Spot::new(self.position, square);
        let file = file.map(|file| char::from(b'a' + file as u8));
        self.found.push(Feature { kind, target: spot(target), other: other.map(spot), file });
    }

    fn own(&self, role: Role) -> G::Bits {
        self.position.by_piece(role.of(self.side))
    }

    fn theirs(&self, role: Role) -> G::Bits {
        self.position.by_piece(role.of(!self.side))
    }

    fn chess_strengths(&mut self, role: Role, at: Square) {
        let (position, side) = (self.position, self.side);
        let (file, rank) = (at.file::<G>(), advance::<G>(at, side));
        let pawns_ahead = self.theirs(Role::Pawn).filter(|pawn| advance::<G>(pawn, side) > rank);
        let can_meet_pawn = pawns_ahead.squares().any(|pawn| pawn.file::<G>().abs_diff(file) == 1);
        let on_file = |pieces: G::Bits| pieces.squares().any(|other| other.file::<G>() == file);
        match role {
            Role::Pawn => {
                let is_passed = !can_meet_pawn && !on_file(pawns_ahead);
                self.note(Kind::PassedPawn, at, is_passed);
                self.note(Kind::FarPassedPawn, at, is_passed && rank >= 5);
                self.note(Kind::CentrePawn, at, matches!(file, 3 | 4) && rank >= 3 && !is_passed);
                self.note(Kind::Space, at, !matches!(file, 3 | 4) && rank >= 4 && !is_passed);
                if let Some(other) = pawns_ahead.squares().find(|&pawn| position.attacks(at, pawn)) {
                    self.add(Kind::PawnBreak, at, Some(other), None);
                }
            }
            Role::Knight => self.note(Kind::Outpost, at, rank >= 4 && (1..7).contains(&file) && !can_meet_pawn),
            Role::Rook => {
                self.note(Kind::SeventhRank, at, rank == 6);
                if !on_file(self.own(Role::Pawn) | self.theirs(Role::Rook)) {
                    self.add(Kind::OpenFile, at, None, Some(file));
                }
            }
            Role::King => {
                let (other, pieces) = (position.king(!side), fighters(position).count());
                let apart = [other.file::<G>().abs_diff(file), other.rank::<G>().abs_diff(at.rank::<G>())];
                let is_opposed = matches!(apart, [0, 2] | [2, 0]) && position.turn() != side;
                self.note(Kind::Opposition, at, pieces == 0 && is_opposed);
                let is_ending = pieces <= 4 && !position.by_role(Role::Queen).any();
                self.note(Kind::ActiveKing, at, is_ending && rank >= 3 && rank > advance::<G>(other, !side));
            }
            _ => {}
        }
    }

    fn chess_weaknesses(&mut self, role: Role, at: Square) {
        let (owner, file, pawns) = (!self.side, at.file::<G>(), self.theirs(Role::Pawn));
        let on_file = |file: usize| pawns.filter(|pawn| pawn.file::<G>() == file);
        match role {
            Role::Pawn => {
                if on_file(file).squares().any(|pawn| advance::<G>(pawn, owner) < advance::<G>(at, owner)) {
                    self.add(Kind::DoubledPawns, at, None, Some(file));
                }
                let is_alone = pawns.squares().all(|pawn| pawn.file::<G>().abs_diff(file) != 1);
                self.note(Kind::IsolatedPawn, at, is_alone && pawns.count() > 2 && fighters(self.position).any());
            }
            Role::King if self.own(Role::Queen).any() => {
                let rights = self.position.to_setup().castling;
                let may_castle = rights.chars().any(|letter| letter.is_uppercase() == (owner == Color::White));
                let (is_home, is_central) = (advance::<G>(at, owner) <= 1, (3..=5).contains(&file));
                self.note(Kind::ExposedKing, at, !is_home);
                let is_middlegame = fighters(self.position).count() >= 8;
                let kind = if may_castle { Kind::Uncastled } else { Kind::CannotCastle };
                self.note(kind, at, is_home && is_central && is_middlegame);
                for near in (0..G::FILES).filter(|near| is_home && near.abs_diff(file) <= 1) {
                    if ![file, near].iter().any(|it| matches!(it, 3 | 4))
                        && on_file(near).squares().all(|pawn| advance::<G>(pawn, owner) > 2)
                    {
                        self.add(Kind::Shelter, at, None, Some(near));
                    }
                }
            }
            _ => {}
        }
    }

    fn xiangqi_strengths(&mut self, role: Role, at: Square) {
        let (position, king) = (self.position, self.position.king(!self.side));
        let (file, rank) = (at.file::<G>(), advance::<G>(at, self.side));
        match role {
            Role::Pawn => self.note(Kind::CrossedPawn, at, (5..9).contains(&rank)),
            Role::Knight => self.note(Kind::CrossedHorse, at, rank >= 5 && (1..8).contains(&file)),
            Role::Rook => {
                self.note(Kind::DeepChariot, at, rank >= 6);
                self.note(Kind::RibFile, at, matches!(file, 3 | 5) && rank > 0);
                let along = (0..G::FILES).map(|file| Square::new::<G>(file, at.rank::<G>()));
                let free = along.filter(|&to| !position.occupied().has(to) && position.attacks(at, to)).count();
                self.note(Kind::RiverRank, at, matches!(rank, 4 | 5) && free >= 5);
            }
            Role::Cannon if file == king.file::<G>() => {
                let way = between::<G>(at, king);
                let screens = way & position.occupied();
                self.note(Kind::HollowCannon, at, way.count() >= 2 && !screens.any());
                let are_theirs = screens & position.by_color(!self.side) == screens;
                self.note(Kind::CentralCannon, at, screens.count() == 2 && are_theirs);
            }
            Role::Cannon => {
                let faces_king = rank == 9 && king.rank::<G>() == at.rank::<G>() && !(2..7).contains(&file);
                self.note(Kind::BottomCannon, at, faces_king && self.own(Role::Rook).any());
            }
            _ => {}
        }
    }

    fn xiangqi_weaknesses(&mut self, role: Role, at: Square) {
        let (file, rank, chariots) = (at.file::<G>(), advance::<G>(at, !self.side), self.own(Role::Rook));
        match role {
            Role::Knight => self.note(Kind::PalaceHorse, at, (file, rank) == (4, 1)),
            Role::Rook => self.note(Kind::SlowChariot, at, matches!((file, rank), (0 | 8, 0))),
            Role::King => {
                self.note(Kind::ExposedKing, at, (file, rank) != (4, 0) && chariots.any());
                let foremost = |pieces: G::Bits| pieces.squares().max_by_key(|&it| advance::<G>(it, self.side));
                let chariot = foremost(chariots.filter(|it| advance::<G>(it, self.side) > 0))
                    .filter(|_| (chariots | self.own(Role::Knight)).count() >= 2);
                let cannon = foremost(self.own(Role::Cannon));
                for (kind, guard, enemy) in
                    [(Kind::MissingAdvisor, Role::Advisor, chariot), (Kind::MissingElephant, Role::Bishop, cannon)]
                {
                    if enemy.is_some() && self.theirs(guard).count() < 2 {
                        self.add(kind, at, enemy, None);
                    }
                }
            }
            _ => {}
        }
    }

    /// What keeps one of the other side's pieces out of play.
    fn idleness(&mut self, role: Role, at: Square) {
        let position = self.position;
        let is_home = G::start().piece_at(at) == position.piece_at(at);
        self.note(Kind::Undeveloped, at, is_home && matches!(role, Role::Knight | Role::Bishop));
        self.note(Kind::EdgeKnight, at, role == Role::Knight && [0, G::FILES - 1].contains(&at.file::<G>()));
        if let Some((pinner, _)) = position.pin_on(at).filter(|&(pinner, _)| !position.attacks(at, pinner)) {
            self.add(Kind::Bind, pinner, Some(at), None);
        } else if !is_home {
            self.note(Kind::ShutOut, at, safe_moves(position, at).is_some_and(|moves| moves <= FEW_MOVES));
        }
    }

    fn attack(&mut self) {
        let attackers = king_attackers(self.position, self.side);
        let has_force = self.own(Role::Queen).any() || G::KIND == GameKind::Xiangqi || attackers.count() >= 3;
        attackers.squares().for_each(|at| self.note(Kind::KingAttacker, at, has_force && attackers.count() >= 2));
    }
}
