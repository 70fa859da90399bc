//! The report's numbers. Scripts rely on these shapes: add fields, but change none.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use riverrook_coach::{Fault, Judgement, Moves, Phase, SideDigest, TimeLeft};
use riverrook_library::PlayerName;
use riverrook_records::GameResult;
use riverrook_rules::{Color, GameKind, with_game};
use serde::Serialize;
use utoipa::ToSchema;

use super::exits::{Exit, exits};
use super::games::{OwnGame, OwnGames};
use crate::library::read_position;

/// With more months than this, time is counted in years.
const MOST_MONTHS: usize = 24;

#[derive(Debug, Serialize, ToSchema)]
pub struct PlayerReport {
    /// Without one, the report is on the games that a person played here against an engine.
    pub player: Option<String>,
    /// The names that `player` matched, the commonest first.
    pub names: Vec<PlayerName>,
    #[serde(flatten)]
    pub results: Results,
    /// Games that are not counted, since `player` fits both sides equally.
    pub unclear: usize,
    /// Games that are not counted, since a report covers the latest 50,000 additions.
    pub left_out: usize,
    /// The commonest first.
    pub motifs: Vec<MotifCount>,
    /// `wins`, `draws` and `losses`.
    pub outcomes: Vec<Group>,
    /// Days, months or years, the earliest first. The games without a date come first and have no name.
    pub periods: Vec<Group>,
    pub sides: Vec<Group>,
    /// For each side, the commonest first.
    pub openings: Vec<Group>,
    /// The games by the phase in which they ended.
    pub last_phases: Vec<Group>,
    pub phases: Vec<Stretch>,
    /// By the time left. Empty where no clocks are known.
    pub clocks: Vec<Stretch>,
    /// The most costly first.
    pub exits: Vec<Exit>,
    #[serde(skip)]
    pub(super) games: OwnGames,
}

/// From the player's side.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Results {
    /// Those without a result too.
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// The percentage of the points.
    pub score: Option<f64>,
    pub reviewed: usize,
    /// The mean of the reviewed games.
    pub accuracy: Option<f64>,
}

/// Games that have something in common.
#[derive(Debug, Serialize, ToSchema)]
pub struct Group {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<GameKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<Color>,
    #[serde(flatten)]
    pub results: Results,
    /// The latest first.
    pub ids: Vec<i64>,
}

/// The position after `ply` moves of game `id`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Place {
    pub id: i64,
    pub ply: u32,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct MotifCount {
    pub motif: String,
    /// The player's moves whose explanation has it.
    pub count: usize,
    /// Before each of those moves.
    pub positions: Vec<Place>,
}

/// The player's reviewed moves in one phase, or with a certain time left.
#[derive(Debug, Serialize, ToSchema)]
pub struct Stretch {
    pub name: &'static str,
    pub moves: u32,
    /// The mean of the moves.
    pub accuracy: f64,
    /// Mistakes and blunders.
    pub mistakes: usize,
    /// Before each of those.
    pub positions: Vec<Place>,
}

pub(super) fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, sum) = values.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    (count > 0.0).then(|| rounded(sum / count))
}

fn rounded(value: f64) -> f64 {
    (100.0 * value).round() / 100.0
}

impl Results {
    pub(super) fn of(games: &[&OwnGame]) -> Self {
        let count =
            |result: fn(Color) -> GameResult| games.iter().filter(|it| it.game.result == result(it.side)).count();
        let wins = count(|side| GameResult::won_by(Some(side)));
        let losses = count(|side| GameResult::won_by(Some(!side)));
        let draws = count(|_| GameResult::Draw);
        let finished = wins + draws + losses;
        Self {
            games: games.len(),
            wins,
            draws,
            losses,
            score: (finished > 0).then(|| rounded((100 * wins + 50 * draws) as f64 / finished as f64)),
            reviewed: games.iter().filter(|game| game.digest().is_some()).count(),
            accuracy: mean(games.iter().filter_map(|game| game.digest()?.accuracy)),
        }
    }
}

impl Group {
    fn new(name: Option<&str>, games: &[&OwnGame]) -> Self {
        let ids = games.iter().map(|it| it.game.id).collect();
        Self { name: name.map(Into::into), game: None, side: None, results: Results::of(games), ids }
    }

    /// Of games that are all of one kind, and played with one side.
    fn of_side(name: Option<&str>, games: &[&OwnGame]) -> Self {
        Self { game: Some(games[0].game.game), side: Some(games[0].side), ..Self::new(name, games) }
    }
}

impl PlayerReport {
    pub(super) fn new(player: Option<&str>, own_games: OwnGames) -> Self {
        let games = &own_games.by_date();
        let seat = |own: &OwnGame| (own.game.game as usize, own.side.index());
        let by_opening = grouped(games, |own| Some((seat(own), family(own)?)));
        let mut openings = Vec::from_iter(by_opening.iter().map(|((_, name), it)| Group::of_side(Some(name), it)));
        openings.sort_by_key(|group| Reverse(group.results.games));
        let by_name = grouped(games, |own| Some(&own.game.names[own.side.index()]).filter(|name| !name.is_empty()));
        let mut names =
            Vec::from_iter(by_name.iter().map(|(&name, it)| PlayerName { name: name.clone(), games: it.len() as u32 }));
        names.sort_by_key(|name| Reverse(name.games));
        let phase = |phase: Phase| stretch(games, phase.name(), |it| it.phases[phase as usize], |it| it.phase == phase);
        let clock = |left: TimeLeft| {
            stretch(games, left.name(), |it| it.clocks[left as usize], |it| it.time_left == Some(left))
        };
        Self {
            player: player.map(Into::into),
            names,
            results: Results::of(games),
            unclear: own_games.unclear,
            left_out: own_games.left_out,
            motifs: motifs(games),
            outcomes: grouped(games, outcome).iter().map(|(&(_, name), it)| Group::new(Some(name), it)).collect(),
            periods: periods(games),
            sides: grouped(games, |own| Some(seat(own))).values().map(|it| Group::of_side(None, it)).collect(),
            openings,
            last_phases: grouped(games, last_phase).iter().map(|(key, it)| Group::new(Some(key.name()), it)).collect(),
            phases: [Phase::Opening, Phase::Middlegame, Phase::Endgame].into_iter().filter_map(phase).collect(),
            clocks: [TimeLeft::OverHalf, TimeLeft::UnderHalf, TimeLeft::UnderQuarter, TimeLeft::UnderTenth]
                .into_iter()
                .filter_map(clock)
                .collect(),
            exits: exits(games),
            games: own_games,
        }
    }
}

/// Leaves out the games that have no key.
fn grouped<'a, Key: Ord>(
    games: &[&'a OwnGame],
    key: impl Fn(&'a OwnGame) -> Option<Key>,
) -> BTreeMap<Key, Vec<&'a OwnGame>> {
    let mut groups: BTreeMap<Key, Vec<_>> = BTreeMap::new();
    for &game in games {
        if let Some(key) = key(game) {
            groups.entry(key).or_default().push(game);
        }
    }
    groups
}

/// A chess opening's name without its variation. Xiangqi's names are broad enough as they are.
fn family(own: &OwnGame) -> Option<&str> {
    let name = &own.game.opening.as_ref()?.name;
    if own.game.game == GameKind::Chess { name.split([':', ',']).next() } else { Some(name) }
}

/// Its place in the order, and its name.
fn outcome(own: &OwnGame) -> Option<(u8, &'static str)> {
    match own.game.result {
        GameResult::Unfinished => None,
        GameResult::Draw => Some((1, "draws")),
        result if result == GameResult::won_by(Some(own.side)) => Some((0, "wins")),
        _ => Some((2, "losses")),
    }
}

fn last_phase(own: &OwnGame) -> Option<Phase> {
    let game = Some(&own.game).filter(|game| game.result != GameResult::Unfinished && game.plies > 0)?;
    with_game!(game.game, G => read_position::<G>(&game.final_fen).ok().map(|position| Phase::of(&position)))
}

fn periods(games: &[&OwnGame]) -> Vec<Group> {
    fn cut(own: &OwnGame, length: usize) -> Option<&str> {
        own.game.date.as_deref().map(|date| date.get(..length).unwrap_or(date))
    }
    let [day, month, year] = ["2024-05-17", "2024-05", "2024"].map(str::len);
    let count = |length| BTreeSet::from_iter(games.iter().filter_map(|own| cut(own, length))).len();
    let length = match count(month) {
        ..=2 if count(day) <= 31 => day,
        ..=MOST_MONTHS => month,
        _ => year,
    };
    grouped(games, |own| Some(cut(own, length))).iter().map(|(&name, games)| Group::new(name, games)).collect()
}

fn faults<'a>(games: &[&'a OwnGame]) -> impl Iterator<Item = (Place, &'a Fault)> {
    games.iter().flat_map(|&own| own.faults().iter().map(|fault| (Place { id: own.game.id, ply: fault.ply }, fault)))
}

fn motifs(games: &[&OwnGame]) -> Vec<MotifCount> {
    let mut places: BTreeMap<&str, Vec<Place>> = BTreeMap::new();
    for (place, fault) in faults(games) {
        fault.motifs.iter().for_each(|motif| places.entry(motif).or_default().push(place));
    }
    let counted =
        |(motif, positions): (&str, Vec<_>)| MotifCount { motif: motif.into(), count: positions.len(), positions };
    let mut motifs = Vec::from_iter(places.into_iter().map(counted));
    motifs.sort_by_key(|motif| Reverse(motif.count));
    motifs
}

fn stretch(
    games: &[&OwnGame],
    name: &'static str,
    moves_of: impl Fn(&SideDigest) -> Moves,
    has_fault: impl Fn(&Fault) -> bool,
) -> Option<Stretch> {
    let counts = games.iter().filter_map(|own| own.digest()).map(moves_of);
    let (moves, sum) = counts.fold((0, 0.0), |(moves, sum), it| (moves + it.0, sum + f64::from(it.1)));
    let mistakes = faults(games).filter(|(_, fault)| has_fault(fault) && fault.judgement >= Some(Judgement::Mistake));
    let positions = Vec::from_iter(mistakes.map(|(place, _)| place));
    let accuracy = rounded(sum / f64::from(moves));
    (moves > 0).then_some(Stretch { name, moves, accuracy, mistakes: positions.len(), positions })
}
