//! What all requests share.

use riverrook_library::Library;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::engines::Registry;
use crate::http::Proxies;
use crate::limits::Limits;
use crate::shares::Ledger;
use crate::tables::Tables;

#[derive(Debug)]
pub(crate) struct App {
    pub limits: Limits,
    pub library: Library,
    pub engines: Registry,
    /// For each analysis.
    pub threads: usize,
    pub proxies: Proxies,
    pub ledger: Ledger,
    pub tables: Tables,
    /// The open connections and sockets, which a shutdown waits for.
    pub clients: TaskTracker,
    pub shutdown: CancellationToken,
}

impl App {
    pub fn new(limits: Limits, library: Library, engines: Registry, threads: usize, proxies: Proxies) -> Self {
        Self {
            library,
            engines,
            threads,
            proxies,
            ledger: Ledger::new(&limits),
            tables: Tables::default(),
            clients: TaskTracker::new(),
            shutdown: CancellationToken::new(),
            limits,
        }
    }

    pub fn is_public(&self) -> bool {
        self.limits.public.is_some()
    }
}
