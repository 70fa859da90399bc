//! The flags that choose games.

use riverrook_app::library::GameQuery;
use riverrook_app::position::side_named;
use riverrook_library::Sort;
use riverrook_records::GameResult;
use riverrook_rules::{Color, GameKind};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// chess or xiangqi
    #[arg(long)]
    game: Option<GameKind>,
    /// Words in the players' names, whatever their order, case and accents
    #[arg(long, value_name = "WORDS")]
    player: Option<String>,
    /// The side that --player has: white, red or black
    #[arg(long, value_parser = side, requires = "player")]
    side: Option<Color>,
    /// 1-0, 0-1, 1/2-1/2 or *
    #[arg(long)]
    result: Option<GameResult>,
    /// Words in the opening's name or code
    #[arg(long, value_name = "WORDS")]
    opening: Option<String>,
    /// Words in the title, the event, the file's name or a collection's name
    #[arg(long, value_name = "WORDS")]
    text: Option<String>,
    /// A collection's name or path
    #[arg(long, value_name = "NAME")]
    collection: Option<String>,
    /// The earliest date: 2024, 2024-05 or 2024-05-17
    #[arg(long, value_name = "DATE")]
    from: Option<String>,
    /// The latest date
    #[arg(long, value_name = "DATE")]
    to: Option<String>,
    /// A position on the main line
    #[arg(long)]
    fen: Option<String>,
}

impl SearchArgs {
    pub fn query(self) -> GameQuery {
        let Self { game, player, side, result, opening, text, collection, from, to, fen } = self;
        GameQuery { game, player, side, result, opening, text, collection, from, to, fen, ..GameQuery::default() }
    }
}

#[derive(Debug, clap::Args)]
pub struct OrderArgs {
    /// Sort by added, place, title, white, black, event, opening, date, result or moves
    #[arg(long, value_name = "COLUMN")]
    sort: Option<Sort>,
    /// Turn the order round
    #[arg(long, requires = "sort")]
    reverse: bool,
}

impl OrderArgs {
    pub fn apply(self, query: GameQuery) -> GameQuery {
        GameQuery { sort: self.sort, reverse: Some(self.reverse), ..query }
    }
}

fn side(name: &str) -> Result<Color, &'static str> {
    side_named(name).ok_or("choose white, red or black")
}
