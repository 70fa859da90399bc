//! The marks in chess.

use riverrook_rules::chess::attacks::{advance, between, bishop, king, knight, rays, rook};
use riverrook_rules::{Bitboard, Color, Role, Square};

use super::{Mark, Marks, Placement, Reach};
use crate::Threats;

#[inline(always)]
pub fn marks(placement: &Placement<u64>) -> (Marks<u64>, [Threats<u64>; 2]) {
    let mut marks = Marks::of_presence(placement);
    let (white, black) = (survey(&mut marks, placement, Color::White), survey(&mut marks, placement, Color::Black));
    judge(&mut marks, placement, Color::White, &white, &black);
    judge(&mut marks, placement, Color::Black, &black, &white);
    let threats =
        |reach: Reach<u64>| reach.threats(reach.by(Role::Pawn), reach.by(Role::Knight) | reach.by(Role::Bishop));
    (marks, [threats(white), threats(black)])
}

/// Finds what one side reaches, and marks its pieces by that.
#[inline(always)]
fn survey(marks: &mut Marks<u64>, placement: &Placement<u64>, us: Color) -> Reach<u64> {
    let (mut reach, occupied, pawns) = (Reach::NONE, placement.occupied(), placement.of(Role::Pawn, us));
    reach.add(Role::Pawn, advance(pawns, us, -1));
    reach.add(Role::Pawn, advance(pawns, us, 1));
    reach.add(Role::King, king(placement.king(us)));

    let open = !placement.side(us) & !pawn_captures(placement.of(Role::Pawn, !us), !us);
    let around_their_king = king(placement.king(!us));
    macro_rules! survey {
        ($role:expr, $usual_moves:expr, |$from:ident| $squares:expr) => {
            for $from in placement.of($role, us).squares() {
                let squares = $squares;
                reach.add($role, squares);
                marks.put_mobility(u64::of($from), squares & open, $usual_moves);
                marks.put_if(Mark::Besieging, u64::of($from), (squares & around_their_king).any());
            }
        };
    }
    survey!(Role::Knight, (2, 5), |from| knight(from));
    survey!(Role::Bishop, (3, 6), |from| bishop(from, occupied));
    survey!(Role::Rook, (4, 8), |from| rook(from, occupied));
    survey!(Role::Queen, (5, 14), |from| bishop(from, occupied) | rook(from, occupied));
    reach
}

/// Gives one side the marks that depend on what both reach.
#[inline(always)]
fn judge(marks: &mut Marks<u64>, placement: &Placement<u64>, us: Color, ours: &Reach<u64>, theirs: &Reach<u64>) {
    let pieces = placement.side(us) & !placement.of(Role::King, us);
    marks.put(Mark::ByPawn, pieces & theirs.by(Role::Pawn));
    marks.put(Mark::ByKnight, pieces & theirs.by(Role::Knight));
    marks.put(Mark::ByBishop, pieces & theirs.by(Role::Bishop));
    marks.put(Mark::ByRook, pieces & theirs.by(Role::Rook));
    marks.put(Mark::ByQueen, pieces & theirs.by(Role::Queen));
    marks.put(Mark::Guarded, pieces & ours.by(Role::Pawn));
    marks.put_weaknesses(pieces, ours, theirs);
    marks.put(Mark::Harried, pieces & harried(placement, us, ours, theirs));
    marks.put(Mark::Pinned, pinned(placement, us));
    judge_king(marks, placement, us, ours, theirs);
    judge_pawns(marks, placement, us, ours, theirs);
}

/// A king is hanging if a square beside it is attacked and has no other defender.
#[inline(always)]
fn judge_king(marks: &mut Marks<u64>, placement: &Placement<u64>, us: Color, ours: &Reach<u64>, theirs: &Reach<u64>) {
    let (at, piece, occupied) = (placement.king(us), placement.of(Role::King, us), placement.occupied());
    let weak = king(at) & !ours.twice;
    let safe = !placement.side(!us) & (!ours.once | weak & theirs.twice);
    let (diagonal, straight) = (bishop(at, occupied), rook(at, occupied));
    marks.put_if(Mark::ByKnight, piece, (knight(at) & theirs.by(Role::Knight) & safe).any());
    marks.put_if(Mark::ByBishop, piece, (diagonal & theirs.by(Role::Bishop) & safe).any());
    marks.put_if(Mark::ByRook, piece, (straight & theirs.by(Role::Rook) & safe).any());
    marks.put_if(Mark::ByQueen, piece, ((diagonal | straight) & theirs.by(Role::Queen) & safe).any());
    marks.put_if(Mark::Hanging, piece, (weak & theirs.once).any());
    marks.put_if(Mark::Outnumbered, piece, (weak & theirs.twice).any());
    marks.put_if(Mark::Cramped, piece, (king(at) & !placement.side(us) & !theirs.once).count() < 2);
}

/// Marks what follows from where the pawns stand. A passed pawn is open if nothing bars its way, and besieging if the
/// other king is too far away to catch it. A knight or bishop is open where no pawn can ever attack it.
#[inline(always)]
fn judge_pawns(marks: &mut Marks<u64>, placement: &Placement<u64>, us: Color, ours: &Reach<u64>, theirs: &Reach<u64>) {
    let (them, pawns) = (!us, placement.of(Role::Pawn, us));
    let in_their_pawns_range = onward(theirs.by(Role::Pawn), them);
    let passed = pawns & !in_their_pawns_range & !onward(placement.of(Role::Pawn, them), them);
    let stopped = step(placement.occupied() | theirs.once & !ours.once, them);
    marks.put(Mark::Free, passed);
    marks.put(Mark::Cramped, pawns & stopped);
    marks.put(Mark::Open, passed & !onward(stopped, them));
    marks.put(Mark::Besieging, passed & !CATCHES[us.index()][placement.king(them).index() % 64]);

    let own_files = onward(pawns, us) | onward(pawns, them);
    marks.put(Mark::Open, (placement.of(Role::Rook, us) | placement.of(Role::King, us)) & !own_files);
    marks.put(Mark::Open, (placement.of(Role::Knight, us) | placement.of(Role::Bishop, us)) & !in_their_pawns_range);
}

/// By a pawn's colour and the other king's square: where the pawn stands if the king, moving second, can catch it.
static CATCHES: [[u64; 64]; 2] = {
    let (mut table, mut pair) = ([[0; 64]; 2], 0usize);
    while pair < 64 * 64 {
        let (king, pawn) = (pair / 64, pair % 64);
        let caught = (king / 8 >= pawn / 8 && (king % 8).abs_diff(pawn % 8) <= 7 - pawn / 8) as u64;
        table[0][king] |= caught << pawn;
        table[1][king ^ 56] |= caught << (pawn ^ 56);
        pair += 1;
    }
    table
};

/// The squares of one side that a pawn's step would attack, and its rooks and queens that a lesser piece could.
#[inline(always)]
fn harried(placement: &Placement<u64>, us: Color, ours: &Reach<u64>, theirs: &Reach<u64>) -> u64 {
    let (them, occupied) = (!us, placement.occupied());
    let safe = |backed: u64| !placement.side(them) & !ours.by(Role::Pawn) & (backed | !ours.once);
    let steps = step(placement.of(Role::Pawn, them), them) & !occupied & safe(theirs.once) & !BACK_RANKS;
    let leaps = theirs.by(Role::Knight) & safe(theirs.twice);
    let by_slider =
        |at: Square| bishop(at, occupied) & theirs.by(Role::Bishop) | rook(at, occupied) & theirs.by(Role::Rook);
    pawn_captures(steps, them) & !placement.of(Role::Pawn, us)
        | placement.of(Role::Rook, us).filter(
            #[inline(always)]
            |at| (knight(at) & leaps).any(),
        )
        | placement.of(Role::Queen, us).filter(
            #[inline(always)]
            |at| (knight(at) & leaps | by_slider(at) & theirs.twice & safe(!0)).any(),
        )
}

/// The pieces of either side that stand alone between one side's king and a piece that aims at it.
#[inline(always)]
fn pinned(placement: &Placement<u64>, us: Color) -> u64 {
    let (king, queens) = (placement.king(us), placement.of(Role::Queen, !us));
    let (diagonal, straight) = rays(king);
    let aiming =
        diagonal & (placement.of(Role::Bishop, !us) | queens) | straight & (placement.of(Role::Rook, !us) | queens);
    aiming.squares().fold(0, |pinned, from| pinned | placement.shields(between(king, from), 1))
}

const BACK_RANKS: u64 = 0xff00_0000_0000_00ff;

#[inline(always)]
fn pawn_captures(pawns: u64, color: Color) -> u64 {
    advance(pawns, color, -1) | advance(pawns, color, 1)
}

#[inline(always)]
fn step(squares: u64, color: Color) -> u64 {
    color.pick(squares << 8, squares >> 8)
}

/// The squares, and all those in front of them as `color` sees it.
#[inline(always)]
fn onward(squares: u64, color: Color) -> u64 {
    [8, 16, 32].into_iter().fold(squares, |set, by| set | color.pick(set << by, set >> by))
}
