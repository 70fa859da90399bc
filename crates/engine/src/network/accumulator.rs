//! The accumulators along the line being searched, brought up to date only when a position is evaluated.
//!
//! Everything here is inlined into one function for each [`Kernel`](super::Kernel), so the plain loops over blocks are
//! compiled to that kernel's vector instructions. Sums wrap, as the instructions do.

use std::ops::{Add, Sub};

use crate::threats::Threats;
use riverrook_rules::{Bitboard, Color};

use super::kernel::Block;
use super::{HIDDEN_ONE, LANES, Marks, Network, OUTPUT_ONE, Placement, UNITS_PER_LOGIT, USUAL_WIDTH, View};
use crate::{EngineGame, Value};

const USUAL_BLOCKS: usize = USUAL_WIDTH / LANES;

/// What the accumulators of one position were made from.
#[derive(Clone, Copy, Debug)]
struct Level<B> {
    marks: Marks<B>,
    /// By side.
    threats: [Threats<B>; 2],
    views: [View; 2],
    /// White's direct sum less Black's.
    direct: i32,
}

#[derive(Debug)]
pub(crate) struct Accumulators<G: EngineGame> {
    /// The empty board, and then one for each ply.
    levels: Vec<Level<G::Bits>>,
    /// Which levels are of the line's present positions.
    ready: [bool; 256],
    /// For each level, White's accumulator and then Black's.
    values: Vec<Block>,
}

impl<G: EngineGame> Accumulators<G> {
    /// With room for a line of `plies` moves.
    pub fn new(plies: usize) -> Self {
        let views = Color::ALL.map(|side| View { side, mirrored: false });
        let empty = Level { marks: Marks::NONE, threats: [Threats::NONE; 2], views, direct: 0 };
        Self { levels: vec![empty; plies + 2], ready: [false; _], values: Vec::new() }
    }

    pub fn reset(&mut self, network: &Network<G>) {
        self.values.resize(self.levels.len() * 2 * network.blocks(), Block::ZERO);
        self.values.chunks_mut(network.blocks()).take(2).for_each(|view| view.copy_from_slice(&network.hidden_bias));
        self.invalidate(0);
    }

    /// The line has a new position at `ply`.
    #[inline(always)]
    pub fn invalidate(&mut self, ply: usize) {
        self.ready[(ply + 1) % 256] = false;
    }

    #[inline(always)]
    pub fn is_ready(&self, ply: usize) -> bool {
        self.ready[(ply + 1) % 256]
    }

    /// What `side` attacks at a ply that is ready.
    #[inline(always)]
    pub fn threats(&self, ply: usize, side: Color) -> &Threats<G::Bits> {
        debug_assert!(self.is_ready(ply));
        &self.levels[ply + 1].threats[side.index()]
    }

    /// Evaluates the last position of `line`. `weigh` is the kernel's sum of weighted, squared, clipped values.
    #[inline(always)]
    pub(super) fn evaluate(
        &mut self,
        network: &Network<G>,
        line: &[G],
        weigh: impl Fn(&[Block], &[Block]) -> i32,
    ) -> Value {
        // The parent is worth a stop on the way, since its other children will start from it too.
        let top = line.len();
        let mut base = (1..=top).rfind(|&level| self.ready[level % 256]).unwrap_or(0);
        while base < top {
            let next = (top - 1).max(base + 1);
            self.update(network, line, base, next);
            base = next;
        }

        let (position, blocks) = (&line[top - 1], network.blocks());
        let (turn, bucket) = (position.turn(), usize::from(network.buckets[position.occupied().count()]));
        let weights = &network.output[(2 * bucket + turn.index()) * 2 * blocks..][..2 * blocks];
        let sum = i64::from(weigh(&self.values[top * 2 * blocks..][..2 * blocks], weights));
        let hidden = sum * i64::from(UNITS_PER_LOGIT) / (i64::from(HIDDEN_ONE).pow(2) * i64::from(OUTPUT_ONE));
        let direct = self.levels[top].direct * turn.pick(1, -1) / 2;
        Value::evaluation(hidden as i32 + direct + i32::from(network.output_bias[bucket]))
    }

    /// Makes `level` from `base` by the inputs that differ, or from the empty board if a king has changed wings.
    #[inline(always)]
    fn update(&mut self, network: &Network<G>, line: &[G], base: usize, level: usize) {
        let now = &line[level - 1];
        let views = [
            View::new::<G>(Color::White, now.king(Color::White)),
            View::new::<G>(Color::Black, now.king(Color::Black)),
        ];
        let base = if self.levels[base].views == views { base } else { 0 };
        let (then, old) = (&line[base.max(1) - 1], &self.levels[base]);
        let placement = Placement::of_position(now);
        let (marks, threats) = G::marks(&placement);
        let kept = !placement.differences(&Placement::of_position(then));
        let change = Change { network, views, positions: [now, then], marks: [&marks, &old.marks], kept };

        let blocks = network.blocks();
        let (earlier, later) = self.values.split_at_mut(level * 2 * blocks);
        let (before, after) = (&earlier[base * 2 * blocks..][..2 * blocks], &mut later[..2 * blocks]);
        let gained = if blocks == USUAL_BLOCKS {
            // The same code again: knowing the width, the compiler keeps the sums in registers.
            let mut sums: [Block; 2 * USUAL_BLOCKS] = before.try_into().expect("the length matches");
            let gained = change.apply(&mut sums);
            after.copy_from_slice(&sums);
            gained
        } else {
            after.copy_from_slice(before);
            change.apply(after)
        };
        self.levels[level] = Level { marks, threats, views, direct: old.direct + gained };
        self.ready[level % 256] = true;
    }
}

/// How the inputs of one position differ from those of an earlier one.
struct Change<'a, G: EngineGame> {
    network: &'a Network<G>,
    views: [View; 2],
    /// The new one first.
    positions: [&'a G; 2],
    marks: [&'a Marks<G::Bits>; 2],
    /// The squares that hold the same in both. Elsewhere a mark is another input, even if both have it.
    kept: G::Bits,
}

impl<G: EngineGame> Change<'_, G> {
    /// Adds the rows that are gained to both views' `sums` and subtracts those that are lost. Returns the change in the
    /// direct sum.
    #[inline(always)]
    fn apply(&self, sums: &mut [Block]) -> i32 {
        self.combine(sums, 0, Block::add) - self.combine(sums, 1, Block::sub)
    }

    /// Combines `sums` with the rows that only position number `which` has.
    #[inline(always)]
    fn combine(&self, sums: &mut [Block], which: usize, operation: impl Fn(Block, Block) -> Block) -> i32 {
        let (network, blocks, mut direct) = (self.network, sums.len() / 2, 0);
        self.marks[which].without(self.marks[1 - which], self.kept).for_each(
            #[inline(always)]
            |plane, square| {
                let placed = (self.positions[which].piece_at(square).expect("only pieces are marked"), square);
                for side in 0..2 {
                    let input = usize::from(network.inputs.index(self.views[side], plane, placed));
                    let row = &network.hidden[input * blocks..][..blocks];
                    for block in 0..blocks {
                        sums[side * blocks + block] = operation(sums[side * blocks + block], row[block]);
                    }
                    direct += [1, -1][side] * i32::from(network.direct[input.min(network.direct.len() - 1)]);
                }
            },
        );
        direct
    }
}

#[cfg(test)]
mod tests {
    use riverrook_rules::{Chess, Game, Xiangqi};

    use super::*;
    use crate::network::{Kernel, MAX_OUTPUT_WEIGHT, Scale, Weights};

    fn random_network<G: EngineGame>(rng: &mut fastrand::Rng) -> Network<G> {
        let (inputs, width, buckets) = (G::inputs().count(), 3 * LANES, 5);
        let mut values = |count: usize, most: i16| (0..count).map(|_| rng.i16(-most..=most)).collect();
        let weights = Weights {
            scale: Scale::default(),
            hidden: values(inputs * width, 30),
            hidden_bias: values(width, 100),
            output: values(buckets * 2 * width, MAX_OUTPUT_WEIGHT),
            output_bias: values(buckets, 50),
            direct: values(G::inputs().per_plane(), 100),
        };
        Network::new(&weights).unwrap()
    }

    /// Wanders up and down a tree, evaluating now and then, as the search does.
    fn every_kernel_updates_to_the_portable_fresh_result<G: EngineGame>(start: G) {
        for kernel in Kernel::available() {
            let mut rng = fastrand::Rng::with_seed(3);
            let network = random_network::<G>(&mut rng);
            let (mut line, mut accumulators) = (vec![start.clone()], Accumulators::new(100));
            accumulators.reset(&network);
            for step in 0..20_000 {
                let mut position = line.last().unwrap().clone();
                if rng.bool() {
                    let updated = kernel.evaluate(&network, &mut accumulators, &line);
                    assert_eq!(updated, network.evaluate_with(Kernel::PORTABLE, &position), "{kernel} {position:?}");
                }
                let descends = line.len() == 1 || line.len() <= 100 && rng.f32() < [0.8, 0.1][step / 100 % 2];
                match rng.choice(position.legal_moves()).filter(|_| descends) {
                    Some(mv) => {
                        position.play_unchecked(mv);
                        accumulators.invalidate(line.len());
                        line.push(position);
                    }
                    None => drop(line.pop()),
                }
            }
        }
    }

    #[test]
    fn chess() {
        let castling_and_promotion = "r3k2r/pP3ppp/8/2pP4/8/8/PPP3pP/R3K2R w KQkq c6";
        every_kernel_updates_to_the_portable_fresh_result(Chess::from_fen(castling_and_promotion).unwrap());
    }

    #[test]
    fn xiangqi() {
        every_kernel_updates_to_the_portable_fresh_result(Xiangqi::start());
    }
}
