//! The search's constants as UCI options, in a build for tuning. They are those of the game being played.

use riverrook_engine::spsa::{self, Parameter, parameters};
use riverrook_rules::GameKind;
use riverrook_rules::notation::excerpt;

use crate::options::split;

pub fn declarations(game: GameKind) -> impl Iterator<Item = String> {
    parameters(game).into_iter().map(|Parameter { name, default, range }| {
        format!("option name {name} type spin default {default} min {} max {}", range.start(), range.end())
    })
}

/// What to paste into OpenBench's form for a tuning run.
pub fn input(game: GameKind) -> String {
    parameters(game).iter().map(Parameter::input_line).collect::<Vec<_>>().join("\n")
}

/// Takes what follows `setoption`, unless it names some other option.
pub fn set(game: GameKind, arguments: &str) -> Option<Result<(), String>> {
    let (name, value) = split(arguments);
    let parameter = parameters(game).into_iter().find(|parameter| parameter.name.eq_ignore_ascii_case(name))?;
    let range = &parameter.range;
    let refusal = || format!("{name} must be from {} to {}, not {}", range.start(), range.end(), excerpt(value));
    let number = value.parse().ok().filter(|number| range.contains(number)).ok_or_else(refusal);
    Some(number.map(|number| spsa::set(game, &parameter, number)))
}
