//! The network. A lane lists the inputs by which its position differs from the parent, and then the whole warp adds up
//! their rows. The result is the engine's, to the unit.

use riverrook_knowledge::units::{self, HIDDEN_ONE};
use riverrook_knowledge::{Inputs, Knowledge, Mark, Marks, Placement, Threats, Value, View};
use riverrook_rules::{Bitboard, Color, Piece, Square};

use super::player::{Cursor, MAX_PLY, Player};
use crate::Warp;
use crate::machine::{add_to_whole, clipped};
use crate::sums::{Group, Head, Rows, Sums, UNIT, Weights};
use crate::words::{fetch, load, store};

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

/// What the other lanes need to know of a position that is to be evaluated.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(4))]
pub(super) struct Request {
    /// The inputs that change. Those that are added come first.
    length: u16,
    added: u16,
    ply: u8,
    /// A bit for each side's view.
    mirrored: u8,
    /// The row of output weights for White's view.
    output_row: u8,
    /// Whether the rows are added to the biases, and not to the parent's accumulators.
    is_fresh: bool,
}

impl Request {
    #[inline(always)]
    pub fn items(self) -> u32 {
        Rows::padded(self.length.into()) as u32
    }
}

impl<G: Knowledge> Player<G> {
    /// Lists the [family](Inputs::family) and the square of each mark that has changed, in the place of its rows.
    #[inline(always)]
    pub(super) fn ask(&mut self, at: &Cursor, network: &Network) -> Request {
        let now = self.line.at(at.place());
        fetch!(now);
        let (views, placement) = (View::both(now), Placement::of_position(now));
        let (marks, threats) = G::marks(&placement);
        store(&mut self.seen[at.ply()].marks, &marks);
        self.seen[at.ply()].threats = now.turn().pick(threats[1], threats[0]);

        let parent = &self.seen[at.ply().saturating_sub(1)];
        let then = self.line.at(at.place().saturating_sub(1));
        fetch!(now, then, parent);
        let is_fresh = at.ply == 0 || parent.views != views;
        let kept = !placement.differences(&Placement::of_position(then));
        let (kept, direct) = if is_fresh { (G::Bits::EMPTY, 0) } else { (kept, parent.direct) };

        let mut length = 0;
        let mut list = |position: &G, marks: Marks<G::Bits>| {
            marks.for_each(
                #[inline(always)]
                |plane, square| {
                    let piece = position.piece_at(square).expect("only pieces are marked");
                    let family = plane * Piece::COUNT + piece.index();
                    // SAFETY: it is a reference.
                    unsafe { Rows::set(&mut self.rows, length, [family as u16, square.index() as u16], 0) };
                    length += 1;
                },
            );
            length as u16
        };
        let added = list(now, marks.without(&load(&parent.marks), kept));
        let marks = &self.seen[at.ply()].marks;
        let length = if is_fresh { added } else { list(then, load(&parent.marks).without(&load(marks), kept)) };
        (self.seen[at.ply()].views, self.seen[at.ply()].direct) = (views, direct);

        let bucket = units::bucket(placement.occupied().count(), network.buckets as usize);
        let output_row = (2 * bucket + now.turn().index()) as u8;
        let mirrored = u8::from(views[0].mirrored) | u8::from(views[1].mirrored) << 1;
        Request { length, added, ply: at.ply, mirrored, output_row, is_fresh }
    }

    /// Turns one listed mark into its rows. Other lanes do the same for the player's other marks.
    #[inline(always)]
    pub(super) unsafe fn look_up(player: *mut Self, request: Request, item: usize, network: &Network) {
        // SAFETY: the item's place is this lane's alone. The launch points to the game's inputs, and to a direct weight
        // for each of the first plane.
        unsafe {
            let (rows, seen) = (&raw mut (*player).rows, &raw mut (*player).seen[usize::from(request.ply)]);
            if item >= request.length.into() {
                return Rows::set(rows, item, [0; 2], 0);
            }
            let (family, square) = (Rows::get(rows, item, 0), Square::from_index(Rows::get(rows, item, 1)));
            let (plane, placed) = (family / Piece::COUNT, (Piece::from_index(family % Piece::COUNT), square));
            let view = |side: Color| View { side, mirrored: request.mirrored >> side.index() & 1 == 1 };
            let inputs = Color::ALL.map(|side| (*network.inputs).index(view(side), plane, placed));
            let sign = if item < request.added.into() { 1 } else { -1 };
            Rows::set(rows, item, inputs, sign);
            if plane == Mark::Present as usize {
                let [white, black] = inputs.map(|input| i32::from(*network.direct.add(input.into())));
                add_to_whole(&raw mut (*seen).direct, sign * (white - black));
            }
        }
    }

    /// The evaluation, from what the warp has [weighed](Network::weigh).
    #[inline(always)]
    pub(super) fn answer(&self, request: Request, weighed: i32, network: &Network) -> Value {
        let direct = self.seen[usize::from(request.ply)].direct;
        // SAFETY: there is a bias for each bucket.
        let bias = unsafe { *network.output_bias.add(usize::from(request.output_row / 2)) };
        units::output(weighed, if request.output_row.is_multiple_of(2) { direct } else { -direct }, bias)
    }
}

impl Network {
    /// Brings the `accumulators` of the player that made the request up to date, and sums their weighted squares.
    #[inline(always)]
    pub(super) unsafe fn weigh(
        &self,
        warp: Warp,
        request: Request,
        (rows, first): (&Rows, Group),
        accumulators: *mut Sums,
    ) -> i32 {
        let Request { length, added, ply, output_row, is_fresh, .. } = request;
        let (units, mut weighed) = (self.units as usize, 0i32);
        let change = Head { group: first, length: length.into(), surplus: 2 * i32::from(added) - i32::from(length) };
        warp.share(
            2 * units,
            #[inline(always)]
            // SAFETY: each lane writes only its own units.
            |place| unsafe {
                let (side, own) = (usize::from(place >= units), accumulators.add(usize::from(ply) * 2 * units + place));
                let unit = place - side * units;
                let before = *if is_fresh { self.hidden_bias.add(unit) } else { own.sub(2 * units) };
                let weights = *self.output.add((usize::from(output_row) ^ side) * units + unit);
                let sums = rows.apply(change, before, side, self.hidden.add(unit), self.units);
                *own = sums;
                for (neuron, weight) in weights.0.into_iter().enumerate() {
                    let value = clipped(sums.value(neuron), HIDDEN_ONE.into());
                    weighed = weighed.wrapping_add(value * value * i32::from(weight));
                }
            },
        );
        warp.total(weighed)
    }
}
