//! Games without tags: where in a stretch of text the moves begin, and what the lines above them say.

use riverrook_rules::notation::looks_like_move;

use super::labels;
use super::numbers::Number;
use super::prose::is_meant_as_move;
use super::scan::Section;
use super::token::{Kind, Token};
use crate::{Tags, html};

/// A longer line is a remark rather than a title.
const LONGEST_TITLE: usize = 200;
/// Words that only lay a heading out, in lower case.
const FILLERS: [&str; 13] =
    ["format", "wxf", "start", "end", "position", "fen", "moves", "white", "red", "black", "棋谱", "红方", "黑方"];

/// The index of the token with which the moves begin, or `None` if the section is only prose.
pub fn moves_start(text: &str, section: &Section) -> Option<usize> {
    let tokens = &section.tokens;
    if let Some(position) = tokens.iter().position(|token| token.kind == Kind::Position) {
        let after = position + 1;
        let has_moves = tokens[after..].iter().any(|&token| is_move_number(text, token) || is_move(text, token));
        return Some(if has_moves { after } else { tokens.len() });
    }
    // What runs from a numbered move to a result is a game, however much else stands between them.
    let opens_game =
        |pair: &[Token]| is_move_number(text, pair[0]) && starts_line(text, pair[0]) && is_move(text, pair[1]);
    let last = tokens.iter().rfind(|token| token.kind != Kind::Comment);
    let ends_in_result = last.is_some_and(|token| matches!(token.kind, Kind::Result(_)));
    let numbered = tokens.windows(2).position(opens_game);
    let mut start =
        (0..tokens.len()).find(|&index| opens_moves(text, &tokens[index..])).or(numbered.filter(|_| ends_in_result))?;
    // A title may start with what looks like a move, as the Chinese names of openings do.
    let is_first = |&index: &usize| index > start && Number::of(tokens[index], text).is_some_and(Number::is_first);
    if let Some(first) = numbered.filter(is_first) {
        let (words, moves) = count_moves(text, &tokens[start..first]);
        start = if 2 * moves <= words { first } else { start };
    }

    // Without a number 1, only their form shows that the words before the moves are the first of them, mistyped.
    if Number::of(tokens[start], text).is_none_or(|number| number.value > 1) {
        let is_movetext = |&index: &usize| match tokens[index].kind {
            Kind::Word => is_meant_as_move(tokens[index].text(text)),
            kind => matches!(kind, Kind::Comment | Kind::Glyph(_)),
        };
        let opens_line = |&index: &usize| tokens[index].kind == Kind::Word && starts_line(text, tokens[index]);
        start = (0..start).rev().take_while(is_movetext).filter(opens_line).last().unwrap_or(start);
    }

    // A title above the first tag may well name a few moves.
    let (words, moves) = count_moves(text, &tokens[start..]);
    let has_result = tokens[start..].iter().any(|token| matches!(token.kind, Kind::Result(_)));
    let is_list = moves == words || (numbered == Some(start) && 2 * moves > words);
    if section.precedes_tags && !has_result && !(is_list && starts_line(text, tokens[start])) {
        return None;
    }
    let is_introduction = |token: &&Token| token.kind == Kind::Comment && text[..token.start()].ends_with(['{', '｛']);
    Some(start - tokens[..start].iter().rev().take_while(is_introduction).count())
}

pub fn is_move_number(text: &str, token: Token) -> bool {
    token.kind == Kind::Number && !token.text(text).ends_with(char::is_numeric)
}

fn is_move(text: &str, token: Token) -> bool {
    token.kind == Kind::Word && looks_like_move(token.text(text))
}

fn starts_line(text: &str, token: Token) -> bool {
    let before = text[..token.start()].trim_end_matches([' ', '\t', '\u{3000}', '\u{FEFF}', '"']);
    before.is_empty() || before.ends_with(['\n', '}', '｝', '{'])
}

fn opens_moves(text: &str, tokens: &[Token]) -> bool {
    let is_word_next = || tokens.get(1).is_some_and(|next| next.kind == Kind::Word);
    let can_open = match tokens[0].kind {
        Kind::Number if is_move_number(text, tokens[0]) => is_word_next(),
        Kind::Number => tokens[0].text(text) == "1" && tokens.get(1).is_some_and(|&next| is_move(text, next)),
        _ => starts_line(text, tokens[0]) && is_move(text, tokens[0]),
    };
    can_open && {
        let (words, moves) = count_moves(text, tokens);
        2 * moves >= words
    }
}

/// How many of the first few words there are, and how many of those look like moves.
fn count_moves(text: &str, tokens: &[Token]) -> (usize, usize) {
    let words = tokens.iter().take(32).filter(|token| token.kind == Kind::Word).take(6);
    words.fold((0, 0), |(words, moves), &word| (words + 1, moves + usize::from(is_move(text, word))))
}

/// Reads the lines around the moves of a game. Labelled fields become tags, and so does the first other line if
/// `has_title`. Returns the rest, which is a comment.
pub fn read(lines: &str, has_title: bool, tags: &mut Tags) -> String {
    let (mut remarks, mut first_plain) = (Vec::new(), None);
    for line in lines.lines().filter(|line| !line.starts_with('%') && line.contains(char::is_alphanumeric)) {
        let line = html::without_tags(line).replace(['{', '}'], " ");
        let line = line.trim_start_matches(|c: char| c.is_whitespace() || ";#\u{FEFF}".contains(c)).trim_end();
        let mut words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        if let Some(unknown) = labels::read(line, tags) {
            remarks.extend(unknown);
        } else if !words.all(|word| FILLERS.contains(&word.to_lowercase().as_str())) {
            first_plain.get_or_insert(remarks.len());
            remarks.push(line.into());
        }
    }
    let wants_title = has_title && tags.get("Title").is_none();
    if let Some(index) = first_plain.filter(|&index| wants_title && remarks[index].len() <= LONGEST_TITLE) {
        tags.set("Title", remarks.remove(index));
    }
    remarks.join("\n")
}
