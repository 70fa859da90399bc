//! A game in progress, as text for a terminal.

use std::time::Duration;

use riverrook_arena::LiveGame;
use riverrook_rules::diagram::{Diagram, symbol};
use riverrook_rules::notation::move_number;
use riverrook_rules::{Color, Game, History, Notation};

use crate::args;
use crate::output::{self, say};

const BOLD: &str = "\x1b[1m";
const PLAIN: &str = "\x1b[0m";

#[derive(Debug, Default, PartialEq, Eq, clap::Args)]
pub struct ViewArgs {
    /// How moves are written: san, coordinate, wxf, chinese, chinese-traditional or vietnamese
    #[arg(long)]
    notation: Option<Notation>,
    /// Log each computer move's depth, nodes, score, time and FEN on standard error (also DEBUG=1)
    #[arg(short, long)]
    verbose: bool,
}

/// How a game is shown.
#[derive(Debug)]
pub struct View {
    /// White's and Black's.
    pub names: [String; 2],
    pub notation: Notation,
    /// The side at the bottom of the board.
    pub bottom: Color,
    colored: bool,
    verbose: bool,
}

impl View {
    pub fn new<G: Game>(args: &ViewArgs, names: [String; 2]) -> anyhow::Result<Self> {
        let debug = std::env::var("DEBUG").is_ok_and(|value| matches!(value.as_str(), "1" | "true"));
        let notation = args::notation::<G>(args.notation)?;
        Ok(Self {
            names,
            notation,
            bottom: Color::White,
            colored: output::is_colored(),
            verbose: args.verbose || debug,
        })
    }

    pub fn names(&self) -> [&str; 2] {
        self.names.each_ref().map(String::as_str)
    }

    /// The board between its two players, and how the game ended if it has.
    pub fn board<G: Game>(&self, game: &LiveGame<G>) -> String {
        let last_move = game.history().last_step();
        let diagram = Diagram { colored: self.colored, flipped: self.bottom == Color::Black, last_move };
        let [top, bottom] = [!self.bottom, self.bottom].map(|color| self.player(game, color));
        let status = match game.ending() {
            Some(ending) => format!("\n{BOLD}{} {}.{PLAIN}\n", ending.result(), ending.describe(G::KIND)),
            None if game.position().in_check() => {
                format!("\n{} is in check.\n", G::KIND.side_name(game.position().turn()))
            }
            None => String::new(),
        };
        let drawing = diagram.draw_for(game.position(), self.notation);
        format!("\n{top}\n{drawing}{bottom}\n{status}")
    }

    fn player<G: Game>(&self, game: &LiveGame<G>, color: Color) -> String {
        let mut facts = vec![format!("{BOLD}{}{PLAIN}: {}", G::KIND.side_name(color), self.names[color.index()])];
        facts.extend(game.clock(color).map(|clock| format!("clock {}", minutes(clock.remaining()))));
        facts.push(format!("thinking time {}", minutes(game.thinking_time(color))));
        let sign = |piece| if self.colored { symbol(G::KIND, piece) } else { piece.letter() };
        let captured: Vec<String> = game.captured_by(color).into_iter().map(|piece| sign(piece).to_string()).collect();
        facts.extend((!captured.is_empty()).then(|| format!("captured {}", captured.join(" "))));
        facts.join("   ")
    }

    /// The move with this index in the game, with its number: `12... Nf6`.
    pub fn numbered_move<G: Game>(&self, history: &History<G>, ply: usize) -> String {
        let (before, mv) = (&history.positions()[ply], history.moves()[ply]);
        format!("{} {}", move_number(before), before.write_move(mv, self.notation))
    }

    /// Who played the last move, and what it was.
    pub fn last_move<G: Game>(&self, game: &LiveGame<G>) -> Option<String> {
        let side = G::KIND.side_name(game.played().last()?.color);
        let text = self.numbered_move(game.history(), game.history().moves().len() - 1);
        Some(format!("{side} plays {BOLD}{text}{PLAIN}"))
    }

    /// Under `--verbose`, logs the search behind the last move. The FEN is the position that was searched.
    pub fn log<G: Game>(&self, game: &LiveGame<G>) {
        let (Some(played), [.., searched, _], true) = (game.played().last(), game.history().positions(), self.verbose)
        else {
            return;
        };
        let known = |value: Option<String>| value.unwrap_or_else(|| "?".to_owned());
        say(&format!(
            "depth={} move={} nodes={} score={} time={:.3}s fen=\"{}\"",
            known(played.thought.depth.map(|depth| depth.to_string())),
            searched.write_move(played.mv, Notation::Coordinate),
            known(played.thought.nodes.map(|nodes| nodes.to_string())),
            known(played.score().map(|score| score.to_string())),
            played.elapsed.as_secs_f64(),
            searched.fen(),
        ));
    }
}

fn minutes(time: Duration) -> String {
    format!("{}:{:02}.{}", time.as_secs() / 60, time.as_secs() % 60, time.subsec_millis() / 100)
}
