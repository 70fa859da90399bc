//! The lab's pictures, as SVG documents. They have no ids or style sheet, so any number can stand in one page.

mod chart;
mod tree;

pub use chart::chart;
pub use tree::tree;

use std::fmt::{self, Formatter};

use riverrook_rules::notation::write_moves;
use riverrook_rules::{Game, History, Notation};

/// A longer line of moves would not fit in a title.
const MOST_TITLE_MOVES: usize = 8;
const PAPER: &str = "#ffffff";
const INK: &str = "#1f1b18";
const MUTED: &str = "#6b645e";
const GRID: &str = "#e4e0db";

/// A short name for the last position of `history`: its moves if they are few and from the usual start, or else its FEN.
pub fn title<G: Game>(history: &History<G>, notation: Notation) -> String {
    let moves = write_moves(history.start(), history.moves(), notation);
    match moves.len() {
        _ if history.start().explicit_fen() != G::START_FEN => history.position().fen(),
        0 => format!("The start position of {}", G::KIND),
        1..=MOST_TITLE_MOVES => format!("A game of {} after {}", G::KIND, moves.join(" ")),
        _ => history.position().fen(),
    }
}

/// Opens a document with its own background, which keeps it legible on a dark page, and heads it with `title`.
fn begin(f: &mut Formatter<'_>, width: f64, height: f64, title: &str) -> fmt::Result {
    write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width:.0} {height:.0}" "#)?;
    writeln!(f, r#"width="{width:.0}" height="{height:.0}" font-family="sans-serif" font-size="12" fill="{INK}">"#)?;
    writeln!(f, r#"<title>{}</title><rect width="100%" height="100%" fill="{PAPER}"/>"#, escaped(title))?;
    writeln!(f, r#"<text x="20" y="28" font-size="15" font-weight="bold">{}</text>"#, escaped(title))
}

/// Text that stays text in XML, which allows few control characters.
fn escaped(text: &str) -> String {
    html_escape::encode_text(text).replace(char::is_control, " ")
}

/// A count with commas between its thousands.
pub fn grouped(count: u64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}
