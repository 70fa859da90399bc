//! Standings for a spreadsheet.

use riverrook_arena::{Cause, Placing, Standings};

use super::printable;

/// A row for each player: its figures, its forfeits by cause, and its points against the player of each rank.
pub fn csv(standings: &Standings) -> String {
    let figures = ["rank", "name", "games", "points", "wins", "draws", "losses", "elo", "elo_error"];
    let mut header = Vec::from(figures.map(String::from));
    header.extend(Cause::FORFEITS.map(|cause| format!("forfeits_{}", cause.code().replace('-', "_"))));
    header.push("faults".to_owned());
    header.extend((1..=standings.players.len()).map(|rank| format!("against_{rank}")));

    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header).expect("memory takes any write");
    for ((player, meetings), rank) in standings.players.iter().zip(&standings.crosstable).zip(1_usize..) {
        let Placing { games, points, wins, draws, losses, elo, elo_error, .. } = player;
        let figures = (rank, cell(&player.name), games, points, wins, draws, losses, elo, elo_error);
        let forfeits = |cause| player.forfeits.iter().find(|fault| fault.cause == cause).map_or(0, |fault| fault.games);
        let faults = Vec::from_iter(player.forfeits.iter().filter_map(|fault| fault.detail.as_deref())).join("; ");
        let against = Vec::from_iter(meetings.iter().map(|it| it.filter(|it| it.games > 0).map(|it| it.points)));
        writer
            .serialize((figures, Cause::FORFEITS.map(forfeits), cell(&faults), against))
            .expect("a row is plain data");
    }
    String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("every cell is text")
}

/// A player's own words must not run as a formula.
fn cell(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
