use std::collections::VecDeque;
use std::iter::successors;

use riverrook_rules::{Color, Game, Xiangqi};

use super::{LINE_BREAK, TAG_FIELDS, encode_square};
use crate::{GameResult, Loss, NodeId, Record, html, slots};

/// Appends one block, and returns what it could not hold.
pub fn write(record: &Record<Xiangqi>, text: &mut String) -> Vec<Loss> {
    let mut losses = Vec::new();
    let record = slots::simplify(record, &TAG_FIELDS.map(|(_, tag)| tag), &mut losses);
    if record.move_count() == 0 && record.start().turn() == Color::Black {
        losses.push(Loss::SideToMove);
    }
    *text += "[DhtmlXQ]\n";
    let mut field = |name: &str, value: &str| text.extend(["[DhtmlXQ_", name, "]", value, "[/DhtmlXQ_", name, "]\n"]);
    field("ver", "www_dpxq_com");
    field("init", "500,350");
    for (name, tag) in TAG_FIELDS {
        record.tags.get(tag).into_iter().for_each(|value| field(name, &escape(value, "&#10;")));
    }
    field("result", result_word(record.result));
    let squares = slots::of(record.start()).map(|square| square.map_or(['9', '9'], encode_square));
    field("binit", &String::from_iter(squares.as_flattened()));

    let mut comments = vec![(0, NodeId::ROOT)];
    let mut lines = VecDeque::from([(0, record.first_child(NodeId::ROOT))]);
    for number in 0_usize.. {
        let Some((parent, first)) = lines.pop_front() else { break };
        let mut digits = String::new();
        for id in successors(first, |&id| record.first_child(id)) {
            let mv = record.move_at(id);
            digits.extend([mv.from(), mv.to()].into_iter().flat_map(encode_square));
            comments.push((number, id));
            if !record.starts_variation(id) {
                let alternatives = successors(record.next_sibling(id), |&id| record.next_sibling(id));
                lines.extend(alternatives.map(|alternative| (number, Some(alternative))));
            }
        }
        match first.filter(|_| number > 0) {
            Some(first) => field(&format!("move_{parent}_{}_{number}", record.ply(first)), &digits),
            None => field("movelist", &digits),
        }
    }
    for (line, id) in comments.into_iter().filter(|&(_, id)| !record.notes(id).comment.is_empty()) {
        let line = if line == 0 { String::new() } else { format!("{line}_") };
        field(&format!("comment{line}{}", record.ply(id)), &escape(&record.notes(id).comment, LINE_BREAK));
    }
    *text += "[/DhtmlXQ]\n";
    losses
}

fn result_word(result: GameResult) -> &'static str {
    match result {
        GameResult::WhiteWins => "红胜",
        GameResult::BlackWins => "黑胜",
        GameResult::Draw => "和局",
        GameResult::Unfinished => "未知",
    }
}

/// Keeps text from being taken for HTML, for a field's end or for a line break.
fn escape(text: &str, line_break: &str) -> String {
    html::escape(text, "<>\"[|").replace('\n', line_break)
}
