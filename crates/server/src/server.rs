//! Starting and stopping.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::serve::ListenerExt;
use riverrook_arena::PlayerSpec;
use riverrook_library::{Library, Owner};
use riverrook_records::opening;
use riverrook_rules::{Game, GameKind, History, with_game};
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::Runtime;

use crate::api::{Failure, Player, TimeControl};
use crate::engines::Registry;
use crate::game::OpenGame;
use crate::limits::{Limits, cores};
use crate::{App, routes};

/// How long requests in progress may take to finish after the signal to stop.
const GRACE: Duration = Duration::from_secs(5);

#[derive(Clone, Debug)]
pub struct Config {
    pub address: SocketAddr,
    /// Whether to take any free port if that of `address` is busy.
    pub any_port: bool,
    /// The library's folder.
    pub data: PathBuf,
    pub public: bool,
    /// The engines that a request may choose by name.
    pub engines: Vec<PlayerSpec>,
    /// The threads of an analysis at home. The default is half of the machine's.
    pub threads: Option<usize>,
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("{0} is not a loopback address: add --public to serve other computers")]
    NotLoopback(IpAddr),
    #[error("cannot listen on {address}: {cause}")]
    Listen { address: SocketAddr, cause: io::Error },
    #[error(transparent)]
    Library(#[from] riverrook_library::Error),
    #[error(transparent)]
    Engine(#[from] riverrook_arena::StartError),
    #[error(transparent)]
    System(#[from] io::Error),
}

/// A server that has its port, and will answer once it is [run](Self::run).
#[derive(Debug)]
pub struct Server {
    app: Arc<App>,
    listener: TcpListener,
    address: SocketAddr,
    runtime: Runtime,
}

impl Server {
    pub fn bind(Config { address, any_port, data, public, engines, threads }: Config) -> Result<Self, StartError> {
        if !public && !address.ip().is_loopback() {
            return Err(StartError::NotLoopback(address.ip()));
        }
        // Searches run on this runtime's blocking threads, and recurse deeply.
        let runtime = tokio::runtime::Builder::new_multi_thread().thread_stack_size(8 << 20).enable_all().build()?;
        let context = runtime.enter();
        let listener = match listen(address) {
            Err(error) if any_port && error.kind() == io::ErrorKind::AddrInUse => listen((address.ip(), 0).into()),
            listener => listener,
        };
        let listener = listener.map_err(|cause| StartError::Listen { address, cause })?;

        let limits = if public { Limits::public() } else { Limits::home() };
        let mut registry = Registry::default();
        engines.into_iter().try_for_each(|spec| registry.add(spec, &limits))?;
        let threads = if public { 1 } else { threads.unwrap_or(cores() / 2) };
        let app = Arc::new(App::new(public, limits, Library::open(&data)?, registry, threads));

        // Whoever is given the address may send a signal straight away.
        let (signal, shutdown) = (stop_signal()?, app.shutdown.clone());
        runtime.spawn(async move {
            signal.await;
            shutdown.cancel();
        });
        drop(context);
        Ok(Self { app, address: listener.local_addr()?, listener, runtime })
    }

    /// Where a browser on this computer finds the server.
    pub fn url(&self) -> String {
        let host = match self.address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            host => host,
        };
        format!("http://{}", SocketAddr::new(host, self.address.port()))
    }

    /// The names of [`Config::engines`], in order.
    pub fn engine_names(&self) -> impl Iterator<Item = &str> {
        self.app.engines.names()
    }

    /// Starts a game for the home user, and gives its id.
    pub fn create_game<G: Game>(
        &self,
        opening: History<G>,
        players: [Player; 2],
        time_control: Option<TimeControl>,
    ) -> Result<i64, Failure> {
        Ok(OpenGame::create(&self.app, &Owner::home(), opening, players, time_control)?.id())
    }

    /// Serves until Ctrl-C or SIGTERM. Then it stops its searches, closes its sockets and lets requests finish.
    pub fn run(self) -> io::Result<()> {
        let Self { app, listener, runtime, .. } = self;
        let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
        // The table of openings is built on first use, which should not be the first move.
        runtime.spawn_blocking(|| GameKind::ALL.map(|game| with_game!(game, G => opening::find(&G::start()))));
        let result = runtime.block_on(async {
            let serve = async {
                let router = routes::router(Arc::clone(&app));
                axum::serve(listener, router).with_graceful_shutdown(app.shutdown.clone().cancelled_owned()).await?;
                // An upgraded connection is no longer axum's to wait for.
                drop(app.sockets.acquire_many(app.limits.sockets as u32).await);
                Ok(())
            };
            let overdue = async {
                app.shutdown.cancelled().await;
                tracing::info!("shutting down");
                tokio::time::sleep(GRACE).await;
            };
            tokio::select! {
                biased;
                () = overdue => Ok(()),
                result = serve => result,
            }
        });
        runtime.shutdown_timeout(GRACE);
        result
    }
}

/// Listens with room for a crowd that arrives at once.
fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(1024)
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
