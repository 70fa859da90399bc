//! What is noted beside a move, and the `[%clk]`, `[%emt]` and `[%eval]` commands that carry some of it inside comments.

use std::borrow::Cow;
use std::time::Duration;

use riverrook_rules::Score;
use serde::Serialize;

/// The annotations of one move. Those of the root belong to the game as a whole.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// Follows the move. Commands that have no field here, such as `[%cal Ge2e4]` and `[%unread …]`, stay in it.
    pub comment: String,
    /// Introduces a variation that starts with this move.
    pub comment_before: String,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`, 14 is `⩲`.
    pub glyphs: Vec<u8>,
    /// The mover's time left after the move.
    pub clock: Option<Duration>,
    /// The time that the move took.
    pub elapsed: Option<Duration>,
    pub evaluation: Option<Evaluation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Evaluation {
    /// From White's side.
    pub score: Score,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
}

impl Notes {
    pub(crate) const NONE: Self = Self {
        comment: String::new(),
        comment_before: String::new(),
        glyphs: Vec::new(),
        clock: None,
        elapsed: None,
        evaluation: None,
    };

    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    /// Adds the text of a comment, less the times and the evaluation that it gives.
    pub fn add_comment(&mut self, mut text: &str) {
        let mut searched = 0;
        while let Some(start) = text.bytes().skip(searched).position(|byte| byte == b'[').map(|at| searched + at) {
            searched = start + 1;
            let Some(command) = text[start..].strip_prefix("[%") else { continue };
            let end = command.bytes().position(|byte| byte == b'[' || byte == b']');
            if let Some(end) =
                end.filter(|&end| command.as_bytes()[end] == b']' && self.obey(&command[..end]).is_some())
            {
                append(&mut self.comment, &text[..start]);
                (text, searched) = (&command[end + 1..], 0);
            }
        }
        append(&mut self.comment, text);
    }

    pub fn add_comment_before(&mut self, text: &str) {
        append(&mut self.comment_before, text);
    }

    /// A second clock or evaluation for the same move is left in the comment, rather than one of them lost.
    fn obey(&mut self, command: &str) -> Option<()> {
        let (name, value) = command.split_at(command.bytes().position(|byte| byte.is_ascii_whitespace())?);
        let value = value.trim_ascii();
        match name {
            "clk" if self.clock.is_none() => self.clock = Some(parse_clock(value)?),
            "emt" if self.elapsed.is_none() => self.elapsed = Some(parse_clock(value)?),
            "eval" if self.evaluation.is_none() => self.evaluation = Some(parse_evaluation(value)?),
            _ => return None,
        }
        Some(())
    }

    pub(crate) fn has_commands(&self) -> bool {
        self.evaluation.is_some() || self.clock.is_some() || self.elapsed.is_some()
    }

    /// The inverse of [`Self::add_comment`].
    pub(crate) fn comment_with_commands(&self) -> Cow<'_, str> {
        let comment = self.comment.trim();
        if !self.has_commands() {
            return comment.into();
        }
        let mut text = String::new();
        self.push_commands(&mut text);
        append(&mut text, comment);
        text.into()
    }

    pub(crate) fn push_commands(&self, text: &mut String) {
        let start = text.len();
        if let Some(evaluation) = self.evaluation {
            *text += "[%eval ";
            push_evaluation(text, evaluation);
            text.push(']');
        }
        for (opening, time) in [("[%clk ", self.clock), ("[%emt ", self.elapsed)] {
            let Some(time) = time else { continue };
            if text.len() > start {
                text.push(' ');
            }
            *text += opening;
            push_clock(text, time);
            text.push(']');
        }
    }
}

/// Appends a number of at least `width` digits, several times faster than `write!`.
#[inline]
pub(crate) fn push_number(text: &mut String, number: u64, width: u32) {
    if number >= 10 || width > 1 {
        push_number(text, number / 10, width.saturating_sub(1));
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}

fn push_clock(text: &mut String, time: Duration) {
    push_number(text, time.as_secs() / 3600, 1);
    for field in [time.as_secs() / 60 % 60, time.as_secs() % 60] {
        text.push(':');
        push_number(text, field, 2);
    }
    if time.subsec_millis() > 0 {
        text.push('.');
        push_number(text, time.subsec_millis().into(), 3);
        text.truncate(text.trim_end_matches('0').len());
    }
}

fn push_evaluation(text: &mut String, Evaluation { score, depth }: Evaluation) {
    match score {
        Score::Cp(cp) => {
            text.extend((cp < 0).then_some('-'));
            push_number(text, u64::from(cp.unsigned_abs() / 100), 1);
            text.push('.');
            push_number(text, u64::from(cp.unsigned_abs() % 100), 2);
        }
        Score::Mate(moves) => *text += &format!("#{moves}"),
    }
    if let Some(depth) = depth {
        text.push(',');
        push_number(text, depth.into(), 1);
    }
}

fn append(comment: &mut String, text: &str) {
    if text.len() <= 1 && text.trim_ascii().is_empty() {
        return;
    }
    let text = text.trim();
    if !text.is_empty() && !comment.is_empty() {
        comment.push(' ');
    }
    *comment += text;
}

/// Reads `1:02:03`, `1:02:03.4` or `2:03`.
fn parse_clock(text: &str) -> Option<Duration> {
    let (mut seconds, mut field, mut colons) = (0_u64, 0_u64, 0);
    let (whole, fraction) = text.split_at(text.bytes().position(|byte| byte == b'.').unwrap_or(text.len()));
    for byte in whole.bytes().filter(|_| whole.len() <= 12) {
        match byte {
            b':' => (seconds, field, colons) = ((seconds + field) * 60, 0, colons + 1),
            _ => field = field * 10 + u64::from(char::from(byte).to_digit(10)?),
        }
    }
    let mut milliseconds = 0;
    for (digit, weight) in fraction.chars().skip(1).zip([100, 10, 1].into_iter().chain(std::iter::repeat(0))) {
        milliseconds += u64::from(digit.to_digit(10)?) * weight;
    }
    let seconds = u32::try_from(seconds + field).ok().filter(|&seconds| seconds < 3600 * 100_000)?;
    (1..=2).contains(&colons).then(|| Duration::from_secs(seconds.into()) + Duration::from_millis(milliseconds))
}

/// Reads `0.25`, `#-3` or `0.25,18`.
fn parse_evaluation(text: &str) -> Option<Evaluation> {
    let (score, depth) = text.split_once(',').map_or((text, None), |(score, depth)| (score, Some(depth)));
    let score = match score.strip_prefix('#') {
        Some(moves) => Score::Mate(moves.parse().ok()?),
        None => Score::Cp((score.parse::<f64>().ok().filter(|pawns| pawns.abs() < 1e6)? * 100.0).round() as i32),
    };
    // In `0,25` the comma is a decimal one, and the number after it no depth.
    let has_point = text.contains(['.', '#']);
    Some(Evaluation {
        score,
        depth: depth.map(str::parse).transpose().ok().filter(|depth| depth.is_none() || has_point)?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(comment: &str) -> Notes {
        let mut notes = Notes::default();
        notes.add_comment(comment);
        notes
    }

    #[test]
    fn commands_come_out_of_a_comment_and_go_back() {
        let notes = parsed(" Good [%clk\n1:02:03.40] move [%eval -0.07,18] [%cal Ge2e4]");
        assert_eq!(notes.clock, Some(Duration::from_millis(3_723_400)));
        assert_eq!(notes.evaluation, Some(Evaluation { score: Score::Cp(-7), depth: Some(18) }));
        assert_eq!(notes.comment_with_commands(), "[%eval -0.07,18] [%clk 1:02:03.4] Good move [%cal Ge2e4]");
        assert_eq!(parsed("[%eval #-3]").comment_with_commands(), "[%eval #-3]");
    }

    #[test]
    fn a_malformed_command_stays_text() {
        for text in ["[%clk soon]", "[%clk 1:2:3:4]", "[%eval NaN]", "[%eval 0,25]", "[%eval 1", "[%clk 0:0:1.x]"] {
            assert_eq!(parsed(text), Notes { comment: text.into(), ..Notes::NONE });
        }
    }
}
