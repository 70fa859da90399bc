//! Where a player leaves their openings: the last position of a game that they often have with that side.

use std::collections::{BTreeMap, HashMap, HashSet};

use riverrook_rules::{Color, Game, GameKind, Move, with_game};
use serde::Serialize;

use super::figures::{Place, Results, mean};
use super::games::OwnGame;

/// A position is usual if it is in one game of so many, and in two at least.
const USUAL_ONE_IN: usize = 50;
const DEEPEST_PLY: usize = 30;
/// What happens in this many plies is put down to the opening.
pub(super) const PLIES_AFTER: usize = 10;
/// The points of Win% that make an inaccuracy.
const LEAST_LOSS: f64 = 5.0;
const MOST_EXITS: usize = 6;

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct Exit {
    pub game: GameKind,
    pub side: Color,
    pub fen: String,
    #[serde(flatten)]
    pub results: Results,
    /// The points of Win% that the player's next five moves lose, on average.
    pub loss: f64,
    pub positions: Vec<Place>,
    /// The moves that lead here in the first of those games.
    #[serde(skip)]
    pub(super) line: Vec<Move>,
}

/// Those after which the player goes wrong.
pub(super) fn exits(games: &[&OwnGame]) -> Vec<Exit> {
    let mut exits = Vec::new();
    for (game, side) in GameKind::ALL.into_iter().flat_map(|game| Color::ALL.map(|side| (game, side))) {
        let is_wanted = |own: &&OwnGame| (own.game.game, own.side) == (game, side) && !opening(own).is_empty();
        let games = Vec::from_iter(games.iter().copied().filter(is_wanted));
        exits.extend(with_game!(game, G => exits_of_side::<G>(&games, side)));
    }
    let cost = |exit: &Exit| exit.loss * exit.positions.len() as f64;
    exits.retain(|exit| exit.loss >= LEAST_LOSS);
    exits.sort_by(|one, other| cost(other).total_cmp(&cost(one)));
    exits.truncate(MOST_EXITS);
    exits
}

fn opening(own: &OwnGame) -> &[(u16, f32)] {
    own.game.digest.as_ref().map_or(&[], |digest| &digest.opening)
}

/// The positions after each of the first moves.
fn positions<G: Game>(own: &OwnGame) -> impl Iterator<Item = G> {
    opening(own).iter().take(DEEPEST_PLY).scan(G::start(), |position, &(bits, _)| {
        let mv = Some(Move::from_bits(bits)).filter(|mv| !mv.is_null())?;
        position.play(mv).ok().map(|_| position.clone())
    })
}

/// In xiangqi a mirrored position is the same opening.
fn key<G: Game>(position: G) -> u64 {
    let mirrored = if G::KIND == GameKind::Xiangqi { position.mirrored() } else { None };
    mirrored.map_or(u64::MAX, |it| it.key()).min(position.key())
}

fn exits_of_side<G: Game>(games: &[&OwnGame], side: Color) -> Vec<Exit> {
    let lines = Vec::from_iter(games.iter().map(|own| Vec::from_iter(positions::<G>(own).map(key))));
    let mut visits: HashMap<u64, usize> = HashMap::new();
    for &key in lines.iter().flat_map(HashSet::<&u64>::from_iter) {
        *visits.entry(key).or_default() += 1;
    }
    let usual = (games.len() / USUAL_ONE_IN).max(2);
    let mut leavers: BTreeMap<u64, Vec<(&OwnGame, usize)>> = BTreeMap::new();
    for (own, line) in games.iter().zip(&lines) {
        if let Some(index) = line.iter().rposition(|key| visits[key] >= usual) {
            leavers.entry(line[index]).or_default().push((own, index + 1));
        }
    }
    let loss = |&(own, ply): &(&OwnGame, usize)| {
        let after = opening(own).iter().enumerate().skip(ply).take(PLIES_AFTER);
        after.filter(|(ply, _)| ply % 2 == side.index()).map(|(_, &(_, loss))| f64::from(loss)).sum::<f64>()
    };
    let exit = |leavers: Vec<(&OwnGame, usize)>| {
        let (first, ply) = leavers[0];
        Some(Exit {
            game: G::KIND,
            side,
            fen: positions::<G>(first).nth(ply - 1)?.fen(),
            results: Results::of(&Vec::from_iter(leavers.iter().map(|&(own, _)| own))),
            loss: mean(leavers.iter().map(loss))?,
            positions: leavers.iter().map(|&(own, ply)| Place { id: own.game.id, ply: ply as u32 }).collect(),
            line: opening(first)[..ply].iter().map(|&(bits, _)| Move::from_bits(bits)).collect(),
        })
    };
    leavers.into_values().filter_map(exit).collect()
}
