//! The options: what is declared, and reading `setoption`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use riverrook_engine::{DEFAULT_HASH_MIB, DEFAULT_MOVE_OVERHEAD, HASH_MIB, Level, THREADS, network};
use riverrook_lookup::{Book, Syzygy};
use riverrook_rules::GameKind;
use riverrook_rules::notation::excerpt;

use crate::Dialect;

const LINES: RangeInclusive<usize> = 1..=256;
const OVERHEAD_MS: RangeInclusive<usize> = 0..=5000;
const PROBE_LIMIT: RangeInclusive<usize> = 0..=Syzygy::MOST_PIECES;
/// Wider than the levels' own, so that a GUI's saved setting outlives a new measurement of them.
const RATINGS: RangeInclusive<usize> = 0..=5000;
const DEFAULT_ELO: usize = 1500;
const NO_FILE: &str = "<empty>";

#[derive(Clone, Debug)]
pub struct Options {
    pub hash_mib: usize,
    pub threads: usize,
    pub lines: usize,
    pub move_overhead: Duration,
    pub chess960: bool,
    pub show_wdl: bool,
    /// By [`GameKind`], since a GUI may set `EvalFile` before `UCI_Variant`.
    pub networks: [Option<PathBuf>; GameKind::ALL.len()],
    /// Whether UCCI clocks count milliseconds and not seconds.
    pub milliseconds: bool,
    skill: Level,
    limits_strength: bool,
    elo: u16,
    syzygy_path: String,
    probe_limit: usize,
    pub tablebase: Option<Arc<Syzygy>>,
    own_book: bool,
    book: Option<Arc<Book>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            hash_mib: DEFAULT_HASH_MIB,
            threads: 1,
            lines: 1,
            move_overhead: DEFAULT_MOVE_OVERHEAD,
            chess960: false,
            show_wdl: false,
            networks: Default::default(),
            milliseconds: false,
            skill: Level::TOP,
            limits_strength: false,
            elo: DEFAULT_ELO as u16,
            syzygy_path: String::new(),
            probe_limit: Syzygy::MOST_PIECES,
            tablebase: None,
            own_book: false,
            book: None,
        }
    }
}

/// What the session must do about an option that was set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    None,
    Hash,
    Threads,
    Network,
    /// A network file for this game, which may not be the one being played.
    NetworkOf(GameKind),
    Tablebase,
    Game(GameKind),
    NewGame,
}

/// The `option` lines of the handshake.
pub fn declarations(dialect: Dialect, game: GameKind) -> Vec<String> {
    let spin = |default: usize, range: RangeInclusive<usize>| match dialect {
        Dialect::Uci => format!("spin default {default} min {} max {}", range.start(), range.end()),
        Dialect::Ucci => format!("spin min {} max {} default {default}", range.start(), range.end()),
    };
    let off = || "check default false".to_owned();
    let no_file = || format!("string default {NO_FILE}");
    let skills = Level::LOWEST.number().into()..=Level::TOP.number().into();
    // The UCI name, the UCCI name and the type. An empty name leaves the option out of that protocol.
    let options = [
        ("", "usemillisec", off()),
        ("Hash", "hashsize", spin(DEFAULT_HASH_MIB, HASH_MIB)),
        ("Threads", "threads", spin(1, THREADS)),
        ("MultiPV", "multipv", spin(1, LINES)),
        ("Ponder", "ponder", off()),
        ("Move Overhead", "moveoverhead", spin(DEFAULT_MOVE_OVERHEAD.as_millis() as usize, OVERHEAD_MS)),
        ("UCI_Chess960", "", off()),
        ("UCI_Variant", "", format!("combo default {game} var {}", GameKind::ALL.map(GameKind::name).join(" var "))),
        ("UCI_ShowWDL", "", off()),
        ("EvalFile", "evalfile", no_file()),
        ("Skill Level", "skilllevel", spin(*skills.end(), skills.clone())),
        ("UCI_LimitStrength", "", off()),
        ("UCI_Elo", "", spin(DEFAULT_ELO, RATINGS)),
        ("SyzygyPath", "", no_file()),
        ("SyzygyProbeLimit", "", spin(Syzygy::MOST_PIECES, PROBE_LIMIT)),
        ("OwnBook", "", off()),
        ("BookFile", "", no_file()),
        ("Clear Hash", "newgame", "button".into()),
    ];
    let declare = |(uci, ucci, kind): (&str, &str, String)| match dialect {
        Dialect::Uci if !uci.is_empty() => Some(format!("option name {uci} type {kind}")),
        Dialect::Ucci if !ucci.is_empty() => Some(format!("option {ucci} type {kind}")),
        Dialect::Uci | Dialect::Ucci => None,
    };
    let declared = options.into_iter().filter_map(declare);
    #[cfg(feature = "spsa")]
    let declared = declared.chain(crate::spsa::declarations(game));
    declared.collect()
}

impl Options {
    pub fn level(&self, game: GameKind) -> Level {
        if self.limits_strength { Level::rated(self.elo, game) } else { self.skill }
    }

    pub fn book(&self) -> Option<&Book> {
        self.book.as_deref().filter(|_| self.own_book)
    }

    /// Takes what follows `setoption`, in either protocol's form. A refused value changes nothing, except that a book
    /// that cannot be read leaves none, and a level out of range gives the nearest.
    pub fn set(&mut self, arguments: &str, dialect: Dialect) -> Result<Change, String> {
        let (name, value) = split(arguments);
        let number = |range: RangeInclusive<usize>| {
            let refusal =
                || format!("{name} must be from {} to {}, not {}", range.start(), range.end(), excerpt(value));
            value.parse().ok().filter(|number| range.contains(number)).ok_or_else(refusal)
        };
        let switch = || match value.to_ascii_lowercase().as_str() {
            "true" | "on" => Ok(true),
            "false" | "off" => Ok(false),
            _ => Err(format!("{name} must be true or false, not {}", excerpt(value))),
        };

        let names_no_file = value.is_empty() || value == NO_FILE;

        let mut change = Change::None;
        match name.to_ascii_lowercase().replace(char::is_whitespace, "").as_str() {
            // In UCCI, zero leaves the choice to the engine.
            "hashsize" if value == "0" => (self.hash_mib, change) = (DEFAULT_HASH_MIB, Change::Hash),
            "threads" if value == "0" && dialect == Dialect::Ucci => (self.threads, change) = (1, Change::Threads),
            "hash" | "hashsize" => (self.hash_mib, change) = (number(HASH_MIB)?, Change::Hash),
            "threads" => (self.threads, change) = (number(THREADS)?, Change::Threads),
            "multipv" => self.lines = number(LINES)?,
            "moveoverhead" => self.move_overhead = Duration::from_millis(number(OVERHEAD_MS)? as u64),
            // It only tells the engine that `go ponder` may come.
            "ponder" => _ = switch()?,
            "usemillisec" => self.milliseconds = switch()?,
            "uci_chess960" => self.chess960 = switch()?,
            "uci_showwdl" => self.show_wdl = switch()?,
            "uci_variant" => change = Change::Game(value.parse()?),
            "evalfile" if names_no_file => {
                (self.networks, change) = (Default::default(), Change::Network);
            }
            "evalfile" => {
                let game = network::game_of_file(value).map_err(|error| format!("{name} {value}: {error}"))?;
                self.networks[game as usize] = Some(value.into());
                change = Change::NetworkOf(game);
            }
            "skilllevel" => {
                // Other engines go down to 0 or -20, and whoever asks for that must not get full strength.
                self.skill = value.parse().map_or(self.skill, Level::nearest);
                value.parse::<Level>().map_err(|error| format!("{name}: {error}; playing level {}", self.skill))?;
            }
            "uci_limitstrength" => self.limits_strength = switch()?,
            "uci_elo" => self.elo = number(RATINGS)? as u16,
            "syzygypath" => {
                self.syzygy_path = if names_no_file { String::new() } else { value.into() };
                change = Change::Tablebase;
            }
            "syzygyprobelimit" => (self.probe_limit, change) = (number(PROBE_LIMIT)?, Change::Tablebase),
            "ownbook" => self.own_book = switch()?,
            "bookfile" => {
                self.book = None;
                if !names_no_file {
                    let book = Book::open(value.as_ref())
                        .map_err(|error| format!("{name} {value}: {error}; playing without"))?;
                    self.book = Some(Arc::new(book));
                }
            }
            "clearhash" | "newgame" => change = Change::NewGame,
            // UCCI GUIs send the standard options without reading the declarations.
            _ if dialect == Dialect::Ucci => {}
            _ => return Err(format!("there is no option {}", excerpt(name))),
        }
        if change == Change::Tablebase {
            self.tablebase = match self.syzygy_path.as_str() {
                "" => None,
                path => Some(Arc::new(Syzygy::open(path, self.probe_limit))),
            };
        }
        Ok(change)
    }
}

/// The first word and the rest, both trimmed.
pub fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim_start())
}

/// Splits `name NAME [value VALUE]` or `NAME [VALUE]`. Spaces inside the value are kept, since it may be a path.
pub fn split(arguments: &str) -> (&str, &str) {
    let ("name", named) = first_word(arguments) else { return first_word(arguments) };
    let mut rest = named;
    loop {
        match first_word(rest) {
            ("value" | "", value) => return (named[..named.len() - rest.len()].trim_end(), value),
            (_, after) => rest = after,
        }
    }
}
