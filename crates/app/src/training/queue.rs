//! What is due today, and how far the training has got.

use std::collections::{HashMap, HashSet};

use riverrook_library::training::{Day, DayTally, ExerciseKind, Listed, Source};
use riverrook_library::{Error, Library, Owner};
use riverrook_rules::GameKind;
use serde::{Deserialize, Serialize};

use super::calendar::{date_of, day_of};
use super::decks::describe;
use super::{ENDINGS, Ending, Enrolment};
use crate::api::Failure;

const LONGEST_QUEUE: usize = 500;
const DAYS_BACK: Day = 14;
const DAYS_AHEAD: Day = 7;
/// An exercise counts as known once it is not due for this many days.
const KNOWN_INTERVAL: i32 = 21;

/// Every field but `today` narrows the queue, and leaves the progress whole.
#[derive(Clone, Debug, Default, Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct TrainingQuery {
    /// The user's date, such as `2024-05-17`. The default is the server's.
    pub today: Option<String>,
    pub game: Option<GameKind>,
    #[param(inline)]
    pub kind: Option<ExerciseKind>,
    pub deck: Option<i64>,
    /// Lifts the limit on new exercises, and takes in endings that are not due.
    pub more: Option<bool>,
    /// Ids, separated by commas. The queue is then exactly these puzzles, due or not.
    pub puzzles: Option<String>,
}

#[derive(Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct Training {
    pub today: String,
    /// The ids of the first 500 exercises to do: those that have come back, the new ones, and then today's failures.
    pub queue: Vec<i64>,
    /// The length of the whole queue.
    pub due: usize,
    /// How many of those are new.
    pub new: usize,
    /// The exercises that were solved today.
    pub done: usize,
    pub new_per_day: u32,
    /// The days in a row with some training, up to today or yesterday.
    pub streak: usize,
    /// Two weeks up to today, and the week after.
    pub days: Vec<TrainingDay>,
    /// The mistakes come first, if there are any.
    pub decks: Vec<DeckProgress>,
    /// All that can be trained.
    pub endings: Vec<Ending>,
    /// The decks' games that are still to be read. Each request reads some more.
    pub unread: usize,
    /// The limit that keeps them from being read.
    pub over_limit: Option<String>,
}

#[derive(Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct TrainingDay {
    pub date: String,
    pub tried: u32,
    /// At the first attempt.
    pub solved: u32,
    /// How many come back on a day after today.
    pub due: usize,
}

#[derive(Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct DeckProgress {
    /// `null` for the mistakes.
    pub id: Option<i64>,
    pub kind: ExerciseKind,
    /// That of its exercises, unless it has none, or some of each game.
    pub game: Option<GameKind>,
    pub name: String,
    pub source: Enrolment,
    pub total: usize,
    /// Tried at least once.
    pub seen: usize,
    /// Not due for three weeks or more after their last attempt.
    pub known: usize,
    /// In today's whole queue.
    pub due: usize,
}

/// Reads some of what has changed in the decks, and gives the queue as it then stands.
pub fn overview(library: &Library, owner: &Owner, query: &TrainingQuery) -> Result<Training, Failure> {
    let today = day_of(query.today.as_deref())?;
    let (unread, over_limit) = match library.read_decks(owner, None) {
        Err(Error::OverQuota(limit)) => (0, Some(limit)),
        unread => (unread?, None),
    };
    let (listed, new_per_day) = (library.exercises(owner)?, library.new_per_day(owner)?);
    let all = distinct(&listed);
    let is_started = |it: &&&Listed| it.exercise.memory.is_some_and(|memory| memory.first_day == today);
    let started = Vec::from_iter(all.iter().filter(is_started).map(|it| it.deck));
    let room = (new_per_day as usize).saturating_sub(started.len());

    let queue = match &query.puzzles {
        Some(ids) => puzzles_among(&all, ids)?,
        None => {
            let wanted = distinct(listed.iter().filter(|it| query.admits(it)));
            let more = query.more == Some(true);
            plan(&wanted, today, if more { usize::MAX } else { room }, &started, more)
        }
    };
    let due_today = HashSet::from_iter(plan(&all, today, room, &started, false).iter().map(|it| it.exercise.id));
    let (memories, tallies) = (all.iter().filter_map(|it| it.exercise.memory), library.training_days(owner)?);
    let day = |day: Day| {
        let (tried, solved) = tallies.iter().find(|it| it.day == day).map_or((0, 0), |it| (it.tried, it.solved));
        let due = if day > today { memories.clone().filter(|memory| memory.due() == day).count() } else { 0 };
        TrainingDay { date: date_of(day), tried, solved, due }
    };
    Ok(Training {
        today: date_of(today),
        due: queue.len(),
        new: queue.iter().filter(|it| it.exercise.memory.is_none()).count(),
        queue: queue.iter().take(LONGEST_QUEUE).map(|it| it.exercise.id).collect(),
        done: memories.clone().filter(|memory| memory.is_solved && memory.last_day == today).count(),
        new_per_day,
        streak: streak(&tallies, today),
        days: (today + 1 - DAYS_BACK..=today + DAYS_AHEAD).map(day).collect(),
        decks: progress(library, owner, &listed, &due_today)?,
        endings: ENDINGS.into(),
        unread,
        over_limit,
    })
}

/// The same once every game has been read, for a caller that can wait.
pub fn whole_overview(library: &Library, owner: &Owner, query: &TrainingQuery) -> Result<Training, Failure> {
    while library.read_decks(owner, None)? > 0 {}
    overview(library, owner, query)
}

impl TrainingQuery {
    fn admits(&self, Listed { deck, exercise }: &Listed) -> bool {
        self.game.is_none_or(|game| game == exercise.game)
            && self.kind.is_none_or(|kind| kind == exercise.kind)
            && self.deck.is_none_or(|wanted| Some(wanted) == *deck)
    }
}

fn distinct<'a>(listed: impl IntoIterator<Item = &'a Listed>) -> Vec<&'a Listed> {
    let mut seen = HashSet::new();
    listed.into_iter().filter(|it| seen.insert(it.exercise.id)).collect()
}

/// Today's queue, with `room` for new exercises. `started` has the deck of each one that was new today.
fn plan<'a>(all: &[&'a Listed], today: Day, room: usize, started: &[Option<i64>], more: bool) -> Vec<&'a Listed> {
    // The decks take turns at the new places, so that a large one cannot keep the others waiting.
    let mut turns = HashMap::<Option<i64>, usize>::new();
    let mut next_turn = |deck| *turns.entry(deck).and_modify(|turn| *turn += 1).or_default();
    started.iter().for_each(|&deck| _ = next_turn(deck));
    let new = all.iter().enumerate().filter(|(_, it)| it.exercise.memory.is_none());
    let mut new = Vec::from_iter(new.map(|(index, it)| (next_turn(it.deck), index)));
    new.sort_unstable();
    new.truncate(room);
    new.sort_unstable_by_key(|&(_, index)| index);

    let is_due = |Listed { exercise, .. }: &&Listed| {
        exercise.memory.is_some_and(|memory| memory.due() <= today || more && exercise.kind == ExerciseKind::Ending)
    };
    let is_from_before = |it: &&Listed| it.exercise.memory.is_some_and(|memory| memory.last_day < today);
    let (mut queue, mut again): (Vec<&Listed>, Vec<&Listed>) =
        all.iter().copied().filter(is_due).partition(is_from_before);
    again.sort_by(|one, other| one.exercise.tried_at.unwrap_or(0.0).total_cmp(&other.exercise.tried_at.unwrap_or(0.0)));
    queue.extend(new.into_iter().map(|(_, index)| all[index]).chain(again));
    queue
}

/// Those that have been deleted are passed over.
fn puzzles_among<'a>(all: &[&'a Listed], ids: &str) -> Result<Vec<&'a Listed>, Failure> {
    let mistakes = all.iter().filter(|it| it.exercise.kind == ExerciseKind::Mistake);
    let mut mistakes = HashMap::<i64, &Listed>::from_iter(mistakes.map(|&it| (it.exercise.subject, it)));
    let ids: Result<Vec<i64>, _> = ids.split_terminator(',').map(|id| id.trim().parse()).collect();
    let ids = ids.map_err(|_| Failure::bad_request("puzzles takes ids, separated by commas"))?;
    Ok(ids.iter().filter_map(|id| mistakes.remove(id)).collect())
}

fn streak(latest_first: &[DayTally], today: Day) -> usize {
    let days = Vec::from_iter(latest_first.iter().map(|it| it.day).filter(|&day| day <= today));
    let last = if days.first() == Some(&today) { today } else { today - 1 };
    days.iter().zip(0..).take_while(|&(&day, back)| day == last - back).count()
}

fn progress(
    library: &Library,
    owner: &Owner,
    listed: &[Listed],
    due_today: &HashSet<i64>,
) -> Result<Vec<DeckProgress>, Failure> {
    let count = |id, kind, (source, name)| {
        let exercises = distinct(listed.iter().filter(|it| it.deck == id));
        let memories = exercises.iter().filter_map(|it| it.exercise.memory);
        let first_game = exercises.first().map(|it| it.exercise.game);
        DeckProgress {
            id,
            kind,
            game: first_game.filter(|&game| exercises.iter().all(|it| it.exercise.game == game)),
            name,
            source,
            total: exercises.len(),
            seen: memories.clone().count(),
            known: memories.filter(|memory| memory.is_solved && memory.interval >= KNOWN_INTERVAL).count(),
            due: exercises.iter().filter(|it| due_today.contains(&it.exercise.id)).count(),
        }
    };
    let mistakes = count(None, ExerciseKind::Mistake, (Enrolment::default(), "My mistakes".into()));
    let (mut progress, decks) = (Vec::from_iter((mistakes.total > 0).then_some(mistakes)), library.decks(owner)?);
    let has_collection = decks.iter().any(|deck| matches!(deck.source, Source::Collection(_)));
    let collections = if has_collection { library.collections(owner)? } else { Vec::new() };
    for deck in decks {
        progress.push(count(Some(deck.id), deck.kind, describe(library, owner, &collections, &deck)?));
    }
    Ok(progress)
}
