//! The `show` command.

use std::io::Write;
use std::path::PathBuf;

use riverrook_files::Kind;
use riverrook_rules::diagram::Diagram;
use riverrook_rules::svg::Picture;
use riverrook_rules::{Game, History, Notation};
use serde_json::json;

use super::NotationArg;
use crate::args::PositionArgs;
use crate::output;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub position: PositionArgs,
    #[command(flatten)]
    notation: NotationArg,
    /// Draw Black at the bottom
    #[arg(long)]
    flip: bool,
    /// Write the position as an SVG picture too; `-` prints the picture alone
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run<G: Game>(&self) -> anyhow::Result<()> {
        let notation = self.notation.of::<G>()?;
        let history = self.position.history_in::<G>(notation)?;
        let (position, last_move) = (history.position(), history.last_step());
        if let Some(path) = &self.svg {
            let picture = Picture { flipped: self.flip, last_move }.draw(position);
            if path.as_os_str() == "-" {
                return Ok(output::stdout().write_all(picture.as_bytes())?);
            }
            riverrook_files::write(path, Kind::Svg, picture.as_bytes())?;
        }

        let texts = |mv| (position.write_move(mv, Notation::Coordinate), position.write_move(mv, notation));
        let mut legal: Vec<(String, String)> = position.legal_moves().into_iter().map(texts).collect();
        legal.sort();
        if self.json {
            return output::json(&json!({
                "fen": position.fen(),
                "check": position.in_check(),
                "legal": legal.iter().map(|(mv, text)| json!({"move": mv, "text": text})).collect::<Vec<_>>(),
                "outcome": history.outcome().map(|outcome| json!({"result": outcome.result(), "reason": outcome.reason})),
            }));
        }

        let mut out = output::stdout();
        let board = Diagram { colored: output::is_colored(), flipped: self.flip, last_move }.draw(position);
        writeln!(out, "{board}\n{}\n{}", position.fen(), status(&history))?;
        if !legal.is_empty() {
            let texts: Vec<&str> = legal.iter().map(|(_, text)| text.as_str()).collect();
            writeln!(out, "Legal moves ({}): {}", texts.len(), texts.join(" "))?;
        }
        Ok(())
    }
}

fn status<G: Game>(history: &History<G>) -> String {
    let (position, side) = (history.position(), |color| G::KIND.side_name(color));
    let Some(outcome) = history.outcome() else {
        let check = if position.in_check() { ", in check" } else { "" };
        return format!("{} to move{check}.", side(position.turn()));
    };
    let result = outcome.winner.map_or("Drawn".into(), |winner| format!("{} wins", side(winner)));
    format!("{result} by {} ({}).", outcome.reason, outcome.result())
}
