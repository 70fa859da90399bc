//! The network. A lane lists the inputs by which its position differs from the parent, and then the whole warp adds up
//! their rows. The result is the engine's, to the unit.

use riverrook_knowledge::units::{self, HIDDEN_ONE};
use riverrook_knowledge::{Inputs, Knowledge, Mark, Marks, Placement, Threats, Value, View};
use riverrook_rules::Bitboard;

use super::player::{Cursor, MAX_PLY, Player};
use crate::Warp;
use crate::sums::{Rows, Sums, UNIT, Weights};
use crate::words::{load, store};

/// One for each ply.
pub const LEVELS: usize = MAX_PLY + 1;

#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct OutputWeights(pub [i16; UNIT]);

/// The numbers of a network's file, in its order.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Network {
    pub inputs: *const Inputs,
    pub hidden: *const Weights,
    pub hidden_bias: *const Sums,
    pub output: *const OutputWeights,
    pub output_bias: *const i16,
    pub direct: *const i16,
    /// The width, in units of 16 neurons.
    pub units: u32,
    pub buckets: u32,
}

/// What a ply's accumulators were made from.
#[derive(Debug)]
pub(super) struct Seen<B> {
    marks: Marks<B>,
    /// Against the side to move.
    pub threats: Threats<B>,
    views: [View; 2],
    /// White's direct sum less Black's.
    direct: i32,
}

#[derive(Debug)]
#[repr(C)]
pub(super) struct Request {
    pub is_open: bool,
    /// Whether the rows are added to the biases, and not to the parent's accumulators.
    is_fresh: bool,
    ply: u8,
    turn: u8,
    bucket: u8,
    bias: i16,
    /// The mover's direct sum less the other's.
    direct: i32,
    /// The warp's answer.
    weighed: i32,
    rows: Rows,
}

impl Request {
    #[inline(always)]
    pub fn answer(&self) -> Value {
        units::output(self.weighed, self.direct, self.bias)
    }
}

impl<G: Knowledge> Player<G> {
    #[inline(always)]
    pub(super) fn ask(&mut self, at: &Cursor, network: &Network) {
        let now = self.line.at(at.place());
        let (views, placement) = (View::both(now), Placement::of_position(now));
        let (marks, threats) = G::marks(&placement);
        store(&mut self.seen[at.ply()].marks, &marks);
        self.seen[at.ply()].threats = now.turn().pick(threats[1], threats[0]);

        let parent = &self.seen[at.ply().saturating_sub(1)];
        let is_fresh = at.ply == 0 || parent.views != views;
        let then = self.line.at(at.place() - usize::from(!is_fresh));
        let kept = !placement.differences(&Placement::of_position(then));
        let (kept, mut direct) = if is_fresh { (G::Bits::EMPTY, 0) } else { (kept, parent.direct) };

        let (request, mut length) = (&mut self.request, 0);
        // SAFETY: the launch points to the game's inputs, and to a direct weight for each of the first plane.
        let (inputs, direct_weight) = unsafe { (&*network.inputs, |input: u16| *network.direct.add(input.into())) };
        let mut list = |position: &G, marks: Marks<G::Bits>, sign: i32| {
            marks.for_each(
                #[inline(always)]
                |plane, square| {
                    let placed = (position.piece_at(square).expect("only pieces are marked"), square);
                    let [white, black] = [0, 1].map(|side| inputs.index(views[side], plane, placed));
                    if plane == Mark::Present as usize {
                        direct += sign * (i32::from(direct_weight(white)) - i32::from(direct_weight(black)));
                    }
                    request.rows.set(length, [white, black]);
                    length += 1;
                },
            );
            length as u32
        };
        let added = list(now, marks.without(&load(&parent.marks), kept), 1);
        let marks = &self.seen[at.ply()].marks;
        let length = if is_fresh { added } else { list(then, load(&parent.marks).without(&load(marks), kept), -1) };
        (request.rows.added, request.rows.length) = (added, length);

        let (turn, bucket) = (now.turn(), units::bucket(placement.occupied().count(), network.buckets as usize));
        (request.is_fresh, request.ply, request.turn, request.bucket) = (is_fresh, at.ply, turn as u8, bucket as u8);
        // SAFETY: there is a bias for each bucket.
        (request.bias, request.direct) = (unsafe { *network.output_bias.add(bucket) }, direct * turn.pick(1, -1));
        (self.seen[at.ply()].views, self.seen[at.ply()].direct) = (views, direct);
    }
}

impl Network {
    /// `accumulators` are those of the player that made the request.
    #[inline(always)]
    pub(super) unsafe fn answer(&self, warp: Warp, request: *mut Request, accumulators: *mut Sums) {
        // SAFETY: each lane writes only its own units, and only one writes the answer, after all have read the request.
        unsafe {
            let Request { is_open: true, is_fresh, ply, turn, bucket, ref rows, .. } = *request else { return };
            let (units, mut weighed) = (self.units as usize, 0i32);
            let level = accumulators.add(usize::from(ply) * 2 * units);
            warp.share(
                2 * units,
                #[inline(always)]
                |place| {
                    let side = usize::from(place >= units);
                    let unit = place - side * units;
                    let before = *if is_fresh { self.hidden_bias.add(unit) } else { level.add(place).sub(2 * units) };
                    let weights =
                        *self.output.add((2 * usize::from(bucket) + (side ^ usize::from(turn))) * units + unit);
                    let sums = rows.apply(before, side, self.hidden.add(unit), self.units);
                    *level.add(place) = sums;
                    for (neuron, weight) in weights.0.into_iter().enumerate() {
                        let clipped = sums.value(neuron).clamp(0, HIDDEN_ONE.into());
                        weighed = weighed.wrapping_add(clipped * clipped * i32::from(weight));
                    }
                },
            );
            let weighed = warp.total(weighed);
            if warp.leads() {
                (*request).weighed = weighed;
            }
        }
    }
}
