//! A warp's 32 players, going through the phases together.

use riverrook_knowledge::Knowledge;

use super::Play;
use super::evaluation::{LEVELS, Request};
use super::moves::Unranked;
use super::player::{Cursor, Phase, Player};
use crate::Warp;
use crate::lanes::Lanes;
use crate::machine::{converge, regroup};
use crate::words::{load, store};

/// A lane has its own player to itself, except while the lanes share a job out.
pub(super) struct Crew<'a, G: Knowledge> {
    play: &'a Play<G>,
    warp: Warp,
    cursors: Lanes<Cursor>,
}

impl<'a, G: Knowledge> Crew<'a, G> {
    /// # Safety
    /// As for [`Kernel::run`](crate::Kernel::run).
    #[inline(always)]
    pub unsafe fn new(play: &'a Play<G>, warp: Warp) -> Self {
        // SAFETY: there is a player for each thread.
        let cursors = Lanes::new(|lane| load(unsafe { &(*play.players.add(warp.thread(lane))).cursor }));
        Self { play, warp, cursors }
    }

    #[inline(always)]
    fn player(&self, lane: usize) -> *mut Player<G> {
        self.play.players.wrapping_add(self.warp.thread(lane))
    }

    /// Has each lane work on its own player.
    #[inline(always)]
    fn each<T: Copy>(&mut self, mut work: impl FnMut(&mut Player<G>, &mut Cursor, usize) -> T) -> Lanes<T> {
        let results = Lanes::new(
            #[inline(always)]
            // SAFETY: no job is being shared.
            |lane| work(unsafe { &mut *self.player(lane) }, self.cursors.own(lane), lane),
        );
        converge();
        results
    }

    #[inline(always)]
    pub fn restart(&mut self) {
        self.each(|player, at, _| {
            if at.phase != Phase::NewGame {
                player.start_search(at);
            }
        });
    }

    /// Searches on until the positions need evaluating or the rounds are over, and evaluates them.
    #[inline(always)]
    pub fn tick(&mut self, may_move: bool) {
        let (play, warp) = (self.play, self.warp);
        regroup();
        self.each(
            #[inline(always)]
            |player, at, lane| match at.phase {
                Phase::Evaluated => player.prune_node(at),
                Phase::Move | Phase::NewGame if may_move => player.go_on(at, play, warp.thread(lane) as u32),
                _ => {}
            },
        );
        for _ in 0..play.pace.rounds {
            self.round();
        }
        regroup();
        self.evaluate();
    }

    #[inline(always)]
    fn round(&mut self) {
        let play = self.play;
        self.each(
            #[inline(always)]
            |player, at, _| {
                while at.phase == Phase::Return {
                    player.ascend(at, play.nodes);
                }
            },
        );
        let unranked = self.each(
            #[inline(always)]
            |player, at, _| if at.phase == Phase::Generate { player.generate(at) } else { Unranked::NONE },
        );
        unranked.share(
            |moves| moves.count.into(),
            #[inline(always)]
            // SAFETY: the job is that player's own.
            |lane, moves, item| unsafe { Player::rank(self.player(lane), moves, item) },
        );
        self.each(
            #[inline(always)]
            |player, at, _| {
                if at.phase == Phase::Pick {
                    player.pick(at, play.pace.picks);
                }
            },
        );
        self.each(
            #[inline(always)]
            |player, at, _| {
                if at.phase == Phase::Descend {
                    player.descend(at, play.nodes);
                }
            },
        );
    }

    #[inline(always)]
    fn evaluate(&mut self) {
        let (network, warp) = (&self.play.network, self.warp);
        let mut requests = self.each(
            #[inline(always)]
            |player, at, _| if at.phase == Phase::Evaluate { player.ask(at, network) } else { Request::default() },
        );
        requests.share(
            Request::items,
            #[inline(always)]
            // SAFETY: the job is that player's own.
            |lane, request, item| unsafe { Player::look_up(self.player(lane), request, item, network) },
        );
        let (mut weighed, firsts) = (Lanes::new(|_| 0), self.each(|player, _, _| player.rows.first()));
        for lane in Lanes::new(|lane| self.cursors.own(lane).phase == Phase::Evaluate).holding() {
            // SAFETY: each player has so many accumulators, and nothing writes to its rows now.
            let sum = unsafe {
                let accumulators = self.play.accumulators.add(warp.thread(lane) * LEVELS * 2 * network.units as usize);
                network.weigh(warp, requests.get(lane), (&(*self.player(lane)).rows, firsts.get(lane)), accumulators)
            };
            if warp.lanes().contains(&lane) {
                *weighed.own(lane) = sum;
            }
        }
        self.each(|player, at, lane| {
            if at.phase == Phase::Evaluate {
                (at.score, at.phase) =
                    (player.answer(*requests.own(lane), *weighed.own(lane), network), Phase::Evaluated);
            }
        });
    }

    #[inline(always)]
    pub fn finish(mut self) {
        self.each(|player, at, _| store(&mut player.cursor, at));
    }
}
