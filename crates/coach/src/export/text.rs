//! A review for the terminal.

use riverrook_rules::Color;

use crate::{Language, Report};

/// The players' figures, and each move that has an explanation. `language` should be the report's.
pub fn text(report: &Report, language: Language) -> String {
    let phrases = language.phrases();
    let mut lines = vec![report.heading(phrases)];
    for (sentence, unread) in report.faults(phrases) {
        lines.push(format!("  {sentence}"));
        let text = Vec::from_iter(unread.shortened().text.split_whitespace()).join(" ");
        if !text.is_empty() {
            lines.push(format!("  {}: {}", phrases.get("fault-unread"), text.replace(char::is_control, "\u{FFFD}")));
        }
    }
    for side in Color::ALL.into_iter().filter(|_| !report.moves.is_empty()) {
        let figures = report.summary(side, phrases).into_iter().map(|(label, figure)| format!("{label} {figure}"));
        lines.push(format!("  {}: {}", report.player(side, phrases), Vec::from_iter(figures).join(", ")));
    }
    for reviewed in &report.moves {
        let Some(comment) = reviewed.comment(phrases) else { continue };
        lines.push(format!("\n{}  ({})\n  {comment}", reviewed.caption(), reviewed.score));
        lines.extend(reviewed.lines(phrases).map(|(label, line)| format!("  {label}: {line}")));
    }
    lines.extend(report.caveat(phrases).map(|caveat| format!("\n{caveat}")));
    lines.join("\n") + "\n"
}
