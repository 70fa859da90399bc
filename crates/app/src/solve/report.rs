//! What came of a suite, as JSON and as text.

use std::fmt;
use std::time::Duration;

use riverrook_arena::Thought;
use riverrook_engine::WhiteScore;
use riverrook_rules::GameKind;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct SuiteReport {
    pub player: String,
    pub game: GameKind,
    pub solved: usize,
    /// The number of `positions`, whatever came of them.
    pub total: usize,
    pub failed: usize,
    pub unusable: usize,
    /// The positions that an interruption left untried. They are not in `total`.
    pub remaining: usize,
    pub positions: Vec<Attempt>,
}

/// What came of one position.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Attempt {
    /// In the file, from 1.
    pub line: usize,
    pub id: Option<String>,
    pub fen: Option<String>,
    pub expected: Option<String>,
    pub status: Status,
    pub solved: bool,
    pub r#move: Option<String>,
    pub text: Option<String>,
    pub score: Option<WhiteScore>,
    /// When the answer became right, and then stayed so.
    #[serde(flatten)]
    pub solution: Spent,
    /// The whole search.
    pub searched: Option<Spent>,
    pub error: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, derive_more::Display)]
#[serde(rename_all = "lowercase")]
#[display(rename_all = "lowercase")]
pub enum Status {
    Solved,
    #[default]
    Unsolved,
    /// The player gave no move.
    Failed,
    /// The line cannot be read, or does not say what the answer is.
    Unusable,
}

/// How far a search has come. A player need not tell its depth or its nodes.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Spent {
    pub seconds: Option<f64>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

impl Spent {
    pub(super) fn new(time: Duration, thought: &Thought) -> Self {
        Self { seconds: Some(time.as_micros() as f64 / 1e6), depth: thought.depth, nodes: thought.nodes }
    }
}

impl SuiteReport {
    pub(super) fn new(player: &str, game: GameKind, positions: Vec<Attempt>, in_file: usize) -> Self {
        let count = |status| positions.iter().filter(|attempt| attempt.status == status).count();
        let [solved, failed, unusable] = [Status::Solved, Status::Failed, Status::Unusable].map(count);
        let (player, total) = (player.into(), positions.len());
        Self { player, game, solved, total, failed, unusable, remaining: in_file - total, positions }
    }

    pub fn summary(&self) -> String {
        let mut text = format!("{} solved {} of {}", self.player, self.solved, self.total);
        if self.solved > 0 {
            let seconds: f64 = self.positions.iter().filter_map(|attempt| attempt.solution.seconds).sum();
            text += &format!(", in {:.3} s on average", seconds / self.solved as f64);
        }
        for (count, what) in [(self.failed, "failed"), (self.unusable, "unusable"), (self.remaining, "not tried")] {
            if count > 0 {
                text += &format!("; {count} {what}");
            }
        }
        text
    }
}

impl fmt::Display for SuiteReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", Attempt::HEADING)?;
        self.positions.iter().try_for_each(|attempt| writeln!(f, "{attempt}"))?;
        write!(f, "{}", self.summary())
    }
}

impl Attempt {
    /// For the rows that attempts print as.
    pub const HEADING: &str = " Line  Result    Seconds  Depth        Nodes  Position";
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Spent { seconds, depth, nodes } = self.solution;
        let [seconds, depth, nodes] =
            [seconds.map(|it| format!("{it:.3}")), depth.map(|it| it.to_string()), nodes.map(|it| it.to_string())]
                .map(Option::unwrap_or_default);
        let parts = [
            self.id.as_ref().map(|id| format!("{id}:")),
            self.text.clone(),
            self.score.map(|score| format!("({score})")),
            self.expected.as_ref().filter(|_| self.status == Status::Unsolved).map(|it| format!("against {it}")),
            self.error.clone(),
        ];
        let what = Vec::from_iter(parts.into_iter().flatten()).join(" ").replace(char::is_control, " ");
        write!(f, "{:>5}  {:<8}  {seconds:>7}  {depth:>5}  {nodes:>11}  {what}", self.line, self.status.to_string())
    }
}
