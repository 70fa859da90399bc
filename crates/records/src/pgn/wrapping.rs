//! Wrapping comments so that it can be undone.
//!
//! Export form wants short lines, and a comment's own line breaks should survive. So a break counts as the writer's,
//! and is read as a space, only where the next word would not have fitted on the line. In the rare case that a
//! comment's own break falls just there, a space before it says so.

use std::borrow::Cow;

use super::tag_pair::is_tag_pair;

pub const LINE_BYTES: usize = 79;

/// Whether a break between `line` and the text after it looks like wrapping. Chinese has no spaces between its words,
/// so a break beside one of its characters is always the author's.
fn is_wrap(line: &str, next: &str) -> bool {
    let is_in_word = |c: char| !c.is_whitespace() && c < '\u{2E80}';
    if !next.starts_with(is_in_word) {
        return false;
    }
    let line = line.trim_end_matches(' ');
    // A longer line was not wrapped by anyone.
    let is_short = line.len() <= 4 * LINE_BYTES && line.rfind(' ').is_none_or(|space| space <= LINE_BYTES);
    let word_length = || match next.bytes().take(LINE_BYTES).position(|byte| b" \n}".contains(&byte)) {
        Some(end) => end + usize::from(next.as_bytes()[end] == b'}'),
        None => next.len(),
    };
    is_short && line.ends_with(is_in_word) && line.len() + 1 + word_length() > LINE_BYTES
}

/// Appends a comment with its braces to the line that starts at `line_start`, and moves that on.
pub fn wrap(comment: &str, text: &mut String, line_start: &mut usize) {
    let mut rest = comment;
    while let Some(end) = rest.find([' ', '\n']) {
        *text += &rest[..end];
        let is_own_break = rest[end..].starts_with('\n');
        rest = &rest[end + 1..];
        let looks_wrapped = is_wrap(&text[*line_start..], rest);
        // At the start of a line, `%` hides the line from a reader, and a tag pair starts a game.
        let can_break = !(text.ends_with(' ') || rest.starts_with('%') || is_tag_pair(rest));
        *text += match (is_own_break, looks_wrapped) {
            (true, true) => " \n",
            (true, false) => "\n",
            (false, true) if can_break => "\n",
            (false, _) => " ",
        };
        if text.ends_with('\n') {
            *line_start = text.len();
        }
    }
    *text += rest;
}

/// The comment that stands from `start` to `end` in `text`, as it was before it was wrapped.
pub fn unwrap(text: &str, start: usize, end: usize) -> Cow<'_, str> {
    let written = &text[start..end];
    if memchr::memchr(b'\n', written.as_bytes()).is_none() {
        return written.into();
    }
    let mut comment = String::with_capacity(written.len());
    let (mut line_start, mut copied) = (text[..start].rfind('\n').map_or(0, |at| at + 1), start);
    for line_end in memchr::memchr_iter(b'\n', written.as_bytes()).map(|at| start + at) {
        let part = &text[copied..line_end];
        comment.extend(match (is_wrap(&text[line_start..line_end], &text[line_end + 1..]), part.strip_suffix(' ')) {
            (true, Some(part)) => [part, "\n"],
            (true, None) => [part, " "],
            (false, _) => [part, "\n"],
        });
        (line_start, copied) = (line_end + 1, line_end + 1);
    }
    (comment + &text[copied..end]).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unwrapping_undoes_wrapping() {
        const PARTS: [&str; 12] =
            ["a", "word", "overprotection", "żółć", "炮二平五", "%", "[A \"b\"]", " ", " ", " ", " ", "\n"];
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let comment = String::from_iter((0..rng.usize(..120)).map(|_| rng.choice(PARTS).unwrap()));
            let mut text = "1. e4 ".repeat(rng.usize(..12));
            let start = text.len() + 1;
            wrap(&format!("{{{comment}}}"), &mut text, &mut 0);
            assert_eq!(unwrap(&text, start, text.len() - 1), comment, "{text}");
        }
    }
}
