//! The accumulators along the line being searched, brought up to date only when a position is evaluated.
//!
//! Everything here is inlined into one function for each [`Kernel`](super::Kernel), so the plain loops over blocks are
//! compiled to that kernel's vector instructions. Sums wrap, as the instructions do.

use riverrook_rules::{Bitboard, Color, Effect, Role};

use super::kernel::Block;
use super::{HIDDEN_ONE, LANES, Network, OUTPUT_ONE, UNITS_PER_LOGIT, View, bucket};
use crate::{EngineGame, Value};

/// One position of the line. The arrays are indexed by side.
#[derive(Clone, Copy, Debug)]
struct Level {
    /// The move that led here; `None` at the root.
    effect: Option<Effect>,
    views: [View; 2],
    ready: [bool; 2],
    direct: [i32; 2],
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
        let views = Color::ALL.map(|side| View::new::<G>(side, root.king(side)));
        self.levels.clear();
        self.levels.push(Level { effect: None, views, ready: [false; 2], direct: [0; 2] });
        self.values.resize((plies + 1) * 2 * network.blocks(), Block([0; LANES]));
    }

    #[inline]
    pub fn push<G: EngineGame>(&mut self, effect: Effect) {
        let mut views = self.levels[self.levels.len() - 1].views;
        let (piece, square) = effect.dropped;
        if piece.role() == Role::King {
            views[piece.color().index()] = View::new::<G>(piece.color(), square);
        }
        self.levels.push(Level { effect: Some(effect), views, ready: [false; 2], direct: [0; 2] });
    }

    #[inline]
    pub fn pop(&mut self) {
        self.levels.pop();
    }

    /// Evaluates `position`, the last of the line. `weigh` is the kernel's sum of weighted, squared, clipped values.
    #[inline(always)]
    pub(super) fn evaluate<G: EngineGame>(
        &mut self,
        network: &Network<G>,
        position: &G,
        weigh: impl Fn([&[Block]; 2], [&[Block]; 2]) -> i32,
    ) -> Value {
        for side in 0..2 {
            self.catch_up(network, position, side);
        }
        let (top, blocks) = (self.levels.len() - 1, network.blocks());
        let (us, them) = (position.turn().index(), (!position.turn()).index());
        let bucket = bucket(position.occupied().count(), network.output_bias.len());
        let values = |side| &self.values[(2 * top + side) * blocks..][..blocks];
        let weights = |row| &network.output[(2 * bucket + row) * blocks..][..blocks];

        let sum = i64::from(weigh([values(us), values(them)], [weights(0), weights(1)]));
        let hidden = sum * i64::from(UNITS_PER_LOGIT) / (i64::from(HIDDEN_ONE).pow(2) * i64::from(OUTPUT_ONE));
        let direct = self.levels[top].direct;
        Value::evaluation(hidden as i32 + (direct[us] - direct[them]) / 2 + i32::from(network.output_bias[bucket]))
    }

    /// Replays the moves since the last level that is ready, unless the view has turned over since then.
    #[inline(always)]
    fn catch_up<G: EngineGame>(&mut self, network: &Network<G>, position: &G, side: usize) {
        let top = self.levels.len() - 1;
        let view = self.levels[top].views[side];
        let nearest = self.levels.iter().rposition(|level| level.ready[side] || level.views[side] != view);
        match nearest.filter(|&level| self.levels[level].views[side] == view) {
            Some(ready) => {
                for level in ready + 1..=top {
                    self.update(network, level, view);
                }
            }
            None => self.refresh(network, position, view),
        }
    }

    #[inline(always)]
    fn refresh<G: EngineGame>(&mut self, network: &Network<G>, position: &G, view: View) {
        let (top, side, blocks) = (self.levels.len() - 1, view.side.index(), network.blocks());
        let values = &mut self.values[(2 * top + side) * blocks..][..blocks];
        values.copy_from_slice(&network.hidden_bias);
        let mut direct = 0;
        for placed in position.pieces() {
            let input = network.inputs.index(view, placed);
            direct += i32::from(network.direct[input]);
            for (value, &weight) in values.iter_mut().zip(network.row(input)) {
                *value = *value + weight;
            }
        }
        self.levels[top].direct[side] = direct;
        self.levels[top].ready[side] = true;
    }

    #[inline(always)]
    fn update<G: EngineGame>(&mut self, network: &Network<G>, level: usize, view: View) {
        let (side, blocks) = (view.side.index(), network.blocks());
        let effect = self.levels[level].effect.expect("a move leads to every level but the root");
        let (earlier, later) = self.values.split_at_mut((2 * level + side) * blocks);
        let (before, after) = (&earlier[earlier.len() - 2 * blocks..][..blocks], &mut later[..blocks]);

        let mut direct = self.levels[level - 1].direct[side];
        let mut row = |placed, sign: i32| {
            let input = network.inputs.index(view, placed);
            direct += sign * i32::from(network.direct[input]);
            network.row(input)
        };
        let (dropped, lifted) = (row(effect.dropped, 1), row(effect.lifted, -1));
        if let Some(placed) = effect.also_lifted {
            let also_lifted = row(placed, -1);
            for block in 0..blocks {
                after[block] = before[block] + dropped[block] - lifted[block] - also_lifted[block];
            }
        } else {
            for block in 0..blocks {
                after[block] = before[block] + dropped[block] - lifted[block];
            }
        }
        if let Some(placed) = effect.also_dropped {
            for (value, &weight) in after.iter_mut().zip(row(placed, 1)) {
                *value = *value + weight;
            }
        }
        self.levels[level].direct[side] = direct;
        self.levels[level].ready[side] = true;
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
