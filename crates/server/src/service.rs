//! What all requests share.

use std::sync::Arc;

use riverrook_app::App;
use riverrook_app::engines::Registry;
use riverrook_library::Library;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::http::Proxies;
use crate::limits::Limits;
use crate::shares::Ledger;

#[derive(Debug)]
pub(crate) struct Service {
    pub app: Arc<App>,
    pub limits: Limits,
    pub proxies: Proxies,
    pub ledger: Ledger,
    /// The open connections and sockets, which a shutdown waits for.
    pub clients: TaskTracker,
    pub shutdown: CancellationToken,
}

impl Service {
    pub fn new(limits: Limits, library: Library, engines: Registry, proxies: Proxies) -> Self {
        Self {
            app: Arc::new(App::new(limits.app, library, engines)),
            proxies,
            ledger: Ledger::new(&limits),
            clients: TaskTracker::new(),
            shutdown: CancellationToken::new(),
            limits,
        }
    }

    pub fn is_public(&self) -> bool {
        self.limits.public.is_some()
    }
}
