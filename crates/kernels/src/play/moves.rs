//! Ordering a node's moves, pruning them, and reducing them.

use riverrook_knowledge::{Knowledge, Slot, Value, exchange};
use riverrook_rules::{Bitboard, Move, MoveKind, Piece};

use super::custom::is_offered;
use super::list::{LISTED, Listing};
use super::node::reverse_futility_margin;
use super::player::{Attempt, Cursor, Frame, Phase, Player};
use super::table::Bound;
use crate::words::{fetch, load, store};

// The ranks of moves, best first. Quiet moves lie round zero.
const HASH_MOVE: i32 = 32_000;
const NOISY: i32 = 20_000;
const KILLER: i32 = NOISY - 1;
const LOSING_NOISY: i32 = -20_000;
const WORST_QUIET: i32 = LOSING_NOISY + 4000;

/// A cutoff counts against this many of the moves before it.
const BLAMED: u16 = 5;
/// A search that ends a ply or two below must not miss a quiet refutation, so it tries many more than the engine does.
const LATE: i32 = 16;
/// Reductions are counted in these parts of a ply.
const PLY: i32 = 1024;

/// What the other lanes need to know of moves that have just been listed.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub(super) struct Unranked {
    start: u16,
    pub count: u16,
    hash_move: Move,
    killer: Move,
    ply: u8,
    place: u8,
}

impl Unranked {
    pub const NONE: Self = Self { start: 0, count: 0, hash_move: Move::NULL, killer: Move::NULL, ply: 0, place: 0 };
}

#[inline(always)]
fn when(condition: bool, amount: i32) -> i32 {
    i32::from(condition) * amount
}

/// The reduction that a move gets for its number alone: it grows with the logarithms of that and of the depth.
#[inline(always)]
fn usual_reduction(depth: i32, number: i32) -> i32 {
    // 32 ln(n), nearly, from the bits of a float.
    let logarithm = |n: i32| ((((n as f32).to_bits() >> 15) as i32 - (127 << 8)) * 89) >> 10;
    1200 + logarithm(depth.max(1)) * logarithm(number) * 444 / 1024
}

impl<G: Knowledge> Player<G> {
    /// Lists the node's moves, for the warp to rank.
    #[inline(always)]
    pub(super) fn generate(&mut self, at: &mut Cursor) -> Unranked {
        fetch!(self.line.at(at.place()), &self.frames[at.ply()], &self.seen[at.ply()].threats);
        let (position, frame) = (self.line.at(at.place()), load(&self.frames[at.ply()]));
        let kind = if frame.depth == 0 && !frame.in_check { MoveKind::Noisy } else { MoveKind::All };
        let mut end = usize::from(frame.start);
        position.for_each_move(
            kind,
            #[inline(always)]
            |mv| {
                self.list.0[end.min(LISTED - 1)] = Listing::new(mv, 0);
                end += 1;
            },
        );
        let (Frame { start, hash_move, killer, .. }, end) = (frame, end.min(LISTED) as u16);
        (self.frames[at.ply()].next, self.frames[at.ply()].end) = (start, end);
        at.phase = Phase::Pick;
        Unranked { start, count: end - start, hash_move, killer, ply: at.ply, place: at.place() as u8 }
    }

    /// Ranks one move. Other lanes do the same for the player's other moves.
    #[inline(always)]
    pub(super) unsafe fn rank(player: *mut Self, moves: Unranked, item: usize) {
        // SAFETY: the item's place in the list is this lane's alone, and nothing else is written.
        let (listing, position, threats, history, course) = unsafe {
            let listing = &mut (*player).list.0[usize::from(moves.start) + item];
            let threats = &(*player).seen[usize::from(moves.ply)].threats;
            (listing, (*player).line.at(moves.place.into()), *threats, &(*player).history, &(*player).course)
        };
        let mv = listing.mv();
        let (mover, gain) = (position.mover(mv), exchange::gain(position, mv));
        let leaves = |squares: G::Bits| i32::from(squares.has(mv.from())) - i32::from(squares.has(mv.to()));
        let rank = if moves.ply == 0 && course.opening_dice().is_some_and(|dice| !is_offered(mv, dice)) {
            Listing::BARRED
        } else if mv == moves.hash_move {
            HASH_MOVE
        } else if gain > 0 {
            NOISY + 1000 + 4 * gain - G::WORTH[mover.role().index()] / 16
        } else if mv == moves.killer {
            KILLER
        } else {
            history[Slot::of(position, mv).index()].get()
                + when(position.checking_squares(mover.role()).has(mv.to()), 3000)
                + 3500 * leaves(threats.to::<G>(mover.role()))
                + 1200 * leaves(threats.by_any)
        };
        *listing = Listing::new(mv, rank);
    }

    /// Looks at up to `picks` moves for one to search. The node ends when there are no more.
    #[inline(always)]
    pub(super) fn pick(&mut self, at: &mut Cursor, picks: u32) {
        let (mut frame, mut is_exhausted) = (load(&self.frames[at.ply()]), false);
        fetch!(self.line.at(at.place()), self.list.head(frame.next.into()));
        for _ in 0..picks {
            let skipped = WORST_QUIET..if frame.skips_quiets { NOISY } else { WORST_QUIET };
            let Some((place, listed)) = self.list.best(frame.next.into()..frame.end.into(), skipped) else {
                is_exhausted = true;
                break;
            };
            if self.consider(at, &mut frame, place, listed) {
                at.phase = Phase::Descend;
                break;
            }
        }
        if is_exhausted {
            if frame.end == frame.start && (frame.depth > 0 || frame.in_check) {
                frame.best = if frame.in_check || G::STALEMATE_LOSES { -Value::mate_at(at.ply()) } else { Value::DRAW };
            }
            self.finish(at, &frame, if frame.best_move.is_null() { Bound::Upper } else { Bound::Exact });
        }
        store(&mut self.frames[at.ply()], &frame);
    }

    /// Prunes a move, puts it off as a losing capture, or returns true and sets the frame to search it.
    #[inline(always)]
    fn consider(&mut self, at: &Cursor, frame: &mut Frame, place: usize, listed: Listing) -> bool {
        let (position, mv, rank) = (self.line.at(at.place()), listed.mv(), listed.rank());
        let (depth, number) = (i32::from(frame.depth), i32::from(frame.number) + 1);
        // Castling, en passant and promotions would have to be played out to tell.
        let is_plain =
            position.promotion(mv).is_none() && position.captured(mv) == position.piece_at(mv.to()).map(Piece::role);
        let (gain, checks) = (exchange::gain(position, mv), is_plain && position.gives_check(mv));
        let usual = usual_reduction(depth, number);
        let reduced_depth = (depth - usual / PLY).max(0);
        let may_prune = at.ply > 0 && !frame.best.is_loss();
        let is_quiescent = depth == 0 && !frame.in_check;

        let mut is_pruned = false;
        if is_quiescent {
            let hope = frame.estimate + gain * 27 / 16 + 147;
            let recaptures = mv.to() == self.frames[at.ply() - 1].mv.to();
            is_pruned = !recaptures && !checks && (hope <= frame.alpha || number > 2);
            if is_pruned {
                frame.best = frame.best.max(hope.min(frame.alpha));
            }
        } else if gain == 0 && may_prune {
            let is_late = number > LATE + depth * depth;
            let is_futile = !frame.in_check && !checks && frame.evaluation + 88 + 93 * reduced_depth <= frame.alpha;
            is_pruned = is_late || is_futile;
            frame.skips_quiets |= is_late || is_futile && rank < KILLER;
        }

        // A capture is first tried in its turn only if it loses nothing.
        let is_untested = gain > 0 && rank >= NOISY && (depth == 0 || rank != HASH_MOVE);
        let floor = match () {
            () if is_untested => when(is_quiescent, -60),
            () if gain > 0 || checks => -100 * depth,
            () => -21 * reduced_depth * reduced_depth,
        };
        let loses = !is_pruned
            && (is_untested || may_prune)
            && (is_untested && mv.underpromotion().is_some() || !exchange::at_least(position, mv, floor));
        if loses && is_untested && !is_quiescent {
            self.list.0[place] = Listing::new(mv, LOSING_NOISY + gain);
            return false;
        }
        self.list.0[place] = self.list.0[usize::from(frame.next)];
        self.list.0[usize::from(frame.next)] = listed;
        frame.next += 1;
        if is_pruned || loses {
            frame.number += u8::from(depth > 0);
            return false;
        }

        let slot = if gain == 0 { Slot::of(position, mv) } else { Slot::NONE };
        let history = self.history[slot.index()].get();
        let more = when(!frame.is_pv, 2600) + when(frame.expects_cut, 1400) + when(!frame.improving, 700);
        let less = 1412 + when(gain > 0, 1300) + when(checks, 1000) + when(mv == frame.killer, 1100) + history / 6;
        let reduction = when(depth >= 3 && number > 1, ((usual + more - less) / PLY).min(depth - 2).max(0));
        let is_ranked_by_score = at.ply == 0 && at.iteration > 1 && !frame.best.is_loss();
        if is_ranked_by_score && rank + reverse_futility_margin::<G>(depth - 1 - reduction, false) / 2 <= frame.alpha.0
        {
            frame.next = frame.end;
            return false;
        }
        frame.attempt = match reduction {
            _ if number == 1 || depth == 0 => Attempt::Full,
            0 => Attempt::Scout,
            _ => Attempt::Reduced,
        };
        (frame.mv, frame.slot, frame.number, frame.reduction) = (mv, slot, number as u8, reduction as i8);
        true
    }

    /// The root's moves are ordered, and pruned, by the scores that they had last.
    #[inline(always)]
    pub(super) fn rank_by_score(&mut self, root: &Frame, score: Value) {
        self.list.0[usize::from(root.next) - 1] = Listing::new(root.mv, score.0.clamp(-KILLER, KILLER));
    }

    /// Learns from a cutoff by the frame's move.
    #[inline(always)]
    pub(super) fn reward(&mut self, at: &Cursor, frame: &mut Frame) {
        if frame.depth == 0 || frame.slot == Slot::NONE {
            return;
        }
        let position = self.line.at(at.place());
        fetch!(position);
        frame.killer = frame.mv;
        let bonus = (340 * i32::from(frame.depth)).min(2000);
        for place in frame.start.max(frame.next.saturating_sub(BLAMED + 1))..frame.next {
            let mv = self.list.0[usize::from(place)].mv();
            if !position.is_noisy(mv) {
                self.history[Slot::of(position, mv).index()].push(if mv == frame.mv { bonus } else { -bonus });
            }
        }
    }
}
