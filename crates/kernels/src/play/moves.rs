//! Ordering a node's moves, pruning them, and reducing them.

use riverrook_knowledge::{Knowledge, Value, exchange};
use riverrook_rules::{Bitboard, Move, MoveKind, Piece, Role};

use super::custom::is_offered;
use super::player::{Attempt, Cursor, Frame, LISTED, Phase, Player};
use super::table::Bound;
use crate::words::{load, store};

// The ranks of moves, best first. Quiet moves lie round zero.
const HASH_MOVE: i32 = 32_000;
const NOISY: i32 = 20_000;
const KILLER: i32 = NOISY - 1;
const LOSING_NOISY: i32 = -20_000;
const WORST_QUIET: i32 = LOSING_NOISY + 4000;

const MOST_HISTORY: i32 = 8192;
/// A cutoff counts against this many of the moves before it.
const BLAMED: u16 = 5;
/// Reductions are counted in these parts of a ply.
const PLY: i32 = 1024;

#[inline(always)]
fn listing(mv: Move, rank: i32) -> i32 {
    rank << 16 | i32::from(mv.to_bits())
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
    #[inline(always)]
    pub(super) fn generate(&mut self, at: &mut Cursor) {
        let (position, frame) = (self.line.at(at.place()), load(&self.frames[at.ply()]));
        let kind = if frame.depth == 0 && !frame.in_check { MoveKind::Noisy } else { MoveKind::All };
        let dice = if at.ply == 0 { self.course.opening_dice() } else { None };
        let (listed, mut end) = (&mut self.listed, usize::from(frame.start));
        position.for_each_move(
            kind,
            #[inline(always)]
            |mv| {
                listed[end.min(LISTED - 1)] = listing(mv, 0);
                end += usize::from(dice.is_none_or(|dice| is_offered(mv, dice)));
            },
        );

        let (end, threats) = (end.min(LISTED), self.seen[at.ply()].threats);
        let mut checking = [G::Bits::EMPTY; Role::COUNT];
        for &role in G::ROLES {
            checking[role.index()] = position.checking_squares(role);
        }
        for listed in &mut listed[usize::from(frame.start)..end] {
            let mv = Move::from_bits(*listed as u16);
            let (mover, gain) = (position.mover(mv), exchange::gain(position, mv));
            let leaves = |squares: G::Bits| i32::from(squares.has(mv.from())) - i32::from(squares.has(mv.to()));
            let rank = if mv == frame.hash_move {
                HASH_MOVE
            } else if gain > 0 {
                NOISY + 1000 + 4 * gain - G::WORTH[mover.role().index()] / 16
            } else if mv == frame.killer {
                KILLER
            } else {
                i32::from(self.history[mover.index()][mv.to().index()])
                    + when(checking[mover.role().index()].has(mv.to()), 3000)
                    + 3500 * leaves(threats.to::<G>(mover.role()))
                    + 1200 * leaves(threats.by_any)
            };
            *listed = listing(mv, rank);
        }
        (self.frames[at.ply()].next, self.frames[at.ply()].end) = (frame.start, end as u16);
        at.phase = Phase::Pick;
    }

    /// Looks at up to `picks` moves for one to search. The node ends when there are no more.
    #[inline(always)]
    pub(super) fn pick(&mut self, at: &mut Cursor, picks: u32) {
        let (mut frame, mut is_exhausted) = (load(&self.frames[at.ply()]), false);
        for _ in 0..picks {
            let Some((place, listed)) = self.best_left(&frame) else {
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

    #[inline(always)]
    fn best_left(&self, frame: &Frame) -> Option<(usize, i32)> {
        let (mut best, next) = ((0, i32::MIN), usize::from(frame.next));
        for (offset, &listed) in self.listed[next..frame.end.into()].iter().enumerate() {
            let is_skipped = frame.skips_quiets && (WORST_QUIET..NOISY).contains(&(listed >> 16));
            if listed > best.1 && !is_skipped {
                best = (next + offset, listed);
            }
        }
        (best.1 > i32::MIN).then_some(best)
    }

    /// Prunes a move, puts it off as a losing capture, or returns true and sets the frame to search it.
    #[inline(always)]
    fn consider(&mut self, at: &Cursor, frame: &mut Frame, place: usize, listed: i32) -> bool {
        let (position, mv, rank) = (self.line.at(at.place()), Move::from_bits(listed as u16), listed >> 16);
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
            let is_late = number > (6 + depth * depth) / (2 - i32::from(frame.improving));
            let is_futile = !frame.in_check && !checks && frame.evaluation + 88 + 93 * reduced_depth <= frame.alpha;
            is_pruned = is_late || is_futile;
            frame.skips_quiets |= is_late || is_futile && rank < KILLER;
        }

        // A capture is first tried in its turn only if it loses nothing.
        let is_untested = gain > 0 && rank >= NOISY && (depth == 0 || rank != HASH_MOVE);
        let floor = match () {
            () if is_untested => 0,
            () if gain > 0 || checks => -100 * depth,
            () => -21 * reduced_depth * reduced_depth,
        };
        let loses = !is_pruned
            && (is_untested || may_prune)
            && (is_untested && mv.underpromotion().is_some() || !exchange::at_least(position, mv, floor));
        if loses && is_untested && !is_quiescent {
            self.listed[place] = listing(mv, LOSING_NOISY + gain);
            return false;
        }
        self.listed[place] = self.listed[usize::from(frame.next)];
        self.listed[usize::from(frame.next)] = listed;
        frame.next += 1;
        if is_pruned || loses {
            frame.number += u8::from(depth > 0);
            return false;
        }

        let history = when(gain == 0, self.history[position.mover(mv).index()][mv.to().index()].into());
        let more = when(!frame.is_pv, 1900) + when(frame.expects_cut, 1400) + when(!frame.improving, 700);
        let less = 1412 + when(gain > 0, 1300) + when(checks, 1000) + when(mv == frame.killer, 1100) + history / 6;
        let reduction = when(depth >= 3 && number > 1, ((usual + more - less) / PLY).min(depth - 2).max(0));
        frame.attempt = match reduction {
            _ if number == 1 || depth == 0 => Attempt::Full,
            0 => Attempt::Scout,
            _ => Attempt::Reduced,
        };
        (frame.mv, frame.number, frame.reduction) = (mv, number as u8, reduction as i8);
        true
    }

    /// Learns from a cutoff by the frame's move.
    #[inline(always)]
    pub(super) fn reward(&mut self, at: &Cursor, frame: &mut Frame) {
        let position = self.line.at(at.place());
        if frame.depth == 0 || position.is_noisy(frame.mv) {
            return;
        }
        frame.killer = frame.mv;
        let bonus = (340 * i32::from(frame.depth)).min(2000);
        for place in frame.start.max(frame.next.saturating_sub(BLAMED + 1))..frame.next {
            let mv = Move::from_bits(self.listed[usize::from(place)] as u16);
            if !position.is_noisy(mv) {
                let history = &mut self.history[position.mover(mv).index()][mv.to().index()];
                let change = if mv == frame.mv { bonus } else { -bonus };
                *history += (change - i32::from(*history) * bonus / MOST_HISTORY) as i16;
            }
        }
    }
}
