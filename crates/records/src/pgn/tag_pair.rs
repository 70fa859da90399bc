//! `[Name "value"]`, as programs and people really write it.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr2_iter, memmem};

#[derive(Debug)]
pub struct TagPair {
    pub name: Range<usize>,
    /// Between the quotes, still escaped.
    pub value: Range<usize>,
}

/// Where the first line that starts with a tag pair begins.
pub fn next_tag_line(text: &str) -> Option<usize> {
    let mut brackets = memmem::find_iter(text.as_bytes(), b"\n[").map(|line_end| line_end + 1);
    brackets.find(|&start| is_tag_pair(&text[start..]))
}

/// Whether `text` starts with a tag pair.
pub fn is_tag_pair(text: &str) -> bool {
    tag_name(text, false).is_some()
}

/// Where the name is, if `text` starts with a tag pair. Among other tags, one may lack its quotes.
pub fn tag_name(text: &str, is_header: bool) -> Option<Range<usize>> {
    let name = text.strip_prefix('[')?.trim_start_matches(' ');
    let length = name.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"_+#=:-".contains(byte)).count();
    let value = name[length..].trim_start_matches([' ', '\t']);
    let has_value = value.starts_with(|c| is_quote(c) || c == '\'') || (is_header && name[length..].starts_with(' '));
    let start = text.len() - name.len();
    (length > 0 && has_value).then_some(start..start + length)
}

/// Where the value is in `text`, which follows a tag's name, and where the pair ends.
///
/// The value runs to the first quote that a `]` follows, since many programs do not escape the quotes inside it. If
/// there is none, it runs to the end of the line.
pub fn tag_value(text: &str) -> (Range<usize>, usize) {
    let line = text.trim_start_matches([' ', '\t']);
    let opening = line.chars().next().filter(|&c| is_quote(c) || c == '\'');
    let line = &line[opening.map_or(0, char::len_utf8)..];
    let is_closing = |c| Some(c) == opening || (opening != Some('"') && is_quote(c));
    let (start, mut end) = (text.len() - line.len(), line.len());
    for offset in memchr2_iter(b']', b'\n', line.as_bytes()) {
        if line.as_bytes()[offset] == b'\n' {
            end = offset;
            break;
        }
        let quoted = line[..offset].trim_end_matches(' ').strip_suffix(is_closing);
        if let Some(value) = quoted.filter(|value| !ends_in_escape(value)) {
            return (start..start + value.len(), start + offset + 1);
        }
    }
    let value = line[..end].trim_end();
    let value = value.strip_suffix(']').unwrap_or(value);
    (start..start + value.strip_suffix(is_quote).unwrap_or(value).len(), start + end)
}

/// A backslash before anything but a quote or a backslash is itself, as in a Windows path.
pub fn unescape(value: &str) -> Cow<'_, str> {
    if value.bytes().all(|byte| byte != b'\\') {
        return value.into();
    }
    value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\").into()
}

fn ends_in_escape(value: &str) -> bool {
    value.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1
}

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„')
}
