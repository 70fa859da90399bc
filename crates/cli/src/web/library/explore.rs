//! `riverrook library explore`

use std::io::{self, Write};

use riverrook_app::counted;
use riverrook_app::library::{Exploration, GameQuery, explore, read_position};
use riverrook_library::Library;
use riverrook_rules::notation::read_history;
use riverrook_rules::{Color, Game, GameKind, Notation, with_game};

use super::HOME;
use super::search::SearchArgs;
use crate::{args, output};

#[derive(Debug, clap::Args)]
#[command(mut_arg("fen", |fen| fen.help("Start from this position")))]
pub struct Args {
    /// Play these moves first, in any notation: "e4 e5 Nf3"
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,
    /// How moves are written
    #[arg(long)]
    notation: Option<Notation>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub fn run(self, library: &Library) -> anyhow::Result<()> {
        let query = self.search.query();
        let game = GameKind::named_or_of_fen(query.game, query.fen.as_deref()).unwrap_or_else(args::default_game);
        let explored = with_game!(game, G => {
            let start = read_position::<G>(query.fen.as_deref().unwrap_or(G::START_FEN))?;
            let history = read_history(start, &self.moves.unwrap_or_default(), args::notation::<G>(self.notation)?)?;
            explore(library, HOME, history.position(), &GameQuery { fen: None, ..query }, self.notation)?
        });
        if self.json { output::json(&explored) } else { Ok(print(&explored, game)?) }
    }
}

/// Moves come last, since their width on a terminal is anyone's guess.
fn print(Exploration { total, moves, .. }: &Exploration, game: GameKind) -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout());
    if !moves.is_empty() {
        writeln!(out, "   Games  {:>5}  Draws  Black  Move", game.side_name(Color::White))?;
    }
    for mv in moves {
        let share = |games: u32| format!("{:.0}%", 100.0 * f64::from(games) / f64::from(mv.tally.games));
        let [white, draws, black] = [mv.tally.white, mv.tally.draws, mv.tally.black].map(share);
        writeln!(out, "{:8}  {white:>5}  {draws:>5}  {black:>5}  {}", mv.tally.games, mv.text)?;
    }
    writeln!(out, "{} reached this position.", counted(total.games.into(), "game"))?;
    out.flush()
}
