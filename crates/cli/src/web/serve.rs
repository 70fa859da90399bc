//! `riverrook serve`

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr};

use riverrook_arena::PlayerSpec;
use riverrook_server::{Config, DEFAULT_STORAGE_MIB, IpNet, MISSING_PAGE, PublicConfig, Server, has_page};
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::LevelFilter;

use super::DataArgs;

pub(super) const DEFAULT_PORT: u16 = 8765;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The address to listen on; any but loopback needs --public
    #[arg(long, default_value = "127.0.0.1", value_parser = host)]
    host: IpAddr,
    /// The port to listen on; 0 picks a free one
    #[arg(long, default_value_t = DEFAULT_PORT)]
    port: u16,
    #[command(flatten)]
    data: DataArgs,
    /// Serve anyone: each browser sees only its own games, and has limits
    #[arg(long)]
    public: bool,
    /// Take a client's address from X-Forwarded-For when this address or network sends it; may be repeated
    #[arg(long, value_name = "ADDRESS", requires = "public", value_parser = network)]
    trusted_proxy: Vec<IpNet>,
    /// The size of the library past which visitors can store no more
    #[arg(long, value_name = "MIB", requires = "public", default_value_t = DEFAULT_STORAGE_MIB)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    max_storage: u32,
    /// Offer an outside engine on the page, as in command=stockfish,name=Stockfish; may be repeated
    #[arg(long, value_name = "PLAYER")]
    engine: Vec<PlayerSpec>,
    /// The threads of an analysis [default: half of the machine's]
    #[arg(long, conflicts_with = "public", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Log faults only, and no requests
    #[arg(long)]
    quiet: bool,
}

fn host(text: &str) -> Result<IpAddr, &'static str> {
    if text.eq_ignore_ascii_case("localhost") {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    text.trim_matches(['[', ']']).parse().or(Err("give localhost or an IP address, such as 0.0.0.0"))
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    network.or(Err("give an IP address or a network, such as 127.0.0.1 or 10.0.0.0/8"))
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let _log = start_log(if self.quiet { LevelFilter::WARN } else { LevelFilter::INFO });
        let public = PublicConfig { trusted_proxies: self.trusted_proxy, storage_mib: self.max_storage };
        let server = Server::bind(Config {
            address: (self.host, self.port).into(),
            any_port: false,
            data: self.data.folder()?,
            public: self.public.then_some(public),
            engines: self.engine,
            threads: self.threads.map(usize::from),
        })?;
        writeln!(io::stdout(), "{}", server.url())?;
        if !has_page() {
            crate::output::warn(&format!("only the API is served, because {MISSING_PAGE}"));
        }
        server.run();
        Ok(())
    }
}

/// Logs to standard error until the guard is dropped. If nobody reads it, lines are lost rather than requests held up.
pub(super) fn start_log(level: LevelFilter) -> WorkerGuard {
    let (writer, guard) = NonBlockingBuilder::default().buffered_lines_limit(4096).finish(io::stderr());
    tracing_subscriber::fmt().with_writer(writer).with_max_level(level).with_target(false).init();
    guard
}
