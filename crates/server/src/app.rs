//! What all requests share.

use std::sync::Arc;

use axum::Json;
use axum::response::{IntoResponse, Response};
use riverrook_library::Library;
use serde::Serialize;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use crate::api::Failure;
use crate::engines::Registry;
use crate::limits::{Limits, cores};
use crate::search::Queue;
use crate::tables::Tables;
use crate::visitors::Visitors;

#[derive(Debug)]
pub(crate) struct App {
    pub public: bool,
    pub limits: Limits,
    pub library: Library,
    pub engines: Registry,
    /// For each analysis.
    pub threads: usize,
    pub visitors: Visitors,
    pub tables: Tables,
    pub queue: Queue,
    pub sockets: Arc<Semaphore>,
    pub shutdown: CancellationToken,
    workers: Arc<Semaphore>,
}

impl App {
    pub fn new(public: bool, limits: Limits, library: Library, engines: Registry, threads: usize) -> Self {
        Self {
            public,
            library,
            engines,
            threads,
            visitors: Visitors::default(),
            tables: Tables::default(),
            queue: Queue::new(&limits),
            sockets: Arc::new(Semaphore::new(limits.sockets)),
            shutdown: CancellationToken::new(),
            workers: Arc::new(Semaphore::new(4 * cores())),
            limits,
        }
    }

    /// Runs a job that computes or waits for the disk, away from the threads that answer the network.
    /// Once begun it runs to its end, even if the client leaves.
    pub async fn work<T: Send + 'static>(
        self: &Arc<Self>,
        job: impl FnOnce(&Self) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let worker = Arc::clone(&self.workers).acquire_owned().await.map_err(Failure::internal)?;
        let app = Arc::clone(self);
        let task = tokio::task::spawn_blocking(move || {
            let _worker = worker;
            job(&app)
        });
        task.await.map_err(Failure::internal)?
    }

    /// Like [`Self::work`], and writes the result as JSON there too, since a large tree takes a while.
    pub async fn answer<T: Serialize>(
        self: &Arc<Self>,
        job: impl FnOnce(&Self) -> Result<T, Failure> + Send + 'static,
    ) -> Result<Response, Failure> {
        self.work(|app| Ok(Json(job(app)?).into_response())).await
    }
}
