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
}
