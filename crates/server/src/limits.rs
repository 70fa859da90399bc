//! What the server will do for one request, one visitor, one address and everyone at once. `docs/hosting.md` lists the
//! same figures.

use std::time::Duration;

use riverrook_app::{GameLimits, TournamentLimits};
use riverrook_engine::all_cores;

pub(crate) const KIB: usize = 1 << 10;
pub(crate) const MIB: usize = 1 << 20;

/// The default limit on a public server's library.
pub const DEFAULT_STORAGE_MIB: u32 = 4096;

/// More than could ever be in use, and few enough for a semaphore.
const UNLIMITED: usize = 1 << 28;

#[derive(Clone, Debug)]
pub(crate) struct Limits {
    /// Bytes in a request's body.
    pub upload: usize,
    /// The time for a body to arrive.
    pub upload_time: Duration,
    /// Bytes in a message that a socket takes.
    pub socket_message: usize,
    /// Those that the use cases keep themselves.
    pub app: riverrook_app::Limits,
    /// The longest that a search waits for its turn.
    pub queue_time: Duration,
    /// What everyone together may use.
    pub server: ShareLimits,
    pub public: Option<PublicLimits>,
}

/// The limits that a server at home does not have.
#[derive(Clone, Debug)]
pub(crate) struct PublicLimits {
    /// Bytes in a request's first line and headers.
    pub head: usize,
    /// The time for them to arrive, which is also how long an idle connection stays open.
    pub head_time: Duration,
    /// How long a client may leave an answer unread.
    pub unread_time: Duration,
    /// A visitor's stored games.
    pub games: u64,
    /// The size of the library.
    pub storage_mib: u32,
    pub visitor: ShareLimits,
    /// For all the requests from one address that come without a cookie.
    pub newcomers: ShareLimits,
    pub address: ShareLimits,
}

/// What one visitor, one address or the whole server may use at once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShareLimits {
    pub connections: usize,
    /// Requests to the API that are not yet answered.
    pub requests: usize,
    pub sockets: usize,
    /// Searches running or waiting.
    pub searches: usize,
    pub running_searches: usize,
    /// Threads for short jobs, such as a move.
    pub workers: usize,
    /// Threads that read or write whole records.
    pub record_workers: usize,
    /// For large uploads, long games that wait for a search, and unread answers.
    pub memory_kib: usize,
    pub rates: Option<Rates>,
}

/// What one visitor or address may use over time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rates {
    /// Requests and socket messages a second, on average.
    pub requests: u32,
    /// Requests and socket messages in a row.
    pub burst: u32,
    /// What may be stored in a day by imports, and again by play and reviews.
    pub daily_mib: u32,
}

impl Limits {
    pub fn home(analysis_threads: usize) -> Self {
        // More than anyone has tabs, so that an endless analysis never holds up a game.
        let running_searches = 16.max(all_cores());
        Self {
            upload: 256 * MIB,
            upload_time: Duration::from_secs(600),
            socket_message: MIB,
            app: riverrook_app::Limits { analysis_threads, ..Default::default() },
            queue_time: Duration::from_secs(60),
            server: ShareLimits {
                connections: UNLIMITED,
                requests: UNLIMITED,
                sockets: 256,
                searches: running_searches + 256,
                running_searches,
                workers: 4 * all_cores(),
                record_workers: 4 * all_cores(),
                memory_kib: UNLIMITED,
                rates: None,
            },
            public: None,
        }
    }

    /// A visitor has less than an address, and an address with its newcomers less than the server, so whoever uses up a
    /// share leaves some for the others. An address has enough for a school of 200 browsers with six connections each.
    pub fn public(storage_mib: u32) -> Self {
        let (cores, search_time) = (all_cores().max(2), Duration::from_secs(5));
        let visitor = ShareLimits {
            connections: UNLIMITED,
            requests: 100,
            sockets: 8,
            searches: 2,
            running_searches: 2,
            workers: 2,
            record_workers: 1,
            memory_kib: 16 * KIB,
            rates: Some(Rates { requests: 50, burst: 200, daily_mib: 8 }),
        };
        let newcomers = ShareLimits {
            connections: UNLIMITED,
            requests: 500,
            sockets: 200,
            searches: 256,
            running_searches: cores,
            workers: cores,
            record_workers: cores / 2,
            memory_kib: 24 * KIB,
            rates: Some(Rates { requests: 200, burst: 2000, daily_mib: 16 }),
        };
        let address = ShareLimits {
            connections: 1500,
            requests: 1000,
            sockets: 500,
            searches: 256,
            running_searches: cores * 3 / 2,
            workers: 2 * cores,
            record_workers: cores,
            memory_kib: 48 * KIB,
            rates: Some(Rates { requests: 1000, burst: 10_000, daily_mib: 64 }),
        };
        let server = ShareLimits {
            connections: 3000,
            requests: UNLIMITED,
            sockets: 800,
            searches: 768,
            running_searches: 3 * cores,
            workers: 4 * cores,
            record_workers: 2 * cores,
            memory_kib: 128 * KIB,
            rates: None,
        };
        Self {
            upload: MIB,
            upload_time: Duration::from_secs(30),
            socket_message: 32 * KIB,
            app: riverrook_app::Limits {
                search_time,
                analysis_time: Some(search_time),
                analysis_threads: 1,
                review_threads: 1,
                game: Some(GameLimits { plies: 1000, moves: 20_000, tag_bytes: 8 * KIB, pgn_bytes: 512 * KIB }),
                tournament: TournamentLimits { players: 4, hash_mib: 32, tells_faults: false },
            },
            queue_time: 2 * search_time,
            server,
            public: Some(PublicLimits {
                head: 16 * KIB,
                head_time: Duration::from_secs(20),
                unread_time: Duration::from_secs(20),
                games: 200,
                storage_mib,
                visitor,
                newcomers,
                address,
            }),
        }
    }
}
