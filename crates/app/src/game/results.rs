//! How a person has fared against the levels.

use riverrook_arena::Points;
use riverrook_engine::Level;
use riverrook_library::{Filter, Owner, Stored};
use riverrook_records::GameResult;
use riverrook_rules::{Color, GameKind};

use super::session::Session;
use crate::App;
use crate::api::{Failure, Player};

/// Only so many of the latest games are looked at.
const RECENT_GAMES: usize = 50;

/// The person's finished games against a level, the latest first.
pub fn against_levels(app: &App, owner: &Owner, game: GameKind) -> Result<Vec<(Level, Points)>, Failure> {
    let filter = Filter { game: Some(game), player: Some("Riverrook level".into()), ..Filter::default() };
    let listed = app.library.search(owner, &filter, None, RECENT_GAMES)?.games;
    let finished = listed.iter().filter(|summary| summary.played && summary.result != GameResult::Unfinished);
    // A game that has just been deleted, or cannot be read, does not count.
    Ok(finished.filter_map(|summary| result(&app.library.get(owner, summary.id).ok()?)).collect())
}

fn result(stored: &Stored) -> Option<(Level, Points)> {
    let session = Session::from_json(stored.session.as_deref()?).ok()?;
    let winner = Color::ALL.into_iter().find(|&color| stored.record.result() == GameResult::won_by(Some(color)));
    Color::ALL.into_iter().find_map(|person| match (session.player(person), session.player(!person)) {
        (Player::Human { .. }, &Player::Engine { level, .. }) => {
            Some((Level::new(level?).ok()?, Points::of(person, winner)))
        }
        _ => None,
    })
}
