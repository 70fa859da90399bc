//! The marks in xiangqi.

use riverrook_rules::xiangqi::attacks::{
    HALVES, advisor, between, cannon, chariot, elephant, horse, horse_sources, king, lines, pawns,
};
use riverrook_rules::{Bitboard, Color, Role};

use super::{Mark, Marks, Placement, Reach};
use crate::Threats;

/// What one side reaches, and the squares up to its cannons' screens, which they can move to but do not attack.
struct Survey {
    reach: Reach<u128>,
    before_screens: u128,
}

#[inline(always)]
pub fn marks(placement: &Placement<u128>) -> (Marks<u128>, [Threats<u128>; 2]) {
    let mut marks = Marks::of_presence(placement);
    let (red, black) = (survey(&mut marks, placement, Color::White), survey(&mut marks, placement, Color::Black));
    judge(&mut marks, placement, Color::White, &red.reach, &black);
    judge(&mut marks, placement, Color::Black, &black.reach, &red);
    let threats =
        |Survey { reach, .. }| reach.threats(by_least(&reach), reach.by(Role::Knight) | reach.by(Role::Cannon));
    (marks, [threats(red), threats(black)])
}

/// Finds what one side reaches, and marks its pieces by that.
#[inline(always)]
fn survey(marks: &mut Marks<u128>, placement: &Placement<u128>, us: Color) -> Survey {
    let (mut reach, mut before_screens, occupied) = (Reach::NONE, 0, placement.occupied());
    reach.add(Role::Pawn, pawns(us, placement.of(Role::Pawn, us)));
    reach.add(Role::King, king(placement.king(us)));
    for from in placement.of(Role::Advisor, us).squares() {
        reach.add(Role::Advisor, advisor(from));
    }
    for from in placement.of(Role::Bishop, us).squares() {
        reach.add(Role::Bishop, elephant(from, occupied));
    }

    for from in placement.of(Role::Knight, us).squares() {
        let squares = horse(from, occupied);
        reach.add(Role::Knight, squares);
        marks.put_if(Mark::Cramped, u128::of(from), (squares & !placement.side(us)).count() < 2);
    }
    for from in placement.of(Role::Rook, us).squares() {
        reach.add(Role::Rook, chariot(from, occupied));
    }
    for from in placement.of(Role::Cannon, us).squares() {
        reach.add(Role::Cannon, cannon(from, occupied));
        before_screens |= chariot(from, occupied);
    }
    Survey { reach, before_screens }
}

/// Gives one side the marks that depend on what both reach. Advisors and elephants count as pawns here.
#[inline(always)]
fn judge(marks: &mut Marks<u128>, placement: &Placement<u128>, us: Color, ours: &Reach<u128>, other: &Survey) {
    let (pieces, theirs) = (placement.side(us) & !placement.of(Role::King, us), &other.reach);
    marks.put(Mark::ByPawn, pieces & by_least(theirs));
    marks.put(Mark::ByKnight, pieces & theirs.by(Role::Knight));
    marks.put(Mark::ByRook, pieces & theirs.by(Role::Rook));
    marks.put(Mark::ByQueen, pieces & theirs.by(Role::Cannon));
    marks.put(Mark::Guarded, pieces & by_least(ours) & theirs.once);
    marks.put_weaknesses(pieces, ours, theirs);
    marks.put(Mark::Pinned, pinned(placement, us));

    let occupied = placement.occupied();
    let safe = !placement.side(!us) & !ours.once;
    let (leaps, aims) = (theirs.by(Role::Knight) & safe, other.before_screens & !occupied & safe);
    for at in placement.of(Role::Rook, us).squares() {
        let threats = horse_sources(at, occupied) & leaps | cannon(at, occupied) & aims;
        marks.put_if(Mark::Harried, u128::of(at), threats.any());
    }

    // A general is open if nothing stands between it and the river.
    let (at, piece) = (placement.king(us), placement.of(Role::King, us));
    let straight = chariot(at, occupied);
    marks.put_if(Mark::ByKnight, piece, (horse_sources(at, occupied) & leaps).any());
    marks.put_if(Mark::ByRook, piece, (straight & theirs.by(Role::Rook) & safe).any());
    marks.put_if(Mark::ByQueen, piece, (cannon(at, occupied) & aims).any());
    marks.put(Mark::ByBishop, piece & other.before_screens);
    marks.put_if(Mark::Hanging, piece, (king(at) & theirs.once & !ours.twice).any());
    marks.put_if(Mark::Open, piece, (straight & HALVES[(!us).index()]).any());
}

#[inline(always)]
fn by_least(reach: &Reach<u128>) -> u128 {
    reach.by(Role::Pawn) | reach.by(Role::Advisor) | reach.by(Role::Bishop)
}

/// The pieces of either side that keep a chariot or a cannon from checking one side's general, with none to spare.
#[inline(always)]
fn pinned(placement: &Placement<u128>, us: Color) -> u128 {
    let (king, cannons) = (placement.king(us), placement.of(Role::Cannon, !us));
    let aiming = lines(king) & (cannons | placement.of(Role::Rook, !us));
    let shields = |from| placement.shields(between(king, from), 1 + usize::from(cannons.has(from)));
    aiming.squares().fold(0, |pinned, from| pinned | shields(from))
}
