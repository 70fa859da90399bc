//! What a job gives its workers, and a worker's side of it.

use std::io::{self, BufRead, Write};
use std::sync::LazyLock;
use std::time::Instant;
use std::{process, thread};

use anyhow::{Context, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use riverrook_engine::{EngineGame, Limits, Signals};
use riverrook_rules::{Chess, Game, GameKind, History, Move, Xiangqi};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The version, and the nodes of a short search in each game: two builds of one version may play differently.
pub fn build() -> String {
    fn nodes<G: EngineGame>() -> u64 {
        let limits = Limits { depth: Some(8), ..Limits::default() };
        riverrook_engine::Engine::<G>::new()
            .search(&History::default(), &limits, &Signals::default(), &mut |_| {})
            .nodes
    }
    static BUILD: LazyLock<String> =
        LazyLock::new(|| format!("{} ({}-{})", env!("CARGO_PKG_VERSION"), nodes::<Chess>(), nodes::<Xiangqi>()));
    BUILD.clone()
}

/// All that a worker must know of a job, files included. It is sent once.
pub trait Work: Serialize + DeserializeOwned {
    const COMMAND: &str;
    type Task: Serialize + DeserializeOwned;
    type Outcome: Serialize + DeserializeOwned;

    /// How many cores a task keeps busy.
    fn cores(&self) -> usize {
        1
    }

    /// An outcome for each of `tasks`, which follow one another in the job.
    fn perform(&self, tasks: Vec<Self::Task>) -> anyhow::Result<Vec<Self::Outcome>>;
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Batch<T> {
    pub number: u64,
    pub tasks: Vec<T>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Done<T> {
    pub number: u64,
    pub seconds: f64,
    pub outcomes: Vec<T>,
}

/// Reads three lines, the sender's build, the work and a batch, and prints what came of the batch.
pub fn serve<W: Work>() -> anyhow::Result<()> {
    let (own, wanted) = (build(), read_line::<String>()?);
    ensure!(own == wanted, "it has Riverrook {own}, and the job {wanted}: install the same on every node");
    let (work, Batch { number, tasks }) = (read_line::<W>()?, read_line()?);
    // The input stays open for as long as someone waits for the answer.
    thread::spawn(|| {
        io::copy(&mut io::stdin(), &mut io::sink()).ok();
        process::exit(1);
    });
    let started = Instant::now();
    let outcomes = work.perform(tasks)?;
    let done = Done { number, seconds: started.elapsed().as_secs_f64(), outcomes };
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&done)?)?)
}

fn read_line<T: DeserializeOwned>() -> anyhow::Result<T> {
    let line = io::stdin().lock().lines().next().context("the batch is cut short")??;
    serde_json::from_str(&line).context("cannot read the batch: install the same Riverrook on every node")
}

/// A start position and the moves played from it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Line {
    pub game: GameKind,
    fen: String,
    chess960: bool,
    moves: Vec<u16>,
}

impl Line {
    pub fn pack<G: Game>(history: &History<G>) -> Self {
        let (start, moves) = (history.start(), history.moves().iter().map(|mv| mv.to_bits()).collect());
        Self { game: G::KIND, fen: start.explicit_fen(), chess960: start.is_chess960(), moves }
    }

    pub fn unpack<G: Game>(&self) -> anyhow::Result<History<G>> {
        let mut history = History::new(G::from_fen_with(&self.fen, self.chess960)?);
        self.moves.iter().try_for_each(|&bits| history.push(Move::from_bits(bits)))?;
        Ok(history)
    }
}

/// Bytes that travel in JSON as Base64.
#[derive(Debug)]
pub struct Bytes(pub Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        STANDARD.encode(&self.0).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        STANDARD.decode(String::deserialize(deserializer)?).map(Self).map_err(D::Error::custom)
    }
}
