//! Self-play: a task is the number of a game.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use riverrook_app::job::{Bytes, fingerprint};
use riverrook_engine::{EngineGame, Network};
use riverrook_rules::{GameKind, with_game};
use riverrook_train::data::{Record, Totals, Writer};
use riverrook_train::generate::{SelfPlayer, Settings};
use serde::{Deserialize, Serialize};

use crate::work::Work;
use crate::{Cluster, Notice};

/// Which games to add to which file.
#[derive(Debug)]
pub struct Request<'a, G> {
    pub output: &'a Path,
    pub network: &'a Network<G>,
    pub nodes: u64,
    pub middlegames: bool,
    /// Stop when the file holds so many.
    pub positions: Option<u64>,
    pub seed: Option<u64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SelfPlay {
    game: GameKind,
    network: Bytes,
    nodes: u64,
    middlegames: bool,
    seed: u64,
}

impl Work for SelfPlay {
    const COMMAND: &str = "generate";
    type Task = u64;
    type Outcome = Bytes;

    fn perform(&self, numbers: Vec<u64>) -> anyhow::Result<Vec<Bytes>> {
        with_game!(self.game, G => {
            let network = Arc::new(Network::<G>::from_bytes(&self.network.0)?);
            let &Self { nodes, middlegames, seed, .. } = self;
            let settings = Settings { network, nodes, middlegames, positions: None, seed, threads: 1 };
            let mut player = SelfPlayer::new(&settings)?;
            Ok(numbers.into_iter().map(|number| Bytes(player.play(number).to_body())).collect())
        })
    }
}

/// The data file tells how far the job has come, so its job file holds only the settings.
pub fn run<G: EngineGame>(
    cluster: &Cluster,
    request: &Request<G>,
    say: Notice,
    progress: &mut dyn FnMut(Totals),
) -> anyhow::Result<Totals> {
    let mut job = cluster.open_job::<SelfPlay>(Some(request.output), say)?;
    let network = Bytes(request.network.to_bytes());
    let seed = request.seed.or(job.recall("--seed")).unwrap_or_else(|| fastrand::u64(..));
    job.require("--game", G::KIND)?;
    // An upgrade may have brought another built-in network, whose games are as good to add.
    if job.other_build().is_none() {
        job.require("--network", fingerprint(&network)?)?;
    }
    job.require("--nodes", request.nodes)?;
    // A job that does not name the flag goes without it.
    job.require("--middlegames", request.middlegames.then_some(true))?;
    job.require("--seed", seed)?;
    let work = SelfPlay { game: G::KIND, network, nodes: request.nodes, middlegames: request.middlegames, seed };

    let mut writer = Writer::open(request.output, G::KIND)?;
    let is_full = |totals: Totals| request.positions.is_some_and(|wanted| totals.positions >= wanted);
    progress(writer.totals());
    if !is_full(writer.totals()) {
        cluster.run(&work, writer.totals().next_number.., say, |Bytes(body)| {
            job.begin()?;
            writer.append(&Record::from_body(&body).context("a worker sent a damaged game")?)?;
            progress(writer.totals());
            Ok(if is_full(writer.totals()) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
    }
    if is_full(writer.totals()) {
        job.finish();
    }
    Ok(writer.totals())
}
