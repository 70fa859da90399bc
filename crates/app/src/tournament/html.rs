//! Standings as one page that needs no other file.

use html_escape::{encode_double_quoted_attribute, encode_text};
use riverrook_arena::{Meeting, Placing, Standings};
use riverrook_rules::GameKind;

use super::{COLUMNS, fault_heading, figures, notes, printable, title};

pub fn html(standings: &Standings, game: GameKind, seed: Option<u64>) -> String {
    let (title, style, tables) = (title(standings, game), include_str!("page.css"), html_tables(standings, seed));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"generator\" content=\"Riverrook tournament\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>{style}</style>\n</head>\n\
         <body>\n<main>\n<h1>Tournament</h1>\n<p>{title}</p>\n{tables}</main>\n</body>\n</html>\n"
    )
}

/// The ranking, the crosstable and the forfeits, without a page around them.
pub fn html_tables(standings: &Standings, seed: Option<u64>) -> String {
    let (ranking, notes) = (html_ranking(standings), notes(standings, seed).join(" "));
    format!("{ranking}<p class=\"note\">{notes}</p>\n{}{}", html_crosstable(standings), forfeits(standings))
}

pub fn html_ranking(standings: &Standings) -> String {
    let cells = |player| figures(player).map(|figure| format!("<td>{figure}</td>")).concat();
    table(standings, "Standings", COLUMNS.map(String::from).into(), standings.players.iter().map(cells))
}

pub fn html_crosstable(standings: &Standings) -> String {
    let cell = |(meeting, opponent): (&Option<Meeting>, &Placing)| {
        let Some(Meeting { points, games }) = meeting.filter(|it| it.games > 0) else {
            return "<td>·</td>".to_owned();
        };
        let lead = 2.0 * points - f64::from(games);
        let class = if lead > 0.0 {
            "won"
        } else if lead < 0.0 {
            "lost"
        } else {
            "even"
        };
        let hint = format!("{points} of {games} against {}", printable(&opponent.name));
        format!("<td class=\"{class}\" title=\"{}\">{points}</td>", encode_double_quoted_attribute(&hint))
    };
    let rows = standings.crosstable.iter().map(|row| row.iter().zip(&standings.players).map(cell).collect());
    let ranks = (1..=standings.players.len()).map(|rank| rank.to_string()).collect();
    table(standings, "Crosstable", ranks, rows)
        + "<p class=\"note\">A row has a player's points against the player of each rank.</p>\n"
}

/// Puts each player's rank and name before its cells.
fn table(standings: &Standings, title: &str, headings: Vec<String>, rows: impl Iterator<Item = String>) -> String {
    let headings = String::from_iter(headings.iter().map(|heading| format!("<th scope=\"col\">{heading}</th>")));
    let row = |(index, (player, cells)): (usize, (&Placing, String))| {
        format!("<tr><th scope=\"row\"><span class=\"rank\">{}</span> {}</th>{cells}</tr>\n", index + 1, name(player))
    };
    let rows = String::from_iter(standings.players.iter().zip(rows).enumerate().map(row));
    format!(
        "<h2>{title}</h2>\n<div class=\"{}\" role=\"region\" aria-label=\"{title}\" tabindex=\"0\"><table>\n\
         <thead><tr><th scope=\"col\">Player</th>{headings}</tr></thead>\n<tbody>\n{rows}</tbody>\n</table></div>\n",
        title.to_lowercase()
    )
}

fn forfeits(standings: &Standings) -> String {
    let mut items = String::new();
    for player in &standings.players {
        for fault in &player.forfeits {
            items += &format!("<dt><b>{}</b>: {}</dt>\n<dd>", name(player), fault_heading(fault));
            if let Some(detail) = &fault.detail {
                let lines = Vec::from_iter(detail.lines().map(printable));
                items += &format!("<pre>{}</pre>", encode_text(&lines.join("\n")));
            }
            items += "</dd>\n";
        }
    }
    if items.is_empty() { items } else { format!("<h2>Forfeits</h2>\n<dl>\n{items}</dl>\n") }
}

fn name(player: &Placing) -> String {
    format!("<bdi>{}</bdi>", encode_text(&printable(&player.name)))
}
