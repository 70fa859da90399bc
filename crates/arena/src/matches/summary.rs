//! A match's result, for people.

use riverrook_rules::{GameKind, Reason};

use crate::{Cause, CauseCounts, SprtStatus, Standing, Tally, Verdict};

const CHASE: Cause = Cause::Rules(Reason::PerpetualChase);

impl Standing {
    pub fn summary(&self, game: GameKind, seed: Option<u64>) -> String {
        let [first, second] = &self.players;
        let elo = match self.elo() {
            Some(elo) => format!("{:+.1} ± {:.1} (95%)", elo.difference, elo.error),
            None => "no estimate at this score".to_owned(),
        };
        let pairs = self.pairs().0.map(|count| count.to_string()).join(" ");
        let mut rows = vec![("Score", score(self.tally))];
        if self.repeated() > 0 {
            rows.push(("Repeated", format!("{} of these games, left out of the Elo and the pairs", self.repeated())));
        }
        rows.push(("Elo", elo));
        rows.push(("Pairs", format!("{pairs} (with 0, 0.5, 1, 1.5, 2 points)")));
        rows.extend(self.sprt().map(|status| ("SPRT", sprt(status, self.is_test_over()))));
        rows.push(("Endings", counts(&self.endings, &Cause::ALL)));
        for player in &self.players {
            rows.push(("Forfeits", format!("{}: {}", player.name, counts(&player.losses, &Cause::FORFEITS))));
        }
        if self.endings.get(CHASE) > 0 {
            let losses =
                [first, second].map(|player| format!("{} lost {}", player.name, player.losses.get(CHASE))).join(", ");
            rows.extend([("Chases", losses), ("", format!("without them: {}", score(self.without_chase)))]);
        }
        rows.extend(seed.map(|seed| ("Seed", seed.to_string())));
        let rows: String = rows.iter().map(|(label, text)| format!("{label:10}{text}\n")).collect();
        format!("{} against {}, {game}\n{rows}", first.name, second.name)
    }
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
