//! A position on a line of its own: a FEN, or an EPD line whose operations become tags.

use crate::{Limit, Tags, limits};

/// The length of the FEN that `text` starts with, whichever fields it has.
pub fn fen_length(text: &str) -> Option<usize> {
    let mut length = board_length(text)?;
    let mut take = |is_field: fn(&[u8]) -> bool| {
        let rest = text[length..].trim_start_matches([' ', '\t', '\u{A0}']);
        let field = rest.split(|c: char| c.is_whitespace() || c == ';' || c == '"').next().unwrap_or_default();
        let is_taken = !field.is_empty() && is_field(field.as_bytes());
        if is_taken {
            length = text.len() - rest.len() + field.len();
        }
        is_taken
    };
    let is_count = |field: &[u8]| field.iter().all(u8::is_ascii_digit);
    if take(|side| matches!(side, b"w" | b"b" | b"r" | b"W" | b"B" | b"R")) {
        if take(|castling| castling.iter().all(|letter| b"-KQkqABCDEFGHabcdefgh".contains(letter))) {
            take(|en_passant| matches!(en_passant, b"-" | [b'a'..=b'h', b'1'..=b'8']));
        }
        if take(is_count) {
            take(is_count);
        }
    }
    Some(length)
}

/// A board that is mistyped or lacks ranks counts too, so that it is refused rather than taken for a title.
fn board_length(text: &str) -> Option<usize> {
    const LONGEST_BOARD: usize = 128;
    let word = text.bytes().take(LONGEST_BOARD).take_while(|byte| byte.is_ascii_graphic() && !b",;\"".contains(byte));
    let word = &text[..word.count()];
    if word.bytes().filter(|&byte| byte == b'/').count() < 3 {
        return None;
    }
    let sound = word.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"/[]".contains(byte)).count();
    if word[..sound].matches('/').count() >= 6 {
        return Some(sound);
    }
    let is_rank = |rank: &&str| {
        (1..=9).contains(&rank.len())
            && rank.bytes().all(|byte| b"123456789kqrbnpaceh".contains(&byte.to_ascii_lowercase()))
    };
    let (ranks, parts) = (word.split('/').filter(is_rank).count(), word.split('/').count());
    // A label or a bracket before a sound board is not part of it.
    let starts_well = word.split('/').next().is_some_and(|first| !first.contains([':', '=', '(', '[', '{']));
    (ranks >= 4 && ranks + 2 >= parts && starts_well && word.contains(char::is_alphabetic)).then_some(word.len())
}

/// Splits a line into its FEN and the words after it that are no operation, and adds the operations to `tags`.
pub fn read(line: &str, tags: &mut Tags) -> Result<(String, String), Limit> {
    let (fen, rest) = line.split_at(fen_length(line).unwrap_or(line.len()));
    let mut fields: Vec<&str> = fen.split_whitespace().collect();
    let rest = rest.trim_matches(|c: char| c.is_whitespace() || c == ',');
    let is_operation = rest.contains(';') || ["bm ", "am ", "id "].iter().any(|opcode| rest.starts_with(opcode));
    if !is_operation {
        // After a short FEN, other words are more likely a field gone wrong than a remark.
        let is_remark = fields.len() >= 4 || rest.is_empty();
        return Ok(if is_remark {
            (fields.join(" "), rest.trim_matches('"').into())
        } else {
            (line.into(), "".into())
        });
    }

    let (mut remarks, mut is_quoted) = (Vec::new(), false);
    let operations = rest.split(|c| {
        is_quoted ^= c == '"';
        c == ';' && !is_quoted
    });
    for operation in operations.map(str::trim).filter(|operation| !operation.is_empty()) {
        let (opcode, operand) = operation.split_once(char::is_whitespace).unwrap_or((operation, ""));
        let operand = operand.trim();
        let is_opcode = opcode.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if let Some(index) = ["hmvc", "fmvn"].iter().position(|&counter| counter == opcode) {
            fields.extend(["-", "w", "-", "-", "0", "1"].into_iter().skip(fields.len()));
            fields[4 + index] = operand;
        } else if !is_opcode || tags.get(opcode).is_some() {
            remarks.push(operation);
        } else if tags.iter().len() < limits::TAGS {
            tags.set(opcode, operand.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(operand));
        } else {
            return Err(Limit::Tags);
        }
    }
    Ok((fields.join(" "), remarks.join("; ")))
}
