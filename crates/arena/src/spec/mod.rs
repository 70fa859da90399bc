//! What a player is, before it is started.

mod name;
mod script;
mod text;

use std::path::PathBuf;
use std::time::Duration;

use riverrook_engine::{EngineSpec, Level};
use riverrook_lab::{Algorithm, EvaluationChoice};
pub use script::ScriptSpec;
pub use text::SpecError;

use crate::clock::TimeControl;

/// A description of a player, from which any number of them can be started.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerSpec {
    pub kind: PlayerKind,
    pub name: Option<String>,
    /// Replaces the game's time control for this player.
    pub time_control: Option<TimeControl>,
    pub effort: Effort,
    /// For a player that chooses at random. Without one it plays differently each time that it is started.
    pub seed: Option<u64>,
}

/// What chooses the moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayerKind {
    /// Riverrook's own engine, in this process.
    Engine(EngineSpec),
    /// One of the lab's textbook algorithms.
    Algorithm(AlgorithmSpec),
    /// An outside engine.
    Command(CommandSpec),
    /// A Python file, in a process of its own.
    Script(ScriptSpec),
}

/// Limits on each move, apart from the clock. The first one reached ends the search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
}

impl Effort {
    pub const MAX_DEPTH: u64 = riverrook_engine::MAX_DEPTH as u64;
    pub const MAX_NODES: u64 = 1_000_000_000_000;
    pub const MAX_MOVETIME_MS: u64 = 86_400_000;

    /// Whether it limits the depth or the nodes.
    pub(crate) fn counts(self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }

    /// How deep a textbook algorithm searches. One that deepens has no usual depth, since it is given a clock.
    pub(crate) fn depth_of(self, algorithm: Algorithm) -> Option<u32> {
        self.depth.or(algorithm.usual_depth(true))
    }
}

/// A textbook algorithm and its evaluation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AlgorithmSpec {
    pub algorithm: Algorithm,
    pub evaluation: EvaluationChoice,
}

/// How to run an outside engine. The program is started directly, never through a shell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CommandSpec {
    pub program: PathBuf,
    pub args: Vec<String>,
    /// Names and values, in the order in which they are set.
    pub options: Vec<(String, String)>,
    /// Detected when `None`.
    pub protocol: Option<Protocol>,
    /// What the engine calls the first rank of a xiangqi board, 0 or 1. Detected when `None`.
    pub first_rank: Option<u8>,
    /// How long to wait for an answer that no clock bounds.
    pub timeout: Option<Duration>,
}

/// The language of an outside engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Uci,
    Ucci,
}

// A name is also the word that greets an engine.
riverrook_rules::names!(Protocol, "protocol": Uci = "uci", Ucci = "ucci");

impl PlayerSpec {
    /// The built-in engine with its default settings.
    pub fn engine(effort: Effort) -> Self {
        Self::new(PlayerKind::Engine(EngineSpec::default()), effort)
    }

    pub fn new(kind: PlayerKind, effort: Effort) -> Self {
        Self { kind, name: None, time_control: None, effort, seed: None }
    }

    pub fn at_level(level: Level) -> Self {
        Self::new(PlayerKind::Engine(EngineSpec { level: Some(level), ..EngineSpec::default() }), Effort::default())
    }

    pub fn level(&self) -> Option<Level> {
        if let PlayerKind::Engine(engine) = &self.kind { engine.level } else { None }
    }

    fn is_weakened(&self) -> bool {
        self.level().is_some_and(|level| level < Level::TOP)
    }

    /// The same player, with `seed` if it chooses at random and has none of its own.
    pub fn or_seed(self, seed: Option<u64>) -> Self {
        let chooses_at_random =
            self.is_weakened() || matches!(self.kind, PlayerKind::Algorithm(_) | PlayerKind::Script(_));
        Self { seed: self.seed.or(seed.filter(|_| chooses_at_random)), ..self }
    }

    /// The same player, thinking for `movetime` if nothing else would stop it.
    pub fn or_movetime(mut self, movetime: Duration) -> Self {
        if self.is_unlimited() {
            self.effort.movetime = Some(movetime);
        }
        self
    }

    /// The same player, with these for what it leaves open.
    pub fn or_limits(mut self, control: Option<TimeControl>, effort: Effort, threads: Option<usize>) -> Self {
        if let PlayerKind::Engine(engine) = &mut self.kind {
            engine.threads = engine.threads.or(threads);
        }
        let effort = if self.effort == Effort::default() { effort } else { self.effort };
        Self { time_control: self.time_control.or(control), effort, ..self }
    }

    /// Whether starting it runs no program and opens no file.
    pub fn is_self_contained(&self) -> bool {
        match &self.kind {
            PlayerKind::Engine(engine) => engine.network.is_none(),
            PlayerKind::Algorithm(algorithm) => algorithm.evaluation.file().is_none(),
            PlayerKind::Command(_) | PlayerKind::Script(_) => false,
        }
    }

    /// The same player with the default threads and memory, for one that a file describes.
    pub fn with_default_resources(mut self) -> Self {
        if let PlayerKind::Engine(engine) = &mut self.kind {
            (engine.threads, engine.hash_mib) = (None, None);
        }
        self
    }

    /// Whether the player needs a clock from the game, as nothing of its own would end its thinking.
    pub fn is_unlimited(&self) -> bool {
        let has_fixed_depth = matches!(&self.kind, PlayerKind::Algorithm(spec) if !spec.algorithm.deepens());
        !has_fixed_depth && !self.is_weakened() && self.time_control.is_none() && self.effort == Effort::default()
    }
}
