//! A match between two players that reports its score after each game.

use std::time::Duration;

use riverrook_app::api::{ErrorCode, Failure, MatchRequest, MatchUpdate, ServerMessage};
use riverrook_app::{App, engines, position};
use riverrook_arena::{Adjudication, Match, MatchSettings, PlayerSpec, RandomOpenings, Standing, Tally};
use riverrook_engine::EngineGame;
use riverrook_rules::{History, with_game};
use tokio::sync::mpsc;

use crate::search::Searcher;

const MOST_GAMES: u32 = 1000;
const RANDOM_PLIES: u32 = 4;

pub(super) async fn run(
    searcher: Searcher,
    request: MatchRequest,
    outbox: mpsc::Sender<ServerMessage>,
) -> Result<(), Failure> {
    let last = with_game!(request.position.kind(), G => play::<G>(&searcher, request, outbox.clone()).await?);
    outbox.send(ServerMessage::Match(MatchUpdate { done: true, ..last })).await.map_err(Failure::internal)
}

async fn play<G: EngineGame>(
    searcher: &Searcher,
    request: MatchRequest,
    outbox: mpsc::Sender<ServerMessage>,
) -> Result<MatchUpdate, Failure> {
    let (id, games, seed) = (request.id, request.games, request.seed.unwrap_or_else(|| fastrand::u64(..)));
    if !(1..=MOST_GAMES).contains(&games) {
        return Err(Failure::bad_request(format!("games must be from 1 to {MOST_GAMES}")));
    }
    let (root, players) = searcher.visitor.work(move |app, _| read::<G>(app, &request, seed)).await?;
    let settings = MatchSettings {
        games,
        concurrency: 1,
        margin: Duration::ZERO,
        adjudication: Adjudication::default(),
        sprt: None,
    };
    let _memory = searcher.visitor.claim_history(&root)?;
    let search = searcher.run(searcher.visitor.service.limits.analysis_time, move |_, signals| {
        let contest = Match::<G>::start(&players, settings).map_err(engines::failed)?;
        // A client that reads slowly misses some scores rather than holding up the match.
        let tell = |standing: &Standing| _ = outbox.try_send(ServerMessage::Match(update(id, standing)));
        tell(&Standing::new(contest.players().map(|player| player.name().into()), None));
        let (standing, result) = contest.run(RandomOpenings::new(root, RANDOM_PLIES, seed), signals, |_, standing| {
            tell(standing);
            Ok(())
        });
        result.map(|()| update(id, &standing))
    });
    search.await
}

fn read<G: EngineGame>(app: &App, request: &MatchRequest, seed: u64) -> Result<(History<G>, [PlayerSpec; 2]), Failure> {
    let root = request.position.history::<G>(position::notation::<G>(None)?, &app.limits)?;
    if root.outcome().is_some() {
        return Err(Failure::new(ErrorCode::GameOver, "the game is over in this position"));
    }
    let mut rng = fastrand::Rng::with_seed(seed);
    let [first, second] = request.players.each_ref().map(|player| {
        let spec = engines::spec(app, player, None, root.start())?;
        let spec = spec.ok_or_else(|| Failure::bad_request("a person cannot play in a match"))?;
        Ok::<_, Failure>(PlayerSpec { name: Some(engines::name(player, &spec)), ..spec }.or_seed(Some(rng.u64(..))))
    });
    Ok((root, [first?, second?]))
}

fn update(id: u32, standing: &Standing) -> MatchUpdate {
    let Tally { wins, draws, losses } = standing.tally;
    let (elo, elo_error) = standing.elo().map(|elo| (elo.difference, elo.error)).unzip();
    let names = standing.players.each_ref().map(|player| player.name.clone());
    MatchUpdate { id, names, wins, draws, losses, repeated: standing.repeated(), elo, elo_error, done: false }
}
