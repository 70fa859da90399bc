//! `riverrook cluster match`: a task is a pair of games.

mod contest;
mod log;

use std::ops::ControlFlow;

use anyhow::bail;
use riverrook_arena::{PlayerKind, PlayerSpec, Standing};
use riverrook_engine::EngineGame;
use riverrook_rules::with_game;

use super::Cluster;
use super::job::{JobFile, fingerprint};
use super::work::Line;
use crate::args;
use crate::games::matches::{Openings, Progress, TermsArgs};
use crate::games::options;
pub use contest::Contest;
use contest::{Entrant, Finished, Pair};
use log::ResumedLog;

pub fn run(terms: &TermsArgs, cluster: &Cluster) -> anyhow::Result<()> {
    let mut job = cluster.open_job::<Contest>(terms.pgn.as_deref())?;
    let seed = terms.openings.seed.or(job.recall("--seed")).unwrap_or_else(args::fresh_seed);
    job.require("--seed", seed)?;
    let (game, listed) = terms.openings.read(terms.games())?;
    with_game!(game, G => play::<G>(terms, terms.players(seed), terms.openings.arrange(listed, seed)?, job, cluster))
}

fn play<G: EngineGame>(
    terms: &TermsArgs,
    players: [PlayerSpec; 2],
    openings: Openings<G>,
    mut job: JobFile,
    cluster: &Cluster,
) -> anyhow::Result<()> {
    let (settings, notation) = (terms.settings(), options::notation::<G>(terms.notation)?);
    let contest = Contest {
        game: G::KIND,
        players: [Entrant::pack::<G>(&players[0])?, Entrant::pack::<G>(&players[1])?],
        margin: settings.margin,
        adjudication: settings.adjudication,
        notation: terms.pgn.is_some().then_some(notation),
    };
    require_same(&mut job, terms, &contest, &openings)?;
    let mut log = terms.pgn.as_deref().map(|path| ResumedLog::open(path, &mut job)).transpose()?;

    let has_own_player = players.iter().any(|player| !matches!(player.kind, PlayerKind::Command(_)));
    let mut standing = Standing::new(players.map(|player| player.to_string()), settings.sprt);
    let mut count = |game: &Finished, standing: &mut Standing| {
        // Only a worker has met the players. The first has White in the first game.
        if game.index == 0 {
            standing.players.iter_mut().zip(&game.names).for_each(|(player, name)| player.name.clone_from(name));
        }
        standing.add(game.index, &game.ending, game.fingerprint);
        log.as_mut().zip(game.pgn.as_deref()).map_or(Ok(()), |(log, pgn)| log.append(pgn))
    };
    let stored = job.replay(|pair: Vec<Finished>| pair.iter().try_for_each(|game| count(game, &mut standing)))?;

    if !terms.is_over(&standing) && has_own_player && job.other_build().is_some() {
        terms.print::<G>(&standing, openings.seed)?;
        bail!("this Riverrook is not the player of those games, so it adds none: {}", job.advice());
    }
    if !terms.is_over(&standing) {
        let progress = Progress::new(settings, G::KIND, standing.tally.games());
        if stored > 0 {
            progress.say(&format!("Going on after game {}.", standing.tally.games()));
        }
        let pairs = (0..settings.games).step_by(2).zip(openings.series).skip(stored).map(|(first, opening)| Pair {
            first,
            games: (settings.games - first).min(2),
            opening: Line::pack(&opening),
        });
        let say = |line: &str| progress.say(line);
        cluster.run(&contest, pairs, say, |pair| {
            job.append(&pair)?;
            for game in &pair {
                count(game, &mut standing)?;
                progress.update(game.index, &game.names, &game.ending, &standing);
            }
            Ok(if terms.is_over(&standing) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
    }
    terms.print::<G>(&standing, openings.seed)?;
    if terms.is_over(&standing) {
        job.finish();
    }
    Ok(())
}

fn require_same<G: EngineGame>(
    job: &mut JobFile,
    terms: &TermsArgs,
    contest: &Contest,
    openings: &Openings<G>,
) -> anyhow::Result<()> {
    job.require("--game", G::KIND)?;
    for (place, player) in ["first", "second"].into_iter().zip(&contest.players) {
        job.require(&format!("the {place} player"), &player.spec)?;
        let file = player.file.as_ref().map(fingerprint).transpose()?;
        job.require(&format!("the {place} player's file"), file)?;
    }
    job.require("--sprt", terms.settings().sprt.map(|test| [test.elo0, test.elo1, test.alpha, test.beta]))?;
    job.require("--games", terms.games())?;
    job.require("--time-margin", contest.margin.as_millis())?;
    job.require("--win", contest.adjudication.win)?;
    job.require("--draw", contest.adjudication.draw)?;
    job.require("--max-moves", contest.adjudication.max_moves)?;
    job.require("--pgn", terms.pgn.as_ref().map(|path| path.to_string_lossy()))?;
    job.require("--notation", contest.notation)?;
    job.require("--opening-plies", terms.openings.opening_plies)?;
    let sources: Vec<Line> = openings.sources.iter().map(Line::pack).collect();
    job.require("--chess960", openings.chess960_start.is_some())?;
    job.require("the openings", fingerprint(&sources)?)
}
