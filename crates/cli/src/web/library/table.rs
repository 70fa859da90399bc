//! A list of games, for a terminal.

use std::io::{self, Write};

use riverrook_library::{GameList, GameSummary};

use crate::output;

/// Names come last, since their width on a terminal is anyone's guess.
pub fn print_table(GameList { games, total, .. }: &GameList) -> anyhow::Result<()> {
    let mut out = io::BufWriter::new(io::stdout());
    let width = games.iter().map(|game| game.id.to_string().len()).fold(2, usize::max);
    if !games.is_empty() {
        writeln!(out, "{:>width$}  Game     Date        Result   Moves  Players and opening", "Id")?;
    }
    for GameSummary { id, game, title, white, black, result, date, opening, plies, unread, .. } in games {
        let [white, black] = [white, black].map(|name| if name.is_empty() { "?" } else { name });
        let players = title.clone().filter(|_| [white, black] == ["?"; 2]).unwrap_or(format!("{white} - {black}"));
        let opening = opening.as_ref().map(|opening| format!("  ({})", opening.name)).unwrap_or_default();
        let names = format!("{players}{opening}").replace(char::is_control, "\u{FFFD}");
        let (game, date, result, moves) =
            (game.name(), date.as_deref().unwrap_or("?"), result.as_str(), plies.div_ceil(2));
        writeln!(out, "{id:>width$}  {game:7}  {date:10}  {result:7}  {moves:5}  {names}")?;
        if let Some(unread) = unread.first() {
            let what = if unread.variation { "a variation is cut" } else { "cut" };
            writeln!(out, "{:width$}  {what} short at move {} {unread}", "", unread.number)?;
        }
    }
    out.flush()?;
    if games.is_empty() || games.len() as u64 != *total {
        output::say(&format!("{} of {total} games", games.len()));
    }
    Ok(())
}
