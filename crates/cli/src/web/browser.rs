//! `riverrook play` in the browser.

use std::io::{self, Write};
use std::net::Ipv4Addr;

use anyhow::ensure;
use riverrook_app::game::Invitation;
use riverrook_rules::Game;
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

impl BrowserArgs {
    /// Serves the page until Ctrl-C, with a browser opened on `game`, or else on a game of the page's own choosing.
    pub fn open<G: Game>(&self, game: Option<Invitation<G>>) -> anyhow::Result<()> {
        ensure!(has_page(), "{MISSING_PAGE}; or play here, with --terminal");
        let _log = start_log(LevelFilter::WARN);
        let server = Server::bind(Config {
            address: (Ipv4Addr::LOCALHOST, self.port).into(),
            any_port: true,
            data: self.data.folder()?,
            public: None,
            engines: game.iter().filter_map(Invitation::engine_to_register).collect(),
            threads: None,
        })?;
        let url = match game {
            Some(game) => format!("{}/play?id={}", server.url(), game.create(server.app())?),
            None => format!("{}/play?game={}", server.url(), G::KIND),
        };
        writeln!(io::stdout(), "{url}")?;
        crate::output::say("Riverrook is running at this address. Ctrl-C stops it.");
        if !self.no_browser {
            // Some openers return only when the browser is closed.
            std::thread::spawn(move || {
                if open::that(&url).is_err() {
                    crate::output::say("No browser could be started: open the address yourself.");
                }
            });
        }
        server.run();
        Ok(())
    }
}
