//! Starting and stopping.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use ipnet::IpNet;
use riverrook_app::App;
use riverrook_app::engines::Registry;
use riverrook_arena::PlayerSpec;
use riverrook_engine::all_cores;
use riverrook_library::Library;
use riverrook_records::opening;
use riverrook_rules::{Game, GameKind, with_game};
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::Runtime;

use crate::http::{Proxies, connections};
use crate::limits::{KIB, Limits};
use crate::{Service, allocator, routes};

/// How long requests in progress may take to finish after the signal to stop.
const GRACE: Duration = Duration::from_secs(5);
const SWEEP_PERIOD: Duration = Duration::from_secs(10);
/// What the system keeps of a public answer that is not being read. Left alone it would keep megabytes of each.
const PUBLIC_SEND_BUFFER: usize = 128 * KIB;
/// For the library, outside engines and connections that are being refused.
const SPARE_FILES: usize = 512;

#[derive(Clone, Debug)]
pub struct Config {
    pub address: SocketAddr,
    /// Whether to take any free port if that of `address` is busy.
    pub any_port: bool,
    /// The library's folder.
    pub data: PathBuf,
    /// `None` serves only the user at home.
    pub public: Option<PublicConfig>,
    /// The engines that a request may choose by name.
    pub engines: Vec<PlayerSpec>,
    /// The threads of an analysis at home. The default is half of the machine's.
    pub threads: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct PublicConfig {
    /// The reverse proxies whose `X-Forwarded-For` names the client.
    pub trusted_proxies: Vec<IpNet>,
    /// The size past which visitors can add nothing to the library.
    pub storage_mib: u32,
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
    service: Arc<Service>,
    listener: TcpListener,
    address: SocketAddr,
    runtime: Runtime,
}

impl Server {
    pub fn bind(Config { address, any_port, data, public, engines, threads }: Config) -> Result<Self, StartError> {
        let is_public = public.is_some();
        if !is_public && !address.ip().is_loopback() {
            return Err(StartError::NotLoopback(address.ip()));
        }
        if is_public {
            allocator::return_large_blocks();
        }
        // Searches run on this runtime's blocking threads, and recurse deeply.
        let runtime = tokio::runtime::Builder::new_multi_thread().thread_stack_size(8 << 20).enable_all().build()?;
        let context = runtime.enter();
        let listener = match listen(address, is_public) {
            Err(error) if any_port && error.kind() == io::ErrorKind::AddrInUse => {
                listen((address.ip(), 0).into(), is_public)
            }
            listener => listener,
        };
        let listener = listener.map_err(|cause| StartError::Listen { address, cause })?;

        let (limits, proxies) = match public {
            Some(public) => (Limits::public(public.storage_mib), Proxies(public.trusted_proxies)),
            None => (Limits::home(threads.unwrap_or(all_cores() / 2)), Proxies::default()),
        };
        if is_public {
            allow_open_files(limits.server.connections + limits.server.sockets + SPARE_FILES)?;
        }
        let mut registry = Registry::default();
        engines.into_iter().try_for_each(|spec| registry.add(spec, &limits.app))?;
        let service = Arc::new(Service::new(limits, Library::open(&data)?, registry, proxies));

        // Whoever is given the address may send a signal straight away.
        let (signal, shutdown) = (stop_signal()?, service.shutdown.clone());
        runtime.spawn(async move {
            signal.await;
            shutdown.cancel();
        });
        drop(context);
        Ok(Self { service, address: listener.local_addr()?, listener, runtime })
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

    pub fn app(&self) -> &App {
        &self.service.app
    }

    /// Serves until Ctrl-C or SIGTERM. Then it stops its searches, closes its sockets and lets requests finish.
    pub fn run(self) {
        let Self { service, listener, runtime, .. } = self;
        // The table of openings is built on first use, which should not be the first move.
        runtime.spawn_blocking(|| GameKind::ALL.map(|game| with_game!(game, G => opening::find(&G::start()))));
        runtime.spawn(sweep(Arc::clone(&service)));
        runtime.block_on(async {
            let overdue = async {
                service.shutdown.cancelled().await;
                tracing::info!("shutting down");
                tokio::time::sleep(GRACE).await;
            };
            tokio::select! {
                biased;
                () = overdue => {}
                () = connections::serve(Arc::clone(&service), listener, routes::router(Arc::clone(&service))) => {}
            }
        });
        runtime.shutdown_timeout(GRACE);
    }
}

async fn sweep(service: Arc<Service>) {
    loop {
        tokio::time::sleep(SWEEP_PERIOD).await;
        service.ledger.sweep();
    }
}

/// A program usually starts with leave to open 1,024 files, and one address could use those up within its share.
fn allow_open_files(needed: usize) -> io::Result<()> {
    let allowed = rlimit::increase_nofile_limit(needed as u64)?;
    if allowed < needed as u64 {
        tracing::warn!("the system allows {allowed} open files, and a full server needs {needed}: raise `ulimit -n`");
    }
    Ok(())
}

/// Listens with room for a crowd that arrives at once.
fn listen(address: SocketAddr, is_public: bool) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    if is_public {
        socket.set_send_buffer_size(PUBLIC_SEND_BUFFER as u32)?;
    }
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
