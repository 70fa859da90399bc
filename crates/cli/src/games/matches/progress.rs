//! A match's progress, for people.

use std::sync::Once;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use riverrook_arena::{Cause, Ending, MatchSettings, Standing, Tally};
use riverrook_rules::GameKind;

use crate::output::say;

/// On standard error: a bar in a terminal, and a line for each game in a log.
#[derive(Debug)]
pub struct Progress {
    bar: ProgressBar,
    game: GameKind,
    repeat_warning: Once,
}

impl Progress {
    /// For a match of which `played` games are over already.
    pub fn new(settings: MatchSettings, game: GameKind, played: u32) -> Self {
        // A sequential test does not know its length.
        let template = match settings.sprt {
            Some(_) => "{pos} games, {elapsed}  {msg}",
            None => "{bar:16} {pos}/{len}, {eta} left  {msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::new(settings.games.into()).with_style(style).with_finish(ProgressFinish::AndClear);
        bar.set_position(played.into());
        bar.reset_eta();
        Self { bar, game, repeat_warning: Once::new() }
    }

    pub fn say(&self, line: &str) {
        self.bar.suspend(|| say(line));
    }

    pub fn update(&self, index: u32, [white, black]: &[String; 2], ending: &Ending, standing: &Standing) {
        if standing.repeated() > 0 {
            let warning = "warning: games repeat, and add nothing to the Elo: the openings are used up, so give more";
            self.repeat_warning.call_once(|| self.say(warning));
        }
        let Tally { wins, draws, losses } = standing.tally;
        let elo = standing.elo().map(|elo| format!(", Elo {:+.0} ± {:.0}", elo.difference, elo.error));
        let llr = standing.sprt().map(|status| format!(", LLR {:.2}", status.llr));
        let so_far = format!("+{wins} ={draws} -{losses}{}{}", elo.unwrap_or_default(), llr.unwrap_or_default());
        if self.bar.is_hidden() || Cause::FORFEITS.contains(&ending.cause) {
            let ending = ending.describe(self.game);
            self.say(&format!("Game {}, {white} - {black}: {ending}. So far {so_far}", index + 1));
        }
        self.bar.set_message(so_far);
        self.bar.inc(1);
    }
}
