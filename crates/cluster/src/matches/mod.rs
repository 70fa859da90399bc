//! A match or a tournament: a task is a pair of games.

mod pairs;

use std::iter;
use std::ops::ControlFlow;

pub(crate) use pairs::MatchWork;
use pairs::{PackedPlayer, Pair};
use riverrook_app::job::Line;
use riverrook_app::tournament::{Finished, Ledger, Terms};
use riverrook_arena::Table;
use riverrook_engine::EngineGame;

use crate::{Cluster, Notice};

/// The players and their files, ready to be sent.
#[derive(Debug)]
pub struct Packed(MatchWork);

impl Packed {
    pub fn new<G: EngineGame>(terms: &Terms<G>) -> anyhow::Result<Self> {
        Ok(Self(MatchWork {
            game: G::KIND,
            players: terms.completed_players().iter().map(PackedPlayer::pack::<G>).collect::<anyhow::Result<_>>()?,
            pairings: terms.pairings,
            games: terms.settings.games,
            margin: terms.settings.margin,
            adjudication: terms.settings.adjudication,
            notation: terms.pgn_notation(),
        }))
    }

    /// Plays the games that `ledger` lacks, until the tournament is over or stopped.
    pub fn play<G: EngineGame>(
        &self,
        cluster: &Cluster,
        terms: Terms<G>,
        ledger: &mut Ledger,
        say: Notice,
        progress: impl Fn(&Finished, &Table),
    ) -> anyhow::Result<()> {
        let (schedule, played) = (ledger.table().schedule.clone(), ledger.played());
        let mut games = schedule.games(terms.openings.series).filter(|&(index, _)| !played.contains(index)).peekable();
        let pair_of = |index| (schedule.fixture(index).pair, schedule.fixture(index).number / 2);
        let pairs = iter::from_fn(|| {
            let (first, opening) = games.next()?;
            let second = games.next_if(|&(next, _)| pair_of(next) == pair_of(first)).map(|(next, _)| next);
            Some(Pair { games: iter::once(first).chain(second).collect(), opening: Line::pack(&opening) })
        });
        cluster.run(&self.0, pairs, say, |pair| {
            ledger.add(&pair, &progress)?;
            Ok(if ledger.is_over() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })
    }
}
