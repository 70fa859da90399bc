//! What a tournament leaves: its job, from which it can go on, and its standings as text, CSV and HTML.

mod csv;
mod documents;
mod html;
mod ledger;
mod player_files;
mod terms;
mod text;

pub use documents::Documents;
pub use html::{html, html_crosstable, html_ranking, html_tables};
pub use ledger::{Finished, Ledger, Played};
pub use player_files::{file_of, modules_of};
use riverrook_arena::{Fault, Pairings, Placing, Standings};
use riverrook_rules::GameKind;
pub use terms::Terms;
pub use text::{crosstable, printable, ranking, text};

pub use self::csv::csv;

const COLUMNS: [&str; 8] = ["Elo", "±", "Points", "Games", "Won", "Drawn", "Lost", "Forfeits"];

/// A player's figures under [`COLUMNS`].
fn figures(player: &Placing) -> [String; 8] {
    let whole = |elo: f64| elo.round() as i64;
    [
        player.elo.map(|elo| format!("{:+}", whole(elo))).unwrap_or_default(),
        player.elo_error.map(|error| whole(error).to_string()).unwrap_or_default(),
        format!("{:.1}", player.points),
        player.games.to_string(),
        player.wins.to_string(),
        player.draws.to_string(),
        player.losses.to_string(),
        player.forfeits.iter().map(|fault| fault.games).sum::<u32>().to_string(),
    ]
}

fn title(standings: &Standings, game: GameKind) -> String {
    let kind = if standings.pairings == Pairings::Gauntlet { "Gauntlet" } else { "Round robin" };
    let Standings { games, total, players, .. } = standings;
    let played = if games == total { count_games(*total) } else { format!("{games} of {}", count_games(*total)) };
    format!("{kind} of {} players, {game}, {played}", players.len())
}

fn notes(standings: &Standings, seed: Option<u64>) -> Vec<String> {
    let mut notes = vec!["Elo is counted from the players' average, and ± gives its 95% interval.".to_owned()];
    if standings.repeated > 0 {
        notes.push(format!("The errors leave out {} that repeat others.", count_games(standings.repeated)));
    }
    notes.extend(seed.map(|seed| format!("The seed is {seed}.")));
    notes
}

fn fault_heading(fault: &Fault) -> String {
    format!("{} in {}", fault.cause, count_games(fault.games))
}

fn count_games(count: u32) -> String {
    crate::counted(count.into(), "game")
}
