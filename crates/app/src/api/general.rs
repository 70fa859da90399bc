use super::Fault;

wire! {
    /// What this server offers.
    pub struct ServerInfo {
        pub version: String,
        /// Whether this is a shared server, on which each browser sees only its own games.
        pub public: bool,
        /// The outside engines registered at start-up.
        pub engines: Vec<String>,
        /// The longest search for a move, in milliseconds.
        pub max_movetime: u64,
        /// The largest upload, in bytes.
        pub max_upload: u64,
    }

    /// The body of every 4xx and 5xx answer.
    pub struct Failure {
        /// The cause, in English.
        pub error: String,
        pub code: ErrorCode,
        /// With `bad-position`: everything that is wrong with it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub faults: Option<Vec<Fault>>,
        /// With `ambiguous-move` and `illegal-move`: legal moves that may have been meant.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub candidates: Option<Vec<String>>,
    }

    /// The kind of a failure. Later versions may add codes.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "kebab-case")]
    pub enum ErrorCode {
        BadRequest,
        BadPosition,
        IllegalMove,
        AmbiguousMove,
        BadRecord,
        Forbidden,
        NotFound,
        MethodNotAllowed,
        Stale,
        NotYourTurn,
        GameOver,
        NothingToTakeBack,
        DrawDeclined,
        TooLarge,
        TooManyGames,
        TooManyRequests,
        Busy,
        EngineFailed,
        DiskFull,
        StorageLimit,
        Storage,
        Internal,
    }
}
