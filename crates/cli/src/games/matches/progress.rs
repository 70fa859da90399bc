//! The progress of a match or a tournament, for people.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::sync::Once;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use riverrook_app::tournament::{self, Finished, printable};
use riverrook_arena::{Cause, Standing, Table, Tally};
use riverrook_rules::GameKind;

use crate::output::say;

/// The ratings are fitted again only after this many times as long as their last fit took.
const REST_BETWEEN_FITS: u32 = 20;

/// On standard error: a bar with the score or the standings in a terminal, and a line for each game in a log.
#[derive(Debug)]
pub struct Progress {
    bar: ProgressBar,
    game: GameKind,
    is_match: bool,
    repeat_warning: Once,
    next_fit: Cell<Instant>,
    /// The losers and the causes of the forfeits that were shown.
    told: RefCell<HashSet<(String, Cause)>>,
}

impl Progress {
    pub fn new(table: &Table, game: GameKind, is_match: bool) -> Self {
        // A sequential test does not know its length.
        let count = match table.matches[0].sprt() {
            Some(_) => "{pos} games, {elapsed}",
            None => "{bar:16} {pos}/{len}, {eta} left",
        };
        let template = format!("{count}{}{{msg}}", if is_match { "  " } else { "\n" });
        let style = ProgressStyle::with_template(&template).expect("the template is valid");
        let bar = ProgressBar::new(table.schedule.total().into()).with_style(style);
        let bar = bar.with_finish(ProgressFinish::AndClear).with_position(table.games().into());
        bar.reset_eta();
        let (repeat_warning, next_fit) = (Once::new(), Cell::new(Instant::now()));
        let progress = Self { bar, game, is_match, repeat_warning, next_fit, told: RefCell::default() };
        progress.show(table);
        progress
    }

    pub fn say(&self, line: &str) {
        self.bar.suspend(|| say(line));
    }

    pub fn update(&self, Finished { index, names, ending, .. }: &Finished, table: &Table) {
        let standing = &table.matches[table.schedule.fixture(*index).pair];
        if standing.repeated() > 0 {
            let warning = "warning: games repeat, and add nothing to the Elo: the openings are used up, so give more";
            self.repeat_warning.call_once(|| self.say(warning));
        }
        let is_news = || {
            let loser = ending.winner.map(|winner| names[(!winner).index()].clone());
            self.is_match || loser.is_some_and(|loser| self.told.borrow_mut().insert((loser, ending.cause)))
        };
        if self.bar.is_hidden() || Cause::FORFEITS.contains(&ending.cause) && is_news() {
            let ([white, black], ending) = (names, ending.describe(self.game));
            let so_far = match self.is_match {
                true => score(standing),
                false => format!("{} of {}", table.games(), table.schedule.total()),
            };
            self.say(&printable(&format!("Game {}, {white} - {black}: {ending}. So far {so_far}", index + 1)));
        }
        self.show(table);
        self.bar.inc(1);
    }

    fn show(&self, table: &Table) {
        let start = Instant::now();
        if self.is_match {
            self.bar.set_message(score(&table.matches[0]));
        } else if !self.bar.is_hidden() && start >= self.next_fit.get() {
            self.bar.set_message(tournament::ranking(&table.standings()).trim_end().to_owned());
            self.next_fit.set(start + start.elapsed() * REST_BETWEEN_FITS);
        }
    }
}

fn score(standing: &Standing) -> String {
    let Tally { wins, draws, losses } = standing.tally;
    let elo = standing.elo().map(|elo| format!(", Elo {:+.0} ± {:.0}", elo.difference, elo.error));
    let llr = standing.sprt().map(|status| format!(", LLR {:.2}", status.llr));
    format!("+{wins} ={draws} -{losses}{}{}", elo.unwrap_or_default(), llr.unwrap_or_default())
}
