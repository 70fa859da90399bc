//! Making sure that an engine plays the game, by asking it for a legal move. In xiangqi this also shows how it numbers
//! the ranks.

use std::time::Duration;

use riverrook_engine::Signals;
use riverrook_rules::{Game, GameKind, History};

use super::connection::{Connection, unusable};
use super::search::Request;
use crate::clock::{Clock, TimeControl};
use crate::player::{Failure, StartError, Turn};
use crate::spec::{CommandSpec, Effort, PlayerSpec, Protocol};

const QUICK_CLOCK: TimeControl = TimeControl::new(Duration::from_secs(1), Duration::ZERO);
const QUICK_MOVETIME: Duration = Duration::from_millis(50);
const QUICK_NODES: u64 = 1_000;

/// Moves that put Black in check. An engine of another game, or one that counts the ranks otherwise, cannot follow
/// them, and so does not hit on one of the few answers.
const fn checking_line(game: GameKind) -> &'static [&'static str] {
    match game {
        GameKind::Chess => &["e2e4", "e7e5", "d1h5", "b8c6", "h5f7"],
        GameKind::Xiangqi => &["h2e2", "h7e7", "e2e6"],
    }
}

/// Starts an engine that has given a legal move. What `spec` leaves open is written to it, for later restarts.
pub(super) fn audition<G: Game>(player: &PlayerSpec, spec: &mut CommandSpec) -> Result<Connection, StartError> {
    if G::KIND == GameKind::Chess {
        if spec.protocol == Some(Protocol::Ucci) || spec.first_rank == Some(0) {
            return Err(unusable(spec, "is to play chess, but protocol=ucci and ranks=0 are for xiangqi"));
        }
        (spec.protocol, spec.first_rank) = (Some(Protocol::Uci), Some(1));
    }
    let mut connection = Connection::open::<G>(spec)?;
    let protocol = connection.dialect.protocol;
    if protocol == Protocol::Ucci && player.effort.depth.is_some() && player.effort.nodes.is_some() {
        return Err(unusable(spec, "speaks UCCI, which cannot limit both the depth and the nodes: give one of them"));
    }
    // By custom only engines of many variants count from 1, and only under UCI.
    let customary = u8::from(protocol == Protocol::Uci && connection.declarations.option("UCI_Variant").is_some());
    let given = spec.first_rank;
    (spec.protocol, spec.first_rank) = (Some(protocol), given.or(Some(customary)));
    let Err(failure) = ask::<G>(&mut connection, player, spec) else { return Ok(connection) };
    connection.process.kill();

    if G::KIND == GameKind::Xiangqi {
        let other = u8::from(spec.first_rank == Some(0));
        spec.first_rank = Some(other);
        let mut connection = Connection::open::<G>(spec)?;
        match ask::<G>(&mut connection, player, spec) {
            Ok(()) if given.is_none() => return Ok(connection),
            Ok(()) => {
                return Err(unusable(spec, &format!("counts the ranks from {other}: give ranks={other} or none")));
            }
            Err(_) => connection.process.kill(),
        }
    }
    Err(unusable(spec, &format!("does not play {}: asked for a legal move, {failure}", G::KIND)))
}

/// Asks with the kinds of limit that the games will have, since a simple engine may know no others.
fn ask<G: Game>(connection: &mut Connection, player: &PlayerSpec, spec: &CommandSpec) -> Result<(), Failure> {
    connection.dialect.first_rank = spec.first_rank.map_or(0, usize::from);
    connection.new_game(false)?;
    let mut history = History::new(G::start());
    for text in checking_line(G::KIND) {
        history.push(history.position().read_move(text).expect("the line is legal")).expect("the move is legal");
    }
    let clock = player.time_control.map(|_| Clock::new(QUICK_CLOCK));
    let Effort { depth, nodes, movetime } = player.effort;
    let effort = Effort {
        depth: depth.map(|_| 1),
        nodes: nodes.map(|_| QUICK_NODES),
        movetime: (movetime.is_some() || player.is_unlimited()).then_some(QUICK_MOVETIME),
    };
    let turn = Turn { clock, opponent_clock: clock, ..Turn::untimed(history) };
    let request = Request { turn: &turn, effort, allowance: Some(connection.patience) };
    connection.search(request, &Signals::default(), &mut |_| {}).map(drop)
}
