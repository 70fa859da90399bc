//! Games without tags: where in a stretch of text the moves begin, and what the lines above them say.

use riverrook_rules::notation::looks_like_move;

use super::scan::Section;
use super::token::{Kind, Token};
use crate::Tags;

/// Labels of WXF text, each followed by its value on the same line.
const WXF_LABELS: [(&str, &str); 9] = [
    ("GAME", "Title"),
    ("EVENT", "Event"),
    ("SITE", "Site"),
    ("DATE", "Date"),
    ("ROUND", "Round"),
    ("RED", "Red"),
    ("BLACK", "Black"),
    ("RESULT", "Result"),
    ("AUTHOR", "Author"),
];

/// Labels that Chinese programs put before a colon. They may end longer ones, as 日期 does 比赛日期.
const CHINESE_LABELS: [(&[&str], &str); 8] = [
    (&["名称", "名稱", "标题", "標題"], "Title"),
    (&["赛事", "賽事"], "Event"),
    (&["地点", "地點"], "Site"),
    (&["日期"], "Date"),
    (&["轮次", "輪次"], "Round"),
    (&["红方", "紅方"], "Red"),
    (&["黑方"], "Black"),
    (&["结果", "結果"], "Result"),
];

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
    let start = (0..tokens.len())
        .find(|&index| opens_moves(text, &tokens[index..]))
        .or_else(|| tokens.windows(2).position(opens_game).filter(|_| ends_in_result))?;

    // A title above the first tag may well name a few moves.
    let (words, moves) = count_moves(text, &tokens[start..]);
    let has_result = tokens[start..].iter().any(|token| matches!(token.kind, Kind::Result(_)));
    if section.precedes_tags && !has_result && (moves < words || !starts_line(text, tokens[start])) {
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

pub fn read_tags(heading: &str, tags: &mut Tags) {
    let mut set = |name, value: &str| {
        if !value.is_empty() && tags.get(name).is_none() {
            tags.set(name, value);
        }
    };
    for line in heading.lines() {
        let (label, value) = line.trim().split_once(char::is_whitespace).unwrap_or_default();
        if let Some(&(_, name)) = WXF_LABELS.iter().find(|&&(own, _)| own == label) {
            // A name is followed by a rating and other fields, mostly empty.
            set(name, value.trim().trim_end_matches(';').trim_end());
            continue;
        }
        // Several fields share a line, set apart by two spaces.
        let parts: Vec<&str> = line.split(if line.contains('：') { '：' } else { ':' }).collect();
        for pair in parts.windows(2) {
            let label: String = pair[0].split_whitespace().collect();
            let known = CHINESE_LABELS.iter().find(|(endings, _)| endings.iter().any(|end| label.ends_with(end)));
            if let Some(&(_, name)) = known {
                set(name, pair[1].split("  ").next().unwrap_or_default().trim());
            }
        }
    }
}
