//! The accumulators along the line being searched, brought up to date only when a position is evaluated.
//!
//! Everything here is inlined into one function for each [`Kernel`](super::Kernel), so the plain loops over blocks are
//! compiled to that kernel's vector instructions. Sums wrap, as the instructions do.

use std::ops::{Add, Sub};

use riverrook_rules::{Bitboard, Color, Effect, Placed, Role};

use super::kernel::Block;
use super::{HIDDEN_ONE, LANES, Network, OUTPUT_ONE, UNITS_PER_LOGIT, View};
use crate::{EngineGame, Value};

/// One position of the line. The arrays are indexed by side.
#[derive(Clone, Copy, Debug)]
struct Level {
    /// The move that led here. The root's is a king staying where it is.
    effect: Effect,
    views: [View; 2],
    /// White's direct sum less Black's.
    direct: i32,
    ready: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Accumulators {
    levels: Vec<Level>,
    /// For each level, White's accumulator and then Black's.
    values: Vec<Block>,
}

impl Accumulators {
    /// Starts a line at `root`, with room for `plies` moves.
    pub fn reset<G: EngineGame>(&mut self, network: &Network<G>, root: &G, plies: usize) {
        let king = (Role::King.of(Color::White), root.king(Color::White));
        let effect = Effect { lifted: king, dropped: king, also_lifted: None, also_dropped: None };
        let views = Color::ALL.map(|side| View::new::<G>(side, root.king(side)));
        self.levels.clear();
        self.levels.push(Level { effect, views, direct: 0, ready: false });
        self.values.resize((plies + 1) * 2 * network.blocks(), Block([0; LANES]));
    }

    #[inline(always)]
    pub fn push<G: EngineGame>(&mut self, effect: Effect) {
        let mut views = self.levels[self.levels.len() - 1].views;
        let (piece, square) = effect.dropped;
        if piece.role() == Role::King {
            views[piece.color().index()] = View::new::<G>(piece.color(), square);
        }
        self.levels.push(Level { effect, views, direct: 0, ready: false });
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.levels.pop();
    }

    /// Evaluates `position`, the last of the line. `weigh` is the kernel's sum of weighted, squared, clipped values.
    #[inline(always)]
    pub(super) fn evaluate<G: EngineGame>(
        &mut self,
        network: &Network<G>,
        position: &G,
        weigh: impl Fn(&[Block], &[Block]) -> i32,
    ) -> Value {
        // The same code twice: knowing the usual width, the compiler unrolls every loop.
        match network.blocks() {
            blocks if blocks == G::USUAL_WIDTH / LANES => {
                self.evaluate_at(G::USUAL_WIDTH / LANES, network, position, weigh)
            }
            blocks => self.evaluate_at(blocks, network, position, weigh),
        }
    }

    #[inline(always)]
    fn evaluate_at<G: EngineGame>(
        &mut self,
        blocks: usize,
        network: &Network<G>,
        position: &G,
        weigh: impl Fn(&[Block], &[Block]) -> i32,
    ) -> Value {
        // Replay the moves since the last level that is ready, unless a king has changed wings since then.
        let top = self.levels.len() - 1;
        let views = self.levels[top].views;
        let nearest = self.levels.iter().rposition(|level| level.ready || level.views != views);
        match nearest.filter(|&level| self.levels[level].views == views) {
            Some(ready) => {
                for level in ready..top {
                    self.update(blocks, network, level + 1);
                }
            }
            None => self.refresh(blocks, network, position),
        }

        let (turn, bucket) = (position.turn(), usize::from(network.buckets[position.occupied().count()]));
        let weights = &network.output[(2 * bucket + turn.index()) * 2 * blocks..][..2 * blocks];
        let sum = i64::from(weigh(&self.values[top * 2 * blocks..][..2 * blocks], weights));
        let hidden = sum * i64::from(UNITS_PER_LOGIT) / (i64::from(HIDDEN_ONE).pow(2) * i64::from(OUTPUT_ONE));
        let direct = self.levels[top].direct * turn.pick(1, -1) / 2;
        Value::evaluation(hidden as i32 + direct + i32::from(network.output_bias[bucket]))
    }

    #[inline(always)]
    fn refresh<G: EngineGame>(&mut self, blocks: usize, network: &Network<G>, position: &G) {
        let top = self.levels.len() - 1;
        let level = &mut self.levels[top];
        let values = &mut self.values[top * 2 * blocks..][..2 * blocks];
        values[..blocks].copy_from_slice(&network.hidden_bias[..blocks]);
        values[blocks..].copy_from_slice(&network.hidden_bias[..blocks]);
        (level.direct, level.ready) = (0, true);
        for placed in position.pieces() {
            Rows::of(blocks, network, level.views, placed).add_to(values, &mut level.direct);
        }
    }

    #[inline(always)]
    fn update<G: EngineGame>(&mut self, blocks: usize, network: &Network<G>, index: usize) {
        let [parent, level] = &mut self.levels[index - 1..=index] else { unreachable!() };
        let (before, after) = self.values[(index - 1) * 2 * blocks..][..4 * blocks].split_at_mut(2 * blocks);
        let (effect, views) = (level.effect, level.views);
        let (dropped, lifted) =
            (Rows::of(blocks, network, views, effect.dropped), Rows::of(blocks, network, views, effect.lifted));

        for side in 0..2 {
            for block in 0..blocks {
                let at = side * blocks + block;
                after[at] = before[at] + dropped.hidden[side][block] - lifted.hidden[side][block];
            }
        }
        (level.direct, level.ready) = (parent.direct + dropped.direct - lifted.direct, true);
        if let Some(placed) = effect.also_lifted {
            Rows::of(blocks, network, views, placed).subtract_from(after, &mut level.direct);
        }
        if let Some(placed) = effect.also_dropped {
            Rows::of(blocks, network, views, placed).add_to(after, &mut level.direct);
        }
    }
}

/// One piece's share of a level.
struct Rows<'a> {
    hidden: [&'a [Block]; 2],
    direct: i32,
}

impl<'a> Rows<'a> {
    #[inline(always)]
    fn of<G: EngineGame>(blocks: usize, network: &'a Network<G>, views: [View; 2], placed: Placed) -> Self {
        let (white, black) = (network.inputs.index(views[0], placed), network.inputs.index(views[1], placed));
        Self {
            hidden: [&network.hidden[white * blocks..][..blocks], &network.hidden[black * blocks..][..blocks]],
            direct: i32::from(network.direct[white]) - i32::from(network.direct[black]),
        }
    }

    #[inline(always)]
    fn add_to(&self, values: &mut [Block], direct: &mut i32) {
        self.combine(values, Block::add);
        *direct += self.direct;
    }

    #[inline(always)]
    fn subtract_from(&self, values: &mut [Block], direct: &mut i32) {
        self.combine(values, Block::sub);
        *direct -= self.direct;
    }

    #[inline(always)]
    fn combine(&self, values: &mut [Block], operation: impl Fn(Block, Block) -> Block) {
        for side in 0..2 {
            let row = self.hidden[side];
            for (value, &weight) in values[side * row.len()..][..row.len()].iter_mut().zip(row) {
                *value = operation(*value, weight);
            }
        }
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
            hidden: values(inputs * width, 60),
            hidden_bias: values(width, 100),
            output: values(buckets * 2 * width, MAX_OUTPUT_WEIGHT),
            output_bias: values(buckets, 50),
            direct: values(inputs, 100),
        };
        Network::new(&weights).unwrap()
    }

    /// Wanders up and down a tree, evaluating now and then, as the search does.
    fn every_kernel_updates_to_the_portable_fresh_result<G: EngineGame>(start: G) {
        for kernel in Kernel::available() {
            let mut rng = fastrand::Rng::with_seed(3);
            let network = random_network::<G>(&mut rng);
            let (mut line, mut accumulators) = (vec![start.clone()], Accumulators::default());
            accumulators.reset(&network, &start, 100);
            for step in 0..20_000 {
                let mut position = line.last().unwrap().clone();
                if rng.bool() {
                    let updated = kernel.evaluate(&network, &mut accumulators, &position);
                    assert_eq!(updated, network.evaluate_with(Kernel::PORTABLE, &position), "{kernel} {position:?}");
                }
                let descends = line.len() == 1 || line.len() <= 100 && rng.f32() < [0.8, 0.1][step / 100 % 2];
                match rng.choice(position.legal_moves()).filter(|_| descends) {
                    Some(mv) => {
                        accumulators.push::<G>(position.play_unchecked(mv));
                        line.push(position);
                    }
                    None => {
                        accumulators.pop();
                        line.pop();
                    }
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
