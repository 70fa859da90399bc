//! Counts the moves that were played from a position.

use riverrook_records::GameResult;
use riverrook_rules::{Game, Move};
use serde::Serialize;

use crate::catalogue::{Block, Catalogue};
use crate::positions::{self, Posting};
use crate::summary::summaries;
use crate::{Filter, GameSummary, Library, Owner, Result};

/// Games by their results. Unfinished ones count only in `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct Tally {
    pub games: u32,
    pub white: u32,
    pub draws: u32,
    pub black: u32,
}

impl Tally {
    fn count(&mut self, result: GameResult) {
        self.games += 1;
        self.white += u32::from(result == GameResult::WhiteWins);
        self.draws += u32::from(result == GameResult::Draw);
        self.black += u32::from(result == GameResult::BlackWins);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Explored {
    /// The games that reach the position, those that end there included.
    pub total: Tally,
    /// The commonest first. A game that comes back to the position counts once for each move that it played there.
    pub moves: Vec<(Move, Tally)>,
    /// The latest additions among the games, each with a move that it played.
    pub latest: Vec<(GameSummary, Option<Move>)>,
}

impl Library {
    /// Where a game's rules are symmetric, the games that reach the position's mirror image count too.
    pub fn explore<G: Game>(&self, owner: &Owner, filter: &Filter, position: &G, listed: usize) -> Result<Explored> {
        let keys = (position.key(), position.mirrored().map(|mirrored| mirrored.key()));
        self.sifted(owner, filter, |sieve| {
            let (mut total, mut latest) = (Tally::default(), Vec::new());
            let mut by_move = vec![Tally::default(); 1 << u16::BITS];
            for block in sieve.catalogue.blocks()?.into_iter().rev() {
                let postings = postings::<G>(sieve.catalogue, block, keys)?;
                if postings.is_empty() {
                    continue;
                }
                let states = sieve.sift(block)?.states;
                for game in postings.chunk_by(|one, next| one.0 == next.0).rev() {
                    let (slot, last_move) = game[game.len() - 1];
                    let state = states[usize::from(slot)];
                    if !state.is_present() || state.game() != G::KIND {
                        continue;
                    }
                    total.count(state.result());
                    game.iter().for_each(|&(_, mv)| by_move[usize::from(mv)].count(state.result()));
                    if latest.len() < listed {
                        latest.push((block.id(slot.into()), Move::from_bits(last_move)));
                    }
                }
            }
            let tallies = position.legal_moves().into_iter().map(|mv| (mv, by_move[usize::from(mv.to_bits())]));
            let mut moves = Vec::from_iter(tallies.filter(|(_, tally)| tally.games > 0));
            moves.sort_by_key(|(mv, tally)| (std::cmp::Reverse(tally.games), mv.to_bits()));
            let (ids, played): (Vec<i64>, Vec<Move>) = latest.into_iter().unzip();
            let played = played.into_iter().map(|mv| position.is_legal(mv).then_some(mv));
            let games = summaries(sieve.catalogue.transaction, owner, &ids, |_| true)?;
            Ok(Explored { total, moves, latest: games.into_iter().zip(played).collect() })
        })
    }
}

/// Sorted, with the moves of the mirror image turned round.
fn postings<G: Game>(catalogue: Catalogue, block: Block, (key, mirrored): (u64, Option<u64>)) -> Result<Vec<Posting>> {
    let read = |key| positions::read(catalogue.transaction, block.number, key);
    let mut postings = read(key)?;
    match mirrored {
        // A move and its mirror image are then one. It is shown on the right wing, where Red's openings are written.
        Some(mirrored) if mirrored == key => {
            for (_, bits) in &mut postings {
                let mv = Move::from_bits(*bits);
                let is_on_the_left = [mv.from(), mv.to()].map(|it| 2 * it.file::<G>() + 1) < [G::FILES; 2];
                *bits = if is_on_the_left { mv.mirrored::<G>() } else { mv }.to_bits();
            }
        }
        Some(mirrored) => {
            let turned = |(slot, bits)| (slot, Move::from_bits(bits).mirrored::<G>().to_bits());
            postings.extend(read(mirrored)?.into_iter().map(turned));
        }
        None => {}
    }
    postings.sort_unstable();
    postings.dedup();
    Ok(postings)
}
