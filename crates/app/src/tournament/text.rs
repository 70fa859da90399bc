//! Standings for a terminal.

use riverrook_arena::{Meeting, Standings};
use riverrook_rules::GameKind;
use unicode_width::UnicodeWidthStr;

use super::{COLUMNS, fault_heading, figures, notes, title};

/// The ranking, the crosstable and the forfeits.
pub fn text(standings: &Standings, game: GameKind, seed: Option<u64>) -> String {
    let (title, notes) = (title(standings, game), notes(standings, seed).join("\n"));
    let mut text = format!("{title}\n\n{}\n{notes}\n\n{}", ranking(standings), crosstable(standings));
    if standings.players.iter().any(|player| !player.forfeits.is_empty()) {
        text += "\nForfeits\n";
    }
    for player in &standings.players {
        for fault in &player.forfeits {
            text += &format!("{}: {}\n", printable(&player.name), fault_heading(fault));
            let lines = fault.detail.iter().flat_map(|detail| detail.lines());
            text.extend(lines.map(|line| format!("    {}\n", printable(line))));
        }
    }
    text
}

/// A line of headings, and one for each player.
pub fn ranking(standings: &Standings) -> String {
    let rows = standings.players.iter().map(|player| figures(player).into());
    table(standings, "Player", COLUMNS.map(String::from).into(), rows)
}

pub fn crosstable(standings: &Standings) -> String {
    let cell = |meeting: &Option<Meeting>| match meeting {
        Some(meeting) if meeting.games > 0 => meeting.points.to_string(),
        _ => "·".to_owned(),
    };
    let ranks = (1..=standings.players.len()).map(|rank| rank.to_string()).collect();
    table(standings, "Points against", ranks, standings.crosstable.iter().map(|row| row.iter().map(cell).collect()))
}

/// Puts each player's rank and name before its row, and aligns the columns.
fn table(standings: &Standings, label: &str, headings: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    const NAME_COLUMN: usize = 1;
    let mut lines = vec![[vec!["#".to_owned(), label.to_owned()], headings].concat()];
    for ((player, row), rank) in standings.players.iter().zip(rows).zip(1..) {
        lines.push([vec![format!("{rank}"), printable(&player.name)], row].concat());
    }
    let widest = |column: usize| lines.iter().map(|line| line[column].width()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..lines[0].len()).map(widest));
    let align = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - cell.width());
        if column == NAME_COLUMN { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
    };
    lines.iter().map(|line| Vec::from_iter(line.iter().enumerate().map(align)).join("  ") + "\n").collect()
}

/// A player's own words, without the characters that would steer a terminal or turn a line around.
pub fn printable(text: &str) -> String {
    text.replace(|it: char| it.is_control() || matches!(it, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'), " ")
}
