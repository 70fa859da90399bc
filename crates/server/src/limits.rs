//! What the server will do for one request, one visitor and everyone at once. `docs/hosting.md` lists the same figures.

use std::num::NonZero;
use std::time::Duration;

const MIB: usize = 1 << 20;

/// The longest message that a socket takes.
pub(crate) const SOCKET_MESSAGE: usize = MIB;

#[derive(Clone, Debug)]
pub(crate) struct Limits {
    /// Bytes in a request's body.
    pub upload: usize,
    /// The time for a body to arrive.
    pub upload_time: Duration,
    /// The longest search for a move.
    pub search_time: Duration,
    /// The longest analysis over a socket.
    pub analysis_time: Option<Duration>,
    /// Searches running at once.
    pub searches: usize,
    /// Searches waiting for their turn.
    pub queue: usize,
    /// The longest wait for a turn.
    pub queue_time: Duration,
    /// Whether a socket keeps its engines, and their memory, from one search to the next.
    pub keep_engines: bool,
    /// Open sockets.
    pub sockets: usize,
    pub visitor: Option<VisitorLimits>,
}

/// One visitor's share of a public server.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VisitorLimits {
    /// Stored games.
    pub games: u64,
    /// Searches running or waiting.
    pub searches: usize,
    pub sockets: usize,
    /// Requests and socket messages a second, on average.
    pub rate: u32,
    /// Requests and socket messages in a row.
    pub burst: u32,
}

impl Limits {
    pub fn home() -> Self {
        Self {
            upload: 256 * MIB,
            upload_time: Duration::from_secs(600),
            search_time: Duration::from_secs(60),
            analysis_time: None,
            // More than anyone has tabs, so that an endless analysis never holds up a game.
            searches: 16.max(cores()),
            queue: 256,
            queue_time: Duration::from_secs(60),
            keep_engines: true,
            sockets: 256,
            visitor: None,
        }
    }

    pub fn public() -> Self {
        let search_time = Duration::from_secs(5);
        Self {
            upload: MIB,
            upload_time: Duration::from_secs(30),
            search_time,
            analysis_time: Some(search_time),
            searches: 2 * cores(),
            queue: 256,
            queue_time: 2 * search_time,
            keep_engines: false,
            sockets: 800,
            visitor: Some(VisitorLimits { games: 200, searches: 2, sockets: 8, rate: 50, burst: 200 }),
        }
    }
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}
