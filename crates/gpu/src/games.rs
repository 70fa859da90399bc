//! Self-play: as many games at once as the GPU has threads.

use std::mem;

use riverrook_engine::network::{Inputs, Weights};
use riverrook_engine::{EngineGame, Network, Value};
use riverrook_kernels::WARP;
use riverrook_kernels::play::{self, End, LEVELS, OutputWeights, Pace, Play, Player, Ply};
use riverrook_kernels::sums::{self, Sums, UNIT};
use riverrook_rules::Move;

use crate::buffer::Buffer;
use crate::device::Entry;
use crate::{Error, Gpu};

/// The games leave the rest of the GPU's free memory to training.
const MEMORY_SHARE: usize = 3;

/// A finished game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Played {
    pub end: End,
    pub opening: Vec<Move>,
    pub moves: Vec<(Move, Value)>,
}

/// Games in progress. They outlast a change of network, so that none is wasted between two rounds of a loop.
#[derive(Debug)]
pub struct Games<G: EngineGame> {
    gpu: Gpu,
    pace: Pace,
    network: Loaded,
    restarts: bool,
    start: Buffer<G>,
    players: Buffer<Player<G>>,
    log: Buffer<Ply>,
    logged: Buffer<u32>,
    /// Each player's moves so far.
    unfinished: Vec<Played>,
}

impl<G: EngineGame> Games<G> {
    /// `benches/pace.rs` compares others.
    pub const PACE: Pace = Pace { ticks: 256, rounds: 2, picks: 2 };

    pub fn new(gpu: &Gpu, network: &Network<G>) -> Result<Self, Error> {
        Self::paced(gpu, network, Self::PACE, None)
    }

    /// `warps` is by default as many as the GPU runs at once.
    pub fn paced(gpu: &Gpu, network: &Network<G>, pace: Pace, warps: Option<usize>) -> Result<Self, Error> {
        let warps = warps.map_or_else(|| gpu.0.resident_warps(&Entry::of::<Play<G>>()), Ok)?;
        let weights = network.weights();
        let warp_bytes = WARP * (size_of::<Player<G>>() + accumulators(&weights) * size_of::<Sums>());
        let players = WARP * warps.min(gpu.0.free_bytes()? / MEMORY_SHARE / warp_bytes).max(1);
        Ok(Self {
            gpu: gpu.clone(),
            pace,
            network: Loaded::new(gpu, G::inputs(), &weights, players)?,
            restarts: false,
            start: Buffer::of(gpu, &[G::start()])?,
            players: Buffer::zeroed(gpu, players)?,
            log: Buffer::zeroed(gpu, players * pace.most_moves())?,
            logged: Buffer::zeroed(gpu, 1)?,
            unfinished: vec![Played::default(); players],
        })
    }

    pub fn at_once(&self) -> usize {
        self.players.length
    }

    /// The searched positions of the games in progress.
    pub fn unfinished_positions(&self) -> usize {
        self.unfinished.iter().map(|game| game.moves.len()).sum()
    }

    pub fn set_network(&mut self, network: &Network<G>) -> Result<(), Error> {
        self.network = Loaded::new(&self.gpu, G::inputs(), &network.weights(), self.at_once())?;
        self.restarts = true;
        Ok(())
    }

    /// Plays on for a moment, and returns the games that have ended. `seed` chooses the openings of those that begin.
    pub fn play(&mut self, nodes: u64, middlegames: bool, seed: u64) -> Result<Vec<Played>, Error> {
        self.logged.zero()?;
        let kernel = Play {
            players: self.players.address,
            accumulators: self.network.accumulators.address,
            network: self.network.pointers(),
            start: self.start.address,
            log: self.log.address,
            logged: self.logged.address,
            seed,
            nodes: nodes.try_into().unwrap_or(u32::MAX),
            middlegames,
            pace: self.pace,
            restarts: mem::take(&mut self.restarts),
        };
        // SAFETY: each buffer has the size that the kernel asks for, and the kernel has written so many plies.
        let plies = unsafe {
            self.gpu.launch(&kernel, self.at_once() / WARP)?;
            self.log.read(self.logged.read(1)?[0] as usize)?
        };
        let mut finished = Vec::new();
        for ply in plies {
            let game = &mut self.unfinished[ply.player as usize];
            if ply.is_first {
                *game = Played::default();
            }
            match ply.score {
                Some(score) => game.moves.push((ply.mv, Value(score.into()))),
                None => game.opening.push(ply.mv),
            }
            finished.extend(ply.end.map(|end| Played { end, ..mem::take(game) }));
        }
        Ok(finished)
    }

    /// The positions that were evaluated last, with the answers, for checking them.
    pub fn evaluations(&self) -> Result<Vec<(G, Value)>, Error> {
        // SAFETY: a player is plain data, and valid from its first zeros on.
        let players = unsafe { self.players.read(self.at_once()) }?;
        Ok(players.iter().filter_map(Player::evaluated).map(|(position, value)| (position.clone(), value)).collect())
    }
}

/// The units of accumulators that one player needs.
fn accumulators(weights: &Weights) -> usize {
    LEVELS * 2 * weights.hidden_bias.len() / UNIT
}

/// A network in the GPU's memory, with the accumulators for its width.
#[derive(Debug)]
struct Loaded {
    inputs: Buffer<Inputs>,
    hidden: Buffer<u8>,
    hidden_bias: Buffer<Sums>,
    output: Buffer<OutputWeights>,
    output_bias: Buffer<i16>,
    direct: Buffer<i16>,
    accumulators: Buffer<Sums>,
}

impl Loaded {
    fn new(gpu: &Gpu, inputs: &Inputs, weights: &Weights, players: usize) -> Result<Self, Error> {
        let units = |numbers: &[i16]| numbers.as_chunks::<UNIT>().0.to_vec().into_iter();
        Ok(Self {
            inputs: Buffer::of(gpu, &[*inputs])?,
            hidden: Buffer::of(gpu, &Vec::from_iter(weights.hidden.iter().copied().map(sums::Weights::byte)))?,
            hidden_bias: Buffer::of(gpu, &Vec::from_iter(units(&weights.hidden_bias).map(Sums::new)))?,
            output: Buffer::of(gpu, &Vec::from_iter(units(&weights.output).map(OutputWeights)))?,
            output_bias: Buffer::of(gpu, &weights.output_bias)?,
            direct: Buffer::of(gpu, &weights.direct)?,
            accumulators: Buffer::zeroed(gpu, players * accumulators(weights))?,
        })
    }

    fn pointers(&self) -> play::Network {
        play::Network {
            inputs: self.inputs.address,
            hidden: self.hidden.address.cast(),
            hidden_bias: self.hidden_bias.address,
            output: self.output.address,
            output_bias: self.output_bias.address,
            direct: self.direct.address,
            units: self.hidden_bias.length as u32,
            buckets: self.output_bias.length as u32,
        }
    }
}
