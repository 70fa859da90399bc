//! The lab's table and progress, for people.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish};
use riverrook_engine::Signals;
use riverrook_lab::svg::grouped;
use riverrook_lab::{Event, Plan, Run};

use crate::output;

/// A row that is estimated to take longer is announced.
const LONG_SECONDS: f64 = 3.0;
/// How often a log, which has no line that can be rewritten, hears of a long row.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// Prints each row as it comes, and on standard error what is being searched.
pub struct Reporter<'a> {
    prints_table: bool,
    has_headings: bool,
    status: ProgressBar,
    /// The row's time at its last line in a log.
    logged: Duration,
    /// Stopped when the table cannot be printed.
    signals: &'a Signals,
    printed: io::Result<()>,
}

impl<'a> Reporter<'a> {
    pub fn new(prints_table: bool, signals: &'a Signals) -> Self {
        let status = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        Self { prints_table, has_headings: false, status, logged: Duration::ZERO, signals, printed: Ok(()) }
    }

    pub fn tell(&mut self, event: Event) {
        match event {
            Event::Running { plan, nodes: 0, .. } => self.announce(plan),
            Event::Running { plan, nodes, elapsed } => self.update(plan, nodes, elapsed),
            Event::Skipped(plan) => {
                let estimate = roughly(plan.estimate.unwrap_or_default());
                self.say(&format!("{plan} would take {estimate} or more: skipped, with any deeper."));
            }
            Event::Row(run) if self.prints_table && !self.has_failed() => {
                self.status.set_message("");
                let headings = if self.has_headings { String::new() } else { Run::table_headings() };
                self.has_headings = true;
                self.printed = self.status.suspend(|| write!(output::stdout(), "{headings}{}", run.table_line()));
                if self.has_failed() {
                    self.signals.stop();
                }
            }
            Event::Row(_) => {}
        }
    }

    pub fn say(&self, line: &str) {
        self.status.suspend(|| output::say(line));
    }

    pub fn has_failed(&self) -> bool {
        self.printed.is_err()
    }

    pub fn finish(self) -> io::Result<()> {
        self.printed
    }

    fn announce(&mut self, plan: Plan) {
        self.logged = Duration::ZERO;
        self.status.set_message(plan.to_string());
        if let Some(estimate) = plan.estimate.filter(|&seconds| seconds > LONG_SECONDS) {
            self.say(&format!("{plan} will take {}. Ctrl-C stops and keeps the finished rows.", roughly(estimate)));
        }
    }

    fn update(&mut self, plan: Plan, nodes: u64, elapsed: Duration) {
        let left = plan.estimate.map(|seconds| seconds - elapsed.as_secs_f64()).filter(|&left| left >= 1.0);
        let left = left.map(|left| format!(", {} left", roughly(left))).unwrap_or_default();
        let status = format!("{plan}: {} nodes in {} s{left}", grouped(nodes), elapsed.as_secs());
        if self.status.is_hidden() && elapsed >= self.logged + LOG_INTERVAL {
            self.logged = elapsed;
            self.say(&status);
        }
        self.status.set_message(status);
    }
}

fn roughly(seconds: f64) -> String {
    const YEAR: f64 = 365.0 * 24.0 * 3600.0;
    match seconds {
        ..1.0 => format!("about {seconds:.2} seconds"),
        _ if seconds < 1000.0 * YEAR => format!("about {}", HumanDuration(Duration::from_secs_f64(seconds))),
        _ => format!("about {:.0e} years", seconds / YEAR),
    }
}
