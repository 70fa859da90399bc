//! `riverrook cluster generate`: a task is the number of a game.

use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::Context;
use riverrook_engine::{EngineGame, Network};
use riverrook_rules::{GameKind, with_game};
use riverrook_train::data::{Record, Totals, Writer};
use riverrook_train::generate::{SelfPlayer, Settings};
use serde::{Deserialize, Serialize};

use super::Cluster;
use super::job::fingerprint;
use super::work::{Bytes, Work};
use crate::games::view::warn;
use crate::train::generate::DataArgs;

#[derive(Debug, Serialize, Deserialize)]
pub struct SelfPlay {
    game: GameKind,
    network: Bytes,
    nodes: u64,
    seed: u64,
}

impl Work for SelfPlay {
    const COMMAND: &str = "generate";
    type Task = u64;
    type Outcome = Bytes;

    fn perform(&self, numbers: Vec<u64>) -> anyhow::Result<Vec<Bytes>> {
        with_game!(self.game, G => {
            let network = Arc::new(Network::<G>::from_bytes(&self.network.0)?);
            let settings = Settings { network, nodes: self.nodes, positions: None, seed: self.seed, threads: 1 };
            let mut player = SelfPlayer::new(&settings)?;
            Ok(numbers.into_iter().map(|number| Bytes(player.play(number).to_body())).collect())
        })
    }
}

/// The data file tells how far the job has come, so its job file holds only the settings.
pub fn run<G: EngineGame>(data: &DataArgs, cluster: &Cluster) -> anyhow::Result<()> {
    let mut job = cluster.open_job::<SelfPlay>(Some(&data.output))?;
    let network = Bytes(data.network::<G>()?.to_bytes());
    let seed = data.seed.or(job.recall("--seed")).unwrap_or_else(|| fastrand::u64(..));
    job.require("--game", G::KIND)?;
    // An upgrade may have brought another built-in network, whose games are as good to add.
    if job.other_build().is_none() {
        job.require("--network", fingerprint(&network)?)?;
    }
    job.require("--nodes", data.nodes)?;
    job.require("--seed", seed)?;
    let work = SelfPlay { game: G::KIND, network, nodes: data.nodes, seed };

    let mut writer = Writer::open(&data.output, G::KIND)?;
    let is_full = |totals: Totals| data.positions.is_some_and(|wanted| totals.positions >= wanted);
    data.report(|bar, progress| {
        progress(writer.totals());
        if !is_full(writer.totals()) {
            let numbers = writer.totals().next_number..;
            let say = |line: &str| bar.suspend(|| warn(line));
            cluster.run(&work, numbers, say, |Bytes(body)| {
                job.begin()?;
                writer.append(&Record::from_body(&body).context("a worker sent a damaged game")?)?;
                progress(writer.totals());
                Ok(if is_full(writer.totals()) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            })?;
        }
        Ok(writer.totals())
    })?;
    if is_full(writer.totals()) {
        job.finish();
    }
    Ok(())
}
