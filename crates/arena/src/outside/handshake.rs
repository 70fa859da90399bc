//! Starting an engine: which protocol it speaks, and what it declares about itself.

use std::time::Duration;

use web_time::Instant;

use super::process::{Process, Silence, excerpt};
use crate::player::StartError;
use crate::spec::{CommandSpec, Protocol};

/// How long an engine may ignore `uci` before it is also greeted with `ucci`.
const UCI_HEAD_START: Duration = Duration::from_secs(1);

/// An engine's answer to the greeting.
#[derive(Debug)]
pub(super) struct Declarations {
    pub protocol: Protocol,
    pub name: Option<String>,
    options: Vec<DeclaredOption>,
}

#[derive(Debug)]
pub(super) struct DeclaredOption {
    pub name: String,
    /// The words from `type` on.
    details: Vec<String>,
}

/// Starts the engine and greets it in `protocol`.
pub(super) fn greet(
    spec: &CommandSpec,
    protocol: Protocol,
    patience: Duration,
) -> Result<(Process, Declarations), StartError> {
    let mut process = spawn(spec)?;
    process.send(protocol.name());
    let declarations = Declarations::read(&mut process, Instant::now() + patience)
        .map_err(|silence| StartError::silent(spec, protocol.name(), silence, patience))?;
    Ok((process, declarations))
}

/// Starts an engine that may speak either protocol. UCI is preferred: its clocks and options are better defined.
pub(super) fn greet_in_either(spec: &CommandSpec, patience: Duration) -> Result<(Process, Declarations), StartError> {
    let mut process = spawn(spec)?;
    process.send("uci");
    let answer = match Declarations::read(&mut process, Instant::now() + UCI_HEAD_START) {
        Ok(declarations) => return Ok((process, declarations)),
        // It ignores `uci`, or is slow to start. Its first answer tells which.
        Err(Silence::Timeout) => {
            process.send("ucci");
            Declarations::read(&mut process, Instant::now() + patience)
        }
        ended => ended,
    };
    let protocol = match answer {
        Ok(declarations) => declarations.protocol,
        // Many UCCI engines exit unless their first line is `ucci`.
        Err(Silence::Ended(_)) => Protocol::Ucci,
        Err(silence) => return Err(StartError::silent(spec, "uci or ucci", silence, patience)),
    };
    // An engine that has heard both greetings may obey either, so the games get a fresh one.
    process.kill();
    greet(spec, protocol, patience)
}

fn spawn(spec: &CommandSpec) -> Result<Process, StartError> {
    Process::spawn(spec).map_err(|error| StartError::Spawn { program: spec.program.clone(), error })
}

impl StartError {
    pub(super) fn silent(spec: &CommandSpec, question: &str, silence: Silence, patience: Duration) -> Self {
        let problem = match silence {
            Silence::Timeout => format!("did not answer {question} within {patience:?}"),
            Silence::Ended(how) => format!("ended before it answered {question} ({how})"),
        };
        Self::Unusable { program: spec.program.clone(), problem }
    }
}

impl Declarations {
    fn read(process: &mut Process, deadline: Instant) -> Result<Self, Silence> {
        const MOST_OPTIONS: usize = 4096;
        let (mut name, mut options) = (None, Vec::new());
        loop {
            let line = process.receive(deadline)?;
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["uciok"] => return Ok(Self { protocol: Protocol::Uci, name, options }),
                ["ucciok"] => return Ok(Self { protocol: Protocol::Ucci, name, options }),
                ["id", "name", ref words @ ..] if !words.is_empty() => name = Some(excerpt(&words.join(" "))),
                ["option", "name", ref words @ ..] | ["option", ref words @ ..] if options.len() < MOST_OPTIONS => {
                    options.push(DeclaredOption::parse(words));
                }
                _ => {}
            }
        }
    }

    pub fn option(&self, name: &str) -> Option<&DeclaredOption> {
        // UCCI names are single words, so engines that speak both write `Skill Level` as `Skill_Level` there.
        let spaced = |name: &str| name.replace('_', " ");
        self.options.iter().find(|option| spaced(&option.name).eq_ignore_ascii_case(&spaced(name)))
    }

    /// The declared option `name`, if it can take `value`; otherwise what is wrong. Engines ignore such a mistake,
    /// and the match would measure another player than was meant.
    pub fn check(&self, name: &str, value: &str) -> Result<&DeclaredOption, String> {
        let option = self.option(name).ok_or_else(|| {
            let names: Vec<String> = self.options.iter().map(|option| excerpt(&option.name)).collect();
            format!(
                "has no option {name:?}; it has {}",
                if names.is_empty() { "none".into() } else { names.join(", ") }
            )
        })?;
        match option.objection(value) {
            Some(expected) => Err(format!("needs {expected} for its option {name:?}, not {value:?}")),
            None => Ok(option),
        }
    }
}

impl DeclaredOption {
    fn parse(words: &[&str]) -> Self {
        let (name, details) = words.split_at(words.iter().position(|&word| word == "type").unwrap_or(words.len()));
        Self { name: name.join(" "), details: details.iter().map(|&word| word.to_owned()).collect() }
    }

    /// The word after each `key`.
    fn values(&self, key: &'static str) -> impl Iterator<Item = &str> {
        self.details.windows(2).filter(move |pair| pair[0] == key).map(|pair| pair[1].as_str())
    }

    pub fn offers(&self, choice: &str) -> bool {
        self.values("var").any(|offered| offered.eq_ignore_ascii_case(choice))
    }

    /// What the option expects, if `value` is not that.
    fn objection(&self, value: &str) -> Option<String> {
        match self.values("type").next()? {
            "check" if !["true", "false"].contains(&value) => Some("true or false".to_owned()),
            "spin" => {
                let bound = |key| self.values(key).next()?.parse::<i64>().ok();
                let (least, most) = (bound("min")?, bound("max")?);
                let fits = value.parse().is_ok_and(|value: i64| (least..=most).contains(&value));
                (!fits).then(|| format!("a whole number from {least} to {most}"))
            }
            _ => None,
        }
    }
}
