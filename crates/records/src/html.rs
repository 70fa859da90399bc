//! The HTML that comes with games copied from a page, and its way to escape a character.

/// The elements that stand around or among copied moves. Other text in angle brackets is someone's remark.
const ELEMENTS: &str = "a abbr article b big blockquote body br button center code dd div dl dt em font h1 h2 h3 h4 h5 \
                        h6 head hr html i img li link main meta nobr ol p pre script section small span strong style \
                        sub sup table tbody td textarea th thead title tr tt u ul wbr";
const LONGEST_TAG: usize = 200;

/// The length of the tag, such as `<br>` or `</pre>`, that `text` starts with.
pub fn tag_length(text: &str) -> Option<usize> {
    let end = text.strip_prefix('<')?.bytes().take(LONGEST_TAG).position(|byte| matches!(byte, b'>' | b'<' | b'\n'))?;
    let inside = text[1..][..end].trim_start_matches('/');
    let name = inside.split([' ', '\t', '/']).next().unwrap_or_default();
    let is_element = ELEMENTS.split(' ').any(|element| element.eq_ignore_ascii_case(name));
    (text.as_bytes()[end + 1] == b'>' && (is_element || inside.starts_with('!'))).then_some(end + 2)
}

pub fn has_tags(text: &str) -> bool {
    text.match_indices('<').any(|(at, _)| tag_length(&text[at..]).is_some())
}

pub fn without_tags(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some(at) = text.find('<') {
        let length = tag_length(&text[at..]);
        plain.extend([&text[..at], if length.is_some() { " " } else { "<" }]);
        text = &text[at + length.unwrap_or(1)..];
    }
    plain + text
}

/// Writes `&`, the `reserved` characters and all control characters but the line break as `&#number;`.
pub fn escape(text: &str, reserved: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if c == '&' || reserved.contains(c) || (c.is_control() && c != '\n') {
            escaped += &format!("&#{};", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

pub fn unescape(escaped: &str) -> String {
    let mut pieces = escaped.split('&');
    let mut text = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.split_once(';').and_then(|(name, rest)| Some((entity(name)?, rest))) {
            Some((c, rest)) => text.extend([&*c.encode_utf8(&mut [0; 4]), rest]),
            None => text.extend(["&", piece]),
        }
    }
    text
}

pub fn entity(name: &str) -> Option<char> {
    match name {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        "nbsp" => Some(' '),
        _ => match name.strip_prefix("#x") {
            Some(digits) => char::from_u32(u32::from_str_radix(digits, 16).ok()?),
            None => char::from_u32(name.strip_prefix('#')?.parse().ok()?),
        },
    }
}
