//! How a player is named: `level=3`, `engine=riverrook,depth=6` or `command=stockfish,option.Hash=64`.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use riverrook_engine::{EngineSpec, HASH_MIB, NoSuchLevel, THREADS};
use riverrook_lab::{EvaluationChoice, TablesSource};

use super::{AlgorithmSpec, CommandSpec, Effort, PlayerKind, PlayerSpec, Protocol, ScriptSpec};
use crate::clock::{TimeControlError, parse_seconds};

const COMMON_KEYS: &str = "name, tc, depth, nodes, movetime, seed";

/// Text that names no player.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SpecError {
    #[error(
        "{0:?} is not a key=value pair: a player looks like level=3, engine=riverrook,depth=6, script=bot.py or \
         command=stockfish"
    )]
    NotAPair(String),
    #[error("a player needs level=N, engine=riverrook, algorithm=NAME, script=FILE or command=PROGRAM")]
    NoKind,
    #[error("a player cannot have both {0}= and {1}=")]
    TwoKinds(String, String),
    #[error("{0}")]
    UnknownName(String),
    #[error("{0:?} is given twice")]
    Repeated(String),
    #[error("unknown key {key:?}: this player takes {COMMON_KEYS}, {own_keys}")]
    UnknownKey { key: String, own_keys: &'static str },
    #[error("{key} must be {expected}, not {value:?}")]
    BadValue { key: String, value: String, expected: String },
    #[error("the value of {0:?} holds a control character")]
    ControlCharacter(String),
    #[error(transparent)]
    Level(#[from] NoSuchLevel),
    #[error(transparent)]
    TimeControl(#[from] TimeControlError),
}

impl PlayerSpec {
    fn set(&mut self, pair: &Pair) -> Result<(), SpecError> {
        match (pair.key.as_str(), &mut self.kind) {
            ("name", _) => self.name = Some(pair.text()?),
            ("tc", _) => self.time_control = Some(pair.value.parse()?),
            ("depth", PlayerKind::Algorithm(_) | PlayerKind::Script(_)) => {
                self.effort.depth = Some(pair.count(riverrook_lab::MAX_DEPTH.into())? as u32);
            }
            ("depth", _) => self.effort.depth = Some(pair.count(Effort::MAX_DEPTH)? as u32),
            ("nodes", _) => self.effort.nodes = Some(pair.count(Effort::MAX_NODES)?),
            ("movetime", _) => self.effort.movetime = Some(Duration::from_millis(pair.count(Effort::MAX_MOVETIME_MS)?)),
            ("seed", _) => {
                self.seed = Some(pair.value.parse().map_err(|_| pair.expected("a whole number"))?);
            }
            ("network", PlayerKind::Engine(engine)) => engine.network = Some(pair.text()?.into()),
            ("threads", PlayerKind::Engine(engine)) => {
                engine.threads = Some(pair.count(*THREADS.end() as u64)? as usize);
            }
            ("hash", PlayerKind::Engine(engine)) => {
                engine.hash_mib = Some(pair.count(*HASH_MIB.end() as u64)? as usize);
            }
            (_, PlayerKind::Engine(_)) => return Err(pair.unknown("network, threads and hash")),
            (_, PlayerKind::Algorithm(algorithm)) => algorithm.set(pair)?,
            (_, PlayerKind::Command(command)) => command.set(pair)?,
            (_, PlayerKind::Script(script)) => script.set(pair)?,
        }
        Ok(())
    }
}

impl AlgorithmSpec {
    fn set(&mut self, pair: &Pair) -> Result<(), SpecError> {
        match pair.key.as_str() {
            "eval" => self.evaluation.kind = Some(pair.value.parse().map_err(SpecError::UnknownName)?),
            "tables" => self.evaluation.tables = Some(TablesSource::File(pair.text()?.into())),
            "network" => self.evaluation.network = Some(pair.text()?.into()),
            _ => return Err(pair.unknown("eval, tables and network")),
        }
        Ok(())
    }
}

impl ScriptSpec {
    fn set(&mut self, pair: &Pair) -> Result<(), SpecError> {
        match pair.key.as_str() {
            "function" => self.function = Some(pair.text()?),
            "algorithm" => self.algorithm = Some(pair.value.parse().map_err(SpecError::UnknownName)?),
            "timeout" => self.timeout = Some(pair.seconds()?),
            "prints" => self.prints = Some(pair.value.parse().map_err(|_| pair.expected("a number of lines"))?),
            _ => return Err(pair.unknown("function, algorithm, timeout and prints")),
        }
        Ok(())
    }
}

impl CommandSpec {
    fn set(&mut self, pair: &Pair) -> Result<(), SpecError> {
        match pair.key.as_str() {
            "arg" => self.args.push(pair.value.clone()),
            "protocol" => self.protocol = Some(pair.choice([("uci", Protocol::Uci), ("ucci", Protocol::Ucci)])?),
            "ranks" => self.first_rank = Some(pair.choice([("0", 0), ("1", 1)])?),
            "timeout" => self.timeout = Some(pair.seconds()?),
            key => match key.strip_prefix("option.") {
                Some(name) if !name.is_empty() => self.options.push((name.to_owned(), pair.value.clone())),
                _ => return Err(pair.unknown("arg, option.NAME, protocol, ranks and timeout")),
            },
        }
        Ok(())
    }
}

impl FromStr for PlayerSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let pairs = split_pairs(text)?;
        let mut kinds = Vec::new();
        let mut settings = Vec::new();
        let is_script = pairs.iter().any(|pair| pair.key == "script");
        for pair in &pairs {
            match pair.kind()? {
                Some(PlayerKind::Algorithm(_)) if is_script => settings.push(pair),
                Some(kind) => kinds.push((pair.key.clone(), kind)),
                None => settings.push(pair),
            }
        }
        // A level is the built-in engine, so naming that too says nothing new.
        if kinds.iter().any(|(key, _)| key == "level") {
            kinds.retain(|(key, _)| key != "engine");
        }
        if let [(first, _), (second, _), ..] = &kinds[..] {
            return Err(SpecError::TwoKinds(first.clone(), second.clone()));
        }
        let (_, kind) = kinds.pop().ok_or(SpecError::NoKind)?;
        let mut spec = Self::new(kind, Effort::default());
        settings.into_iter().try_for_each(|pair| spec.set(pair))?;
        Ok(spec)
    }
}

impl fmt::Display for PlayerSpec {
    /// Text that reads back as this player.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pairs = Vec::new();
        let mut add = |key: &str, value: Option<String>| {
            pairs.extend(value.map(|value| format!("{key}={value}").replace(',', r"\,")));
        };
        match &self.kind {
            PlayerKind::Engine(engine) => {
                add("level", engine.level.map(|level| level.to_string()));
                add("engine", engine.level.is_none().then(|| "riverrook".to_owned()));
                add("network", engine.network.as_ref().map(|path| path.display().to_string()));
                add("threads", engine.threads.map(|threads| threads.to_string()));
                add("hash", engine.hash_mib.map(|mib| mib.to_string()));
            }
            PlayerKind::Algorithm(AlgorithmSpec { algorithm, evaluation }) => {
                add("algorithm", Some(algorithm.to_string()));
                add("eval", evaluation.kind.map(|kind| kind.to_string()));
                if let Some(TablesSource::File(path)) = &evaluation.tables {
                    add("tables", Some(path.display().to_string()));
                }
                add("network", evaluation.network.as_ref().map(|path| path.display().to_string()));
            }
            PlayerKind::Command(command) => {
                add("command", Some(command.program.display().to_string()));
                command.args.iter().for_each(|arg| add("arg", Some(arg.clone())));
                command.options.iter().for_each(|(name, value)| add(&format!("option.{name}"), Some(value.clone())));
                add("protocol", command.protocol.map(|protocol| protocol.name().to_owned()));
                add("ranks", command.first_rank.map(|rank| rank.to_string()));
                add("timeout", command.timeout.map(|timeout| timeout.as_secs_f64().to_string()));
            }
            PlayerKind::Script(script) => {
                add("script", Some(script.path.display().to_string()));
                add("function", script.function.clone());
                add("algorithm", script.algorithm.map(|algorithm| algorithm.to_string()));
                add("timeout", script.timeout.map(|timeout| timeout.as_secs_f64().to_string()));
                add("prints", script.prints.map(|lines| lines.to_string()));
            }
        }
        add("depth", self.effort.depth.map(|depth| depth.to_string()));
        add("nodes", self.effort.nodes.map(|nodes| nodes.to_string()));
        add("movetime", self.effort.movetime.map(|time| time.as_millis().to_string()));
        add("seed", self.seed.map(|seed| seed.to_string()));
        add("tc", self.time_control.map(|control| control.to_string()));
        add("name", self.name.clone());
        f.write_str(&pairs.join(","))
    }
}

struct Pair {
    key: String,
    value: String,
}

/// Splits at commas. Only `\,` is an escape, so that a Windows path needs none.
fn split_pairs(text: &str) -> Result<Vec<Pair>, SpecError> {
    let mut fields: Vec<String> = Vec::new();
    for piece in text.split(',') {
        match fields.last_mut().filter(|field| field.ends_with('\\')) {
            Some(field) => {
                field.pop();
                field.extend([",", piece]);
            }
            None => fields.push(piece.to_owned()),
        }
    }
    let mut pairs: Vec<Pair> = Vec::new();
    for field in fields.iter().filter(|field| !field.trim().is_empty()) {
        let (key, value) = field.split_once('=').ok_or_else(|| SpecError::NotAPair(field.clone()))?;
        let key = key.trim().to_owned();
        // A line break in an option would reach the engine as a command of its own.
        if key.contains(char::is_control) || (key != "arg" && value.contains(char::is_control)) {
            return Err(SpecError::ControlCharacter(key));
        }
        if key != "arg" && pairs.iter().any(|pair| pair.key == key) {
            return Err(SpecError::Repeated(key));
        }
        let value = if key == "arg" { value } else { value.trim() }.to_owned();
        pairs.push(Pair { key, value });
    }
    Ok(pairs)
}

impl Pair {
    /// The kind of player that this pair selects, if it is such a pair.
    fn kind(&self) -> Result<Option<PlayerKind>, SpecError> {
        Ok(Some(match self.key.as_str() {
            "engine" if self.value.eq_ignore_ascii_case("riverrook") => PlayerKind::Engine(EngineSpec::default()),
            "engine" => return Err(self.expected("riverrook (another engine is command=PROGRAM)")),
            "command" => PlayerKind::Command(CommandSpec { program: self.text()?.into(), ..CommandSpec::default() }),
            "script" => PlayerKind::Script(ScriptSpec { path: self.text()?.into(), ..ScriptSpec::default() }),
            "level" => PlayerSpec::at_level(self.value.parse()?).kind,
            "algorithm" => PlayerKind::Algorithm(AlgorithmSpec {
                algorithm: self.value.parse().map_err(SpecError::UnknownName)?,
                evaluation: EvaluationChoice::default(),
            }),
            _ => return Ok(None),
        }))
    }

    fn text(&self) -> Result<String, SpecError> {
        if self.value.is_empty() { Err(self.expected("some text")) } else { Ok(self.value.clone()) }
    }

    fn count(&self, most: u64) -> Result<u64, SpecError> {
        let count = self.value.parse().ok().filter(|count| (1..=most).contains(count));
        count.ok_or_else(|| self.expected(&format!("a whole number from 1 to {most}")))
    }

    fn seconds(&self) -> Result<Duration, SpecError> {
        let time = parse_seconds(&self.value).filter(|time| !time.is_zero());
        time.ok_or_else(|| self.expected("a number of seconds above 0"))
    }

    fn choice<T: Copy, const N: usize>(&self, choices: [(&str, T); N]) -> Result<T, SpecError> {
        let chosen = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(&self.value));
        chosen.map(|&(_, value)| value).ok_or_else(|| self.expected(&choices.map(|(word, _)| word).join(" or ")))
    }

    fn expected(&self, expected: &str) -> SpecError {
        SpecError::BadValue { key: self.key.clone(), value: self.value.clone(), expected: expected.to_owned() }
    }

    fn unknown(&self, own_keys: &'static str) -> SpecError {
        SpecError::UnknownKey { key: self.key.clone(), own_keys }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_engine_takes_limits_and_a_network() {
        let spec: PlayerSpec =
            "nodes=500, engine=riverrook,network=C:\\nets\\a.bin,name=new,tc=1+0.01".parse().unwrap();
        let engine = EngineSpec { network: Some("C:\\nets\\a.bin".into()), ..EngineSpec::default() };
        assert_eq!(spec.kind, PlayerKind::Engine(engine));
        assert_eq!(spec.to_string().parse().as_ref(), Ok(&spec));
        assert_eq!(spec.effort, Effort { nodes: Some(500), ..Effort::default() });
        assert_eq!(spec.name.as_deref(), Some("new"));
        assert_eq!(spec.time_control, Some("1+0.01".parse().unwrap()));
    }

    #[test]
    fn only_the_top_level_needs_a_limit() {
        for (text, is_unlimited) in
            [("level=19,seed=4", false), ("engine=riverrook,level=1", false), ("level=20", true)]
        {
            let spec: PlayerSpec = text.parse().unwrap();
            assert_eq!(spec.is_unlimited(), is_unlimited);
            assert_eq!(spec.to_string().parse(), Ok(spec));
        }
    }

    #[test]
    fn a_command_keeps_its_arguments_and_options_in_order() {
        let text = r"command=my engine,arg=--x=1\,2\,3,arg=b,option.Use NNUE=false,protocol=UCCI,ranks=1,timeout=0.5";
        let expected = CommandSpec {
            program: "my engine".into(),
            args: vec!["--x=1,2,3".into(), "b".into()],
            options: vec![("Use NNUE".into(), "false".into())],
            protocol: Some(Protocol::Ucci),
            first_rank: Some(1),
            timeout: Some(Duration::from_millis(500)),
        };
        let spec: PlayerSpec = text.parse().unwrap();
        assert!(spec.is_unlimited());
        assert_eq!(spec.to_string().parse().as_ref(), Ok(&spec));
        assert_eq!(spec.kind, PlayerKind::Command(expected));
    }

    #[test]
    fn an_algorithm_reads_back_and_needs_a_clock_only_if_it_deepens() {
        let text = "algorithm=alphabeta,eval=tables,tables=mine.txt,depth=4,seed=0";
        assert_eq!(text.parse::<PlayerSpec>().unwrap().to_string(), text);
        let is_unlimited = |text: &str| text.parse::<PlayerSpec>().unwrap().is_unlimited();
        assert!(is_unlimited("algorithm=iterative") && !is_unlimited("algorithm=ordered"));
    }

    #[test]
    fn a_script_reads_back_with_the_algorithm_as_its_setting() {
        let text = "script=bot.py,function=worth,algorithm=minimax,timeout=2.5,prints=0,depth=2";
        let spec: PlayerSpec = text.parse().unwrap();
        assert_eq!((spec.to_string(), spec.display_name()), (text.to_owned(), "bot".to_owned()));
        assert!(!spec.is_self_contained());
    }

    #[test]
    fn a_bad_player_is_refused_with_the_cause() {
        for (text, cause) in [
            ("", "needs level=N, engine=riverrook, algorithm=NAME, script=FILE or command="),
            ("depth=3", "needs level=N"),
            ("stockfish", "\"stockfish\" is not a key=value pair"),
            ("engine=stockfish", "another engine is command=PROGRAM"),
            ("engine=riverrook,command=x", "both engine= and command="),
            ("engine=riverrook,depth=0", "depth must be a whole number from 1 to 120, not \"0\""),
            ("engine=riverrook,depth=1,depth=2", "\"depth\" is given twice"),
            ("engine=riverrook,option.Hash=1", "unknown key \"option.Hash\""),
            ("engine=riverrook,tc=soon", "not a time control"),
            ("command=", "command must be some text"),
            ("command=x,network=y", "unknown key \"network\""),
            ("command=x,ranks=2", "ranks must be 0 or 1"),
            ("command=x,option.A=1\nquit", "control character"),
            ("level=21", "a level must be from 1 to 20, not 21"),
            ("level=easy", "from 1 to 20, not \"easy\""),
            ("level=3,command=x", "both level= and command="),
            ("algorithm=best", "unknown algorithm \"best\": choose random, greedy, minimax, alphabeta"),
            ("algorithm=minimax,eval=luck", "unknown evaluation \"luck\": choose material, tables, network"),
            ("algorithm=minimax,depth=65", "depth must be a whole number from 1 to 64"),
            ("algorithm=minimax,hash=1", "unknown key \"hash\""),
        ] {
            let message = text.parse::<PlayerSpec>().unwrap_err().to_string();
            assert!(message.contains(cause), "{text:?}: {message}");
        }
    }
}
