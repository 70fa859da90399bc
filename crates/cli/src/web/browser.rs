//! `riverrook play` in the browser.

use std::io::{self, Write};
use std::net::Ipv4Addr;

use anyhow::{Context, ensure};
use riverrook_app::player::Player;
use riverrook_arena::{PlayerSpec, TimeControl};
use riverrook_rules::{Color, Game, History};
use riverrook_server::{Config, MISSING_PAGE, Server, has_page};
use tracing_subscriber::filter::LevelFilter;

use super::DataArgs;
use super::serve::{DEFAULT_PORT, start_log};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "In the browser")]
pub struct BrowserArgs {
    /// The port to serve the page on; if it is busy, a free one is taken
    #[arg(long, default_value_t = DEFAULT_PORT)]
    port: u16,
    #[command(flatten)]
    data: DataArgs,
    /// Print the page's address without opening it
    #[arg(long)]
    no_browser: bool,
}

/// The game to open the page on.
#[derive(Debug)]
pub struct NewGame<G> {
    pub opening: History<G>,
    /// The engine and its side, or `None` for two people.
    pub computer: Option<(Color, PlayerSpec)>,
    /// For both sides.
    pub time_control: Option<TimeControl>,
}

impl BrowserArgs {
    /// Serves the page until Ctrl-C, with a browser opened on `game`, or else on a game of the page's own choosing.
    pub fn open<G: Game>(&self, game: Option<NewGame<G>>) -> anyhow::Result<()> {
        ensure!(has_page(), "{MISSING_PAGE}; or play here, with --terminal");
        let _log = start_log(LevelFilter::WARN);
        let opponent = game.as_ref().and_then(|game| game.computer.as_ref()).map(|(_, spec)| spec);
        let server = Server::bind(Config {
            address: (Ipv4Addr::LOCALHOST, self.port).into(),
            any_port: true,
            data: self.data.folder()?,
            public: None,
            engines: opponent.filter(|spec| Player::from_spec(spec).is_none()).cloned().into_iter().collect(),
            threads: None,
        })?;
        let url = match game {
            Some(game) => format!("{}/play?id={}", server.url(), create(&server, game)?),
            None => format!("{}/play?game={}", server.url(), G::KIND),
        };
        writeln!(io::stdout(), "{url}")?;
        writeln!(io::stderr(), "Riverrook is running at this address. Ctrl-C stops it.").ok();
        if !self.no_browser {
            // Some openers return only when the browser is closed.
            std::thread::spawn(move || {
                if open::that(&url).is_err() {
                    writeln!(io::stderr(), "No browser could be started: open the address yourself.").ok();
                }
            });
        }
        server.run();
        Ok(())
    }
}

fn create<G: Game>(server: &Server, NewGame { opening, computer, time_control }: NewGame<G>) -> anyhow::Result<i64> {
    ensure!(time_control.is_none_or(|time| time.moves.is_none()), "a clock with periods needs --terminal");
    let mut players = Color::ALL.map(|_| Player::Human { name: None });
    if let Some((color, spec)) = computer {
        let has_odds = spec.time_control.is_some_and(|own| Some(own) != time_control);
        ensure!(!has_odds, "in the browser both sides have the same clock: give --tc, or play with --terminal");
        let registered = || server.engine_names().next().map(Player::registered);
        players[color.index()] =
            Player::from_spec(&spec).or_else(registered).context("the opponent was not registered")?;
    }
    Ok(server.create_game(opening, players, time_control)?)
}
