//! A match's progress and result, for people.

use std::sync::Once;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use riverrook_arena::{Cause, CauseCounts, Ending, MatchSettings, SprtStatus, Standing, Tally, Verdict};
use riverrook_rules::{GameKind, Reason};

use crate::games::view::warn;

const CHASE: Cause = Cause::Rules(Reason::PerpetualChase);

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
        self.bar.suspend(|| warn(line));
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

pub fn summary(standing: &Standing, game: GameKind, seed: Option<u64>) -> String {
    let [first, second] = &standing.players;
    let elo = match standing.elo() {
        Some(elo) => format!("{:+.1} ± {:.1} (95%)", elo.difference, elo.error),
        None => "no estimate at this score".to_owned(),
    };
    let pairs = standing.pairs().0.map(|count| count.to_string()).join(" ");
    let mut rows = vec![("Score", score(standing.tally))];
    if standing.repeated() > 0 {
        rows.push(("Repeated", format!("{} of these games, left out of the Elo and the pairs", standing.repeated())));
    }
    rows.push(("Elo", elo));
    rows.push(("Pairs", format!("{pairs} (with 0, 0.5, 1, 1.5, 2 points)")));
    rows.extend(standing.sprt().map(|status| ("SPRT", sprt(status, standing.is_test_over()))));
    rows.push(("Endings", counts(&standing.endings, &Cause::ALL)));
    for player in &standing.players {
        rows.push(("Forfeits", format!("{}: {}", player.name, counts(&player.losses, &Cause::FORFEITS))));
    }
    if standing.endings.get(CHASE) > 0 {
        let losses = format!(
            "{} lost {}, {} lost {}",
            first.name,
            first.losses.get(CHASE),
            second.name,
            second.losses.get(CHASE)
        );
        rows.extend([("Chases", losses), ("", format!("without them: {}", score(standing.without_chase)))]);
    }
    rows.extend(seed.map(|seed| ("Seed", seed.to_string())));
    let rows: String = rows.iter().map(|(label, text)| format!("{label:10}{text}\n")).collect();
    format!("{} against {}, {game}\n{rows}", first.name, second.name)
}

fn score(tally: Tally) -> String {
    let Some(score) = tally.score() else { return "no games".to_owned() };
    let Tally { wins, draws, losses } = tally;
    format!("{:.1}% of {}: won {wins}, drew {draws}, lost {losses}", 100.0 * score, tally.games())
}

fn sprt(SprtStatus { test, llr, lower, upper, verdict }: SprtStatus, is_over: bool) -> String {
    let verdict = match verdict {
        Some(Verdict::Passed) => "passed (H1 accepted)",
        Some(Verdict::Failed) => "failed (H0 accepted)",
        None if is_over => "undecided (the games only repeat)",
        None => "undecided",
    };
    format!("{verdict} for [{}, {}]: LLR {llr:.2} ({lower:.2}, {upper:.2})", test.elo0, test.elo1)
}

fn counts(counts: &CauseCounts, causes: &[Cause]) -> String {
    let present = causes.iter().filter(|&&cause| counts.get(cause) > 0);
    let texts: Vec<String> = present.map(|&cause| format!("{cause} {}", counts.get(cause))).collect();
    if texts.is_empty() { "none".to_owned() } else { texts.join(", ") }
}
