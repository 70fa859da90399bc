//! The reasons for a quiet mistake.
//!
//! A reason is a feature that one line has and the other lacks. It comes early, owes nothing to a free move of the side
//! that it harms, and lasts. What it is worth is [weighed](super::scales) by undoing it.

use riverrook_engine::{EngineGame, ending};
use riverrook_rules::{Bitboard, Color, Role, Square};

use super::board::{Board, advance};
use super::claim::Fact;
use super::features::{Feature, Kind, features};
use super::material::PAWN;
use super::scales::{Edit, edited, moved, weigh};
use super::story::Story;
use super::variation::Variation;
use super::{SHOWN_PLIES, forcing, trades};

/// A reason must be worth one part in this many of the loss.
const SHARE: i32 = 4;
/// A greater loss is seldom positional, so a feature must be worth half of it.
const GREAT_LOSS: i32 = 350;
/// A smaller loss counts as this one, since a part of it would be lost in the network's noise.
const LEAST_LOSS: i32 = 150;
/// The plies for which a feature must hold after it appears.
const LASTING: usize = 2;
/// The latest ply of a line at which a feature may appear.
const EARLY: usize = 3;
/// In plies. What is put off for this long is neglected.
const TWO_MOVES: usize = 4;
/// After this many moves, a piece that has not moved is no longer a matter of development.
const OPENING_MOVES: u16 = 20;
/// What a move must gain by a feature for a hint to name it.
const WORTH_A_HINT: i32 = 40;

#[derive(Debug)]
pub(super) struct Reason {
    /// Counted from before the move that is judged.
    pub ply: usize,
    pub fact: Fact,
    pub worth: i32,
}

impl Reason {
    fn accounts_for(&self, drop: i32) -> bool {
        let share = if drop > GREAT_LOSS && matches!(self.fact, Fact::Feature(_)) { 2 } else { SHARE };
        share * self.worth >= drop.max(LEAST_LOSS)
    }
}

/// Two lines from the position before the move, seen by the side that the first is to favour.
pub(super) struct Contrast<'a, G> {
    pub line: &'a Variation<G>,
    pub other: &'a Variation<G>,
    pub side: Color,
}

/// What makes features of two positions the same one: the kind, and the file, the piece or the number of guards.
type Identity = (Kind, Option<usize>);

fn identity<G: EngineGame>(feature: &Feature, position: &G, origin: Option<Square>) -> Identity {
    let guards = |role: Role| Some(position.by_piece(role.of(feature.target.side)).count());
    let detail = match feature.kind {
        Kind::Shelter | Kind::DoubledPawns | Kind::OpenFile => feature.file.map(|file| file as usize),
        Kind::PassedPawn | Kind::CrossedHorse => Some(feature.target.at.index()),
        Kind::MissingAdvisor => guards(Role::Advisor),
        Kind::MissingElephant => guards(Role::Bishop),
        Kind::HollowCannon | Kind::CentralCannon | Kind::BottomCannon | Kind::SeventhRank | Kind::Outpost => None,
        _ => origin.map(Square::index),
    };
    (feature.kind, detail)
}

/// The features that favour a side at each of a line's first plies.
struct Timeline(Vec<Vec<(Identity, Feature)>>);

impl Timeline {
    fn new<G: EngineGame>(line: &Variation<G>, side: Color, plies: usize) -> Self {
        let at = |(ply, position): (usize, &G)| {
            let named = |it: Feature| (identity(&it, position, line.origin(it.target.at, ply, 0)), it);
            features(position, side).into_iter().map(named).collect()
        };
        Self(line.positions.iter().take(plies + 1).enumerate().map(at).collect())
    }

    fn get(&self, ply: usize, wanted: Identity) -> Option<&Feature> {
        let (kind, detail) = wanted;
        // To have lost both guards is to have lost one.
        let is_guard = matches!(kind, Kind::MissingAdvisor | Kind::MissingElephant);
        let fits = |found: Identity| found == wanted || is_guard && found.0 == kind && found.1 < detail;
        self.0.get(ply)?.iter().find(|it| fits(it.0)).map(|it| &it.1)
    }

    fn has(&self, ply: usize, wanted: Identity) -> bool {
        self.get(ply, wanted).is_some()
    }
}

impl<'a, G: EngineGame> Contrast<'a, G> {
    /// What the move allows and what it misses. `played` is its refutation with the move before it.
    pub fn both(played: &'a Variation<G>, best: &'a Variation<G>) -> [Self; 2] {
        let mover = best.attacker();
        [Self { line: played, other: best, side: !mover }, Self { line: best, other: played, side: mover }]
    }

    /// The ply at which the line's own story starts: after the move, if that is what it refutes.
    pub fn start(&self) -> usize {
        usize::from(self.line.attacker() != self.side)
    }

    /// How far the other line must do without a thing. A chance that is taken two moves late is missed all the same.
    pub fn horizon(&self) -> usize {
        if self.start() == 0 { TWO_MOVES } else { SHOWN_PLIES }
    }

    /// How much better the side stands than in the other line, from a ply on. That weighs what has happened by then.
    pub fn lead(&self, first: usize) -> Option<i32> {
        let is_calm = |ply: usize, position: &G| !position.in_check() && self.other.capture_square(ply).is_none();
        weigh(self.line, first, self.side, |ply| self.other.positions.get(ply).filter(|it| is_calm(ply, it)).cloned())
    }

    /// The weightiest reason that accounts for its share of a `drop` in the score, with its weight.
    pub fn reason(&self, drop: i32) -> Option<(i32, Story)> {
        let forcing =
            [forcing::capture(self), forcing::threat(self), forcing::tempo(self), trades::exchange(self, drop)];
        let reasons = forcing.into_iter().flatten().chain(self.lasting_features(drop));
        let reasons = reasons.filter(|reason| reason.accounts_for(drop));
        // What can be seen at once goes before what the network can tell.
        let weight = |reason: &Reason| {
            let is_plain = match &reason.fact {
                Fact::Feature(_) => false,
                Fact::Tempo { target, .. } => target.role == Role::King,
                _ => true,
            };
            reason.worth.min(drop) * if is_plain { 2 } else { 1 }
        };
        let reason = reasons.min_by_key(|reason| -weight(reason))?;
        let (weight, ply) = (weight(&reason), reason.ply - self.start());
        let quoted = ply + usize::from(reason.fact.is_weakness() || matches!(reason.fact, Fact::BadExchange { .. }));
        Some((weight, Story { facts: vec![(ply, reason.fact)], quoted }))
    }

    /// What the line's first move, a capture, does to the king's defences.
    pub fn sequel(&self, drop: i32) -> Option<Fact> {
        let breaches = [Kind::HollowCannon, Kind::MissingAdvisor, Kind::MissingElephant, Kind::Shelter];
        let is_breach = |fact: &Fact| matches!(fact, Fact::Feature(it) if breaches.contains(&it.kind));
        let mut reasons = self.lasting_features(drop).into_iter();
        reasons.find(|it| it.ply == self.start() + 1 && it.accounts_for(drop) && is_breach(&it.fact)).map(|it| it.fact)
    }

    fn lasting_features(&self, drop: i32) -> Vec<Reason> {
        let Self { line, other, side } = *self;
        let (here, there) = (Timeline::new(line, side, SHOWN_PLIES), Timeline::new(other, side, self.horizon()));
        let is_reached = |ply: usize| {
            (self.start() + 1..ply).all(|reply| line.positions[reply].turn() == side || line.is_forced(reply))
        };
        let mut reasons = Vec::new();
        for ply in 1..here.0.len().min(self.start() + EARLY + 1) {
            for (id, feature) in here.0[ply].iter().filter(|(id, _)| ply == 1 || !here.has(ply - 1, *id)) {
                let is_old = here.has(0, *id);
                let holds = |ply: usize| here.has(ply, *id) || line.positions[ply].in_check();
                let until = if is_old { TWO_MOVES } else { ply + LASTING };
                let lasts = feature.kind.is_fleeting() || (ply..here.0.len().min(until + 1)).all(holds);
                // The other line never has it, or is rid of it by its first move.
                let sets_apart = !(1..there.0.len()).any(|ply| there.has(ply, *id));
                let (cause, is_direct) = match is_old {
                    true => (Some(other.moves[0].from()), ply == 1 && self.is_kept(feature)),
                    false => (
                        line.origin(line.moves[ply - 1].to(), ply, 0),
                        is_reached(ply) && self.is_made(feature, ply) || self.is_manoeuvre(feature, ply),
                    ),
                };
                if lasts && sets_apart && is_direct && self.is_settled(feature, ply) && self.is_the_point(feature, ply)
                {
                    let worth = self.worth(*id, feature, ply, cause, drop);
                    let fact = Fact::Feature(feature.clone());
                    reasons.extend(worth.map(|worth| (feature.kind, Reason { ply, fact, worth })));
                }
            }
        }
        reasons.sort_by_key(|it| it.0);
        reasons.into_iter().map(|it| it.1).collect()
    }

    /// The pawns' structure is beside the point if a piece has just been won elsewhere, or if taking back can mend it.
    fn is_settled(&self, feature: &Feature, ply: usize) -> bool {
        let (line, position) = (self.line, &self.line.positions[ply]);
        let is_structure = matches!(feature.kind, Kind::IsolatedPawn | Kind::DoubledPawns | Kind::PassedPawn);
        let is_level = ply == 1 || (0..ply).map(|ply| line.gain(ply)).sum::<i32>().abs() <= PAWN;
        let mends = |mv| features(&position.after(mv), self.side).iter().all(|it| it.kind != feature.kind);
        let can_mend = || line.capture_square(ply - 1).is_some_and(|square| position.captures_on(square).any(mends));
        !is_structure || is_level && (position.turn() == self.side || !can_mend())
    }

    /// Whether a feature is what the line is about, and not just true of it.
    fn is_the_point(&self, feature: &Feature, ply: usize) -> bool {
        let positions = &self.line.positions;
        let is_attacked = |it: &G| it.turn() != self.side && (it.in_check() || it.mate_threat().is_some());
        match feature.kind {
            // Pieces that gather near a king are an attack only if something comes of it.
            Kind::KingAttacker => positions[1..].iter().any(is_attacked),
            // A piece on its way to the king has not come for the post.
            Kind::Outpost | Kind::CrossedHorse => {
                let moves_on = self.line.moves.get(ply + 1).is_some_and(|mv| mv.from() == feature.target.at);
                !(moves_on && positions[ply + 2].in_check())
            }
            Kind::Undeveloped => positions[0].move_number() <= OPENING_MOVES && !positions[0].in_check(),
            _ => true,
        }
    }

    /// Whether a feature that was there before is what the other line's first move is about.
    fn is_kept(&self, feature: &Feature) -> bool {
        let origin = self.line.origin(feature.target.at, 1, 0);
        let is_moved = origin == Some(self.other.moves[0].from());
        let is_calm = (0..3).all(|ply| self.line.capture_square(ply).is_none());
        match feature.kind {
            Kind::HollowCannon | Kind::CentralCannon | Kind::BottomCannon | Kind::Bind | Kind::FarPassedPawn => {
                is_moved || self.start() == 1
            }
            // The judged move gives it up.
            Kind::OpenFile | Kind::SeventhRank | Kind::RibFile | Kind::RiverRank | Kind::Outpost => is_moved && is_calm,
            // The best move mends it.
            _ => feature.target.side != self.side && self.start() == 1 && is_moved && is_calm,
        }
    }

    /// Whether a feature is the point of the move before a ply, and no side effect.
    fn is_made(&self, feature: &Feature, ply: usize) -> bool {
        let (line, mv) = (self.line, self.line.moves[ply - 1]);
        let (has_moved, is_first) = (feature.target.at == mv.to(), ply <= self.start() + 1);
        let is_capture = line.capture_square(ply - 1).is_some();
        match feature.kind {
            Kind::PawnBreak | Kind::CentrePawn | Kind::Space => has_moved && is_first && !is_capture,
            Kind::PassedPawn => {
                has_moved && (is_first || is_capture) || is_capture && advance::<G>(feature.target.at, self.side) >= 4
            }
            Kind::ShutOut => has_moved || is_first && line.positions[ply].role_at(mv.to()) == Some(Role::Pawn),
            Kind::Shelter | Kind::MissingAdvisor | Kind::MissingElephant | Kind::DoubledPawns | Kind::IsolatedPawn => {
                true
            }
            Kind::HollowCannon | Kind::FarPassedPawn | Kind::Opposition | Kind::CannotCastle => true,
            Kind::CentralCannon | Kind::Bind => is_first,
            _ => has_moved && (is_first || feature.target.side != self.side || feature.kind == Kind::KingAttacker),
        }
    }

    /// Whether a piece has come to its post by the line's first two moves.
    fn is_manoeuvre(&self, feature: &Feature, ply: usize) -> bool {
        let (moves, first) = (&self.line.moves, self.start());
        let is_post =
            feature.other.is_none() && !matches!(feature.kind, Kind::Opposition | Kind::CentrePawn | Kind::Space);
        is_post
            && ply == first + 3
            && moves[first].to() == moves[ply - 1].from()
            && moves[ply - 1].to() == feature.target.at
    }

    /// The most that undoing a feature changes. `cause` is where the piece started whose move makes the difference.
    fn worth(&self, id: Identity, feature: &Feature, first: usize, cause: Option<Square>, drop: i32) -> Option<i32> {
        let Self { line, other, side } = *self;
        if feature.kind == Kind::Opposition {
            let position = &line.positions[first];
            if let Some((now, if_passed)) = ending::probe(position).zip(ending::probe(&position.pass()?)) {
                // It decides the game if having to move changes the result.
                return (now != -if_passed).then_some(drop);
            }
        }
        let target = line.origin(feature.target.at, first, 0);
        let weigh_edit = |edit: &dyn Fn(usize) -> Option<Edit>| {
            weigh(line, first, side, |ply| {
                let has = |position: &G, origin: &dyn Fn(Square) -> Option<Square>| {
                    features(position, side).iter().any(|it| identity(it, position, origin(it.target.at)) == id)
                };
                let (position, edit) = (&line.positions[ply], edit(ply)?);
                let undone = edited(position, &edit)?;
                let origin =
                    |at: Square| line.origin(if at == edit[edit.len() - 1].0 { edit[0].0 } else { at }, ply, 0);
                ((feature.kind.is_fleeting() || has(position, &|at| line.origin(at, ply, 0))) && !has(&undone, &origin))
                    .then_some(undone)
            })
        };
        let put_elsewhere = [target, cause].into_iter().flatten().filter_map(|origin| {
            let places = (0..=EARLY.min(other.moves.len())).rev().filter_map(|ply| other.whereabouts(origin, ply));
            places.into_iter().find_map(|to| {
                weigh_edit(&|ply| {
                    Some(moved(&line.positions[ply], line.whereabouts(origin, ply).filter(|&at| at != to)?, to))
                })
            })
        });
        let repaired = weigh_edit(&|ply| self.repair(feature, target, ply)).map(|worth| match feature.kind {
            // A pawn more or less is not the point.
            Kind::Shelter | Kind::IsolatedPawn | Kind::PassedPawn | Kind::FarPassedPawn => worth - PAWN,
            _ => worth,
        });
        // A break is worth what comes of it, if one of the two pawns soon takes the other.
        let is_resolved = |ply: &usize| {
            let ends = [line.moves[*ply].from(), line.moves[*ply].to()];
            feature.other.iter().any(|other| ends.contains(&other.at) && ends.contains(&feature.target.at))
        };
        let broken =
            (first..line.moves.len().min(first + 2)).filter(|_| feature.kind == Kind::PawnBreak).find(is_resolved);
        put_elsewhere.chain(repaired).chain(broken.and_then(|ply| self.lead(ply + 1))).max()
    }

    /// How to undo a feature that no single piece's move can.
    fn repair(&self, feature: &Feature, target: Option<Square>, ply: usize) -> Option<Edit> {
        let (position, owner) = (&self.line.positions[ply], feature.target.side);
        let home = |file: usize, rank: usize| Square::new::<G>(file, rank).relative_to::<G>(owner);
        let restore = |role: Role, fits: &dyn Fn(Square) -> bool| {
            let gone =
                self.line.positions[0].by_piece(role.of(owner)).filter(|at| self.line.whereabouts(at, ply).is_none());
            gone.squares().find(|&at| fits(at))?;
            let places = Square::all::<G>()
                .filter(|&at| fits(at) && G::can_stand(role.of(owner), at) && !position.occupied().has(at));
            let at = places.min_by_key(|&at| (!gone.has(at), advance::<G>(at, owner)))?;
            Some(vec![(at, Some(role.of(owner)))])
        };
        match feature.kind {
            Kind::HollowCannon => {
                let (origin, pawn) = (target?, self.line.positions[0].piece_at(feature.target.at)?);
                let cannon = self.line.whereabouts(origin, ply)?;
                Some(vec![(cannon, None), (feature.target.at, Some(pawn)), (origin, position.piece_at(cannon))])
                    .filter(|_| pawn.color() != owner)
            }
            Kind::MissingAdvisor => restore(Role::Advisor, &|_| true),
            Kind::MissingElephant => restore(Role::Bishop, &|_| true),
            Kind::Shelter => restore(Role::Pawn, &|at| feature.file == at.name::<G>().chars().next()),
            Kind::IsolatedPawn => {
                restore(Role::Pawn, &|at| at.file::<G>().abs_diff(feature.target.at.file::<G>()) == 1)
            }
            Kind::PassedPawn | Kind::FarPassedPawn => Some(vec![(self.line.whereabouts(target?, ply)?, None)]),
            Kind::Uncastled | Kind::CannotCastle => {
                let wings = [(7, 6, 5), (0, 2, 3)]
                    .map(|(rook, king_to, rook_to)| [rook, king_to, rook_to].map(|file| home(file, 0)));
                let king = position.king(owner);
                let [rook, king_to, rook_to] = wings.into_iter().find(|&[rook, king_to, rook_to]| {
                    let is_free = |square| square == king || !position.occupied().has(square);
                    position.piece_at(rook) == Some(Role::Rook.of(owner)) && is_free(king_to) && is_free(rook_to)
                })?;
                Some(vec![
                    (king, None),
                    (rook, None),
                    (rook_to, Some(Role::Rook.of(owner))),
                    (king_to, Some(Role::King.of(owner))),
                ])
            }
            _ => None,
        }
    }
}

/// What the first move of a line gains or mends, if taking it back would cost enough.
pub(super) fn aim<G: EngineGame>(line: &Variation<G>) -> Option<Kind> {
    let (side, mv) = (line.attacker(), *line.moves.first()?);
    let [own, theirs] = [side, !side].map(|side| Timeline::new(line, side, 1));
    let gained = own.0[1].iter().filter(|(id, it)| it.target.at == mv.to() && !own.has(0, *id));
    let mended = theirs.0[0].iter().filter(|(id, it)| it.target.at == mv.from() && !theirs.has(1, *id));
    // A king that steps off its square is no longer uncastled, and no safer for it.
    let has_castled = line.positions[1].king(side).file::<G>().abs_diff(line.positions[0].king(side).file::<G>()) > 1;
    let kind = gained.chain(mended).map(|(id, _)| id.0).filter(|&kind| kind != Kind::Uncastled || has_castled).min()?;
    let taken_back = |ply: usize| {
        let position = &line.positions[ply];
        edited(position, &moved(position, line.whereabouts(mv.from(), ply)?, mv.from()))
    };
    (kind == Kind::Opposition || weigh(line, 1, side, taken_back)? >= WORTH_A_HINT).then_some(kind)
}
