//! The accumulators along the line being searched, brought up to date only when a position is evaluated.
//!
//! Everything here is inlined into one function for each [`Kernel`](super::Kernel), so the plain loops over blocks are
//! compiled to that kernel's vector instructions. Sums wrap, as the instructions do.

use riverrook_knowledge::{Marks, Placement, Threats, View, units};
use riverrook_rules::{Bitboard, Color};

use super::Network;
use super::change::Change;
use super::kernel::Block;
use crate::{EngineGame, Value};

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
    change: Change,
}

impl<G: EngineGame> Accumulators<G> {
    /// With room for a line of `plies` moves.
    pub fn new(plies: usize) -> Self {
        let views = Color::ALL.map(|side| View { side, mirrored: false });
        let empty = Level { marks: Marks::NONE, threats: [Threats::NONE; 2], views, direct: 0 };
        Self { levels: vec![empty; plies + 2], ready: [false; _], values: Vec::new(), change: Change::NONE }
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
        let weighed = weigh(&self.values[top * 2 * blocks..][..2 * blocks], weights);
        units::output(weighed, self.levels[top].direct * turn.pick(1, -1), network.output_bias[bucket])
    }

    /// Makes `level` from `base` by the inputs that differ, or from the empty board if a king has changed wings.
    #[inline(always)]
    fn update(&mut self, network: &Network<G>, line: &[G], base: usize, level: usize) {
        let now = &line[level - 1];
        let views = View::both(now);
        let base = if self.levels[base].views == views { base } else { 0 };
        let (then, old) = (&line[base.max(1) - 1], &self.levels[base]);
        let placement = Placement::of_position(now);
        let (marks, threats) = G::marks(&placement);
        let kept = !placement.differences(&Placement::of_position(then));
        // Elsewhere than on those squares a mark is another input, even if both positions have it.
        let direct = old.direct + self.change.gained.list(network, views, now, marks.without(&old.marks, kept))
            - self.change.lost.list(network, views, then, old.marks.without(&marks, kept));
        self.levels[level] = Level { marks, threats, views, direct };
        self.ready[level % 256] = true;

        let length = 2 * network.blocks();
        let (earlier, later) = self.values.split_at_mut(level * length);
        self.change.apply(network, &earlier[base * length..][..length], &mut later[..length]);
    }
}

#[cfg(test)]
mod tests {
    use riverrook_rules::{Chess, Game, Xiangqi};

    use super::*;
    use crate::network::{Kernel, MAX_OUTPUT_WEIGHT, Scale, Weights};

    fn random_network<G: EngineGame>(width: usize, rng: &mut fastrand::Rng) -> Network<G> {
        let (hidden, buckets) = ((0..G::inputs().count() * width).map(|_| rng.i8(-30..=30)).collect(), 5);
        let mut values = |count: usize, most: i16| (0..count).map(|_| rng.i16(-most..=most)).collect();
        let weights = Weights {
            scale: Scale::default(),
            hidden,
            hidden_bias: values(width, 100),
            output: values(buckets * 2 * width, MAX_OUTPUT_WEIGHT),
            output_bias: values(buckets, 50),
            direct: values(G::inputs().per_plane(), 100),
        };
        Network::new(&weights).unwrap()
    }

    /// Wanders up and down a tree, evaluating now and then, as the search does.
    fn every_kernel_updates_to_the_portable_fresh_result<G: EngineGame>(start: G) {
        for (kernel, width) in Kernel::available().into_iter().flat_map(|kernel| [96, 256].map(|n| (kernel, n))) {
            let mut rng = fastrand::Rng::with_seed(3);
            let network = random_network::<G>(width, &mut rng);
            let (mut line, mut accumulators) = (vec![start.clone()], Accumulators::new(100));
            accumulators.reset(&network);
            for step in 0..6000 {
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
