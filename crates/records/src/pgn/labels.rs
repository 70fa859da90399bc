//! The labelled fields of a game without tags: `RED name` in WXF text, and `红方: name` or `Đỏ: name` elsewhere.

use crate::Tags;

/// The labels of WXF text, each followed by its value on the same line.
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

/// The labels that stand before a colon, in lower case and without spaces. A Chinese one may end a longer label, as
/// 日期 does 比赛日期.
const LABELS: [(&str, &str); 11] = [
    ("Title", "title 名称 名稱 标题 標題 tiêuđề tênván tytuł"),
    ("Event", "event tournament 赛事 賽事 giải giảiđấu sựkiện turniej รายการ"),
    ("Site", "site place 地点 地點 địađiểm miejsce สถานที่"),
    ("Date", "date 日期 ngày ngàyđấu data วันที่"),
    ("Round", "round 轮次 輪次 vòng vòngđấu runda รอบ"),
    ("White", "white 白方 trắng bêntrắng białe ขาว ฝ่ายขาว"),
    ("Red", "red 红方 紅方 先手 đỏ bênđỏ quânđỏ tiên đitiên czerwone แดง ฝ่ายแดง"),
    ("Black", "black 黑方 后手 後手 đen bênđen quânđen hậu đihậu czarne ดำ ฝ่ายดำ"),
    ("Result", "result 结果 結果 kếtquả wynik ผล ผลการแข่งขัน"),
    ("Opening", "opening 布局 佈局 开局 開局 khaicuộc khaicục debiut"),
    ("Annotator", "annotator 评注 評註 bìnhluận bìnhchú"),
];

/// In bytes.
const LONGEST_LABEL: usize = 48;
const LONGEST_LINE: usize = 1000;
const COLONS: [char; 2] = [':', '：'];

fn tag_of(label: &str) -> Option<&'static str> {
    if label.len() > LONGEST_LABEL {
        return None;
    }
    let label = String::from_iter(label.split_whitespace()).to_lowercase();
    let fits = |known: &str| label == known || (known >= "一" && label.ends_with(known));
    LABELS.iter().find(|(_, labels)| labels.split(' ').any(fits)).map(|&(tag, _)| tag)
}

fn wxf_field(line: &str) -> Option<(&'static str, &str)> {
    let (label, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    WXF_LABELS.iter().find(|&&(own, _)| own == label).map(|&(_, tag)| (tag, value))
}

/// Whether a line starts with a known label.
pub fn is_labelled(line: &str) -> bool {
    let has_label = || line.split_once(COLONS).is_some_and(|(label, _)| tag_of(label).is_some());
    line.len() <= LONGEST_LINE && (wxf_field(line).is_some() || has_label())
}

/// Adds the fields of a line to `tags`, and returns those that no tag could take. `None` if it has no known label.
pub fn read(line: &str, tags: &mut Tags) -> Option<Vec<String>> {
    if let Some((tag, value)) = wxf_field(line) {
        return Some(Vec::from_iter((!set_wxf(tag, value, tags)).then(|| line.to_owned())));
    }
    let fields = if line.len() <= LONGEST_LINE { fields(line) } else { Vec::new() };
    fields.iter().find(|(label, _)| tag_of(label).is_some())?;
    let mut is_taken = |label, value: &str| value.is_empty() || tag_of(label).is_some_and(|tag| set(tag, value, tags));
    let others = fields.into_iter().filter(|&(label, value)| !is_taken(label, value));
    Some(others.map(|(label, value)| format!("{label}: {value}")).collect())
}

/// A player's name is followed by a rating and other fields, mostly empty. Returns whether all were taken.
fn set_wxf(tag: &str, value: &str, tags: &mut Tags) -> bool {
    let value = value.trim_matches(|c: char| c == ';' || c.is_whitespace());
    let Some((name, rest)) = value.split_once(';').filter(|_| matches!(tag, "Red" | "Black")) else {
        return set(tag, value, tags);
    };
    let is_rating = rest.trim().parse::<u16>().is_ok();
    set(tag, name.trim(), tags) && is_rating && set(&format!("{tag}Elo"), rest.trim(), tags)
}

/// Returns false if the tag has another value already.
fn set(tag: &str, value: &str, tags: &mut Tags) -> bool {
    if value.is_empty() {
        return true;
    } else if let Some(old) = tags.get(tag) {
        return old == value;
    }
    match date_and_time(value).filter(|_| tag == "Date") {
        Some((date, "")) => tags.set(tag, date),
        Some((date, time)) => {
            tags.set(tag, date);
            tags.set("Time", time);
        }
        None => tags.set(tag, value),
    }
    true
}

/// `2024-09-03 16:20:58` as PGN has it. A date that does not start with its year is left alone, as its order is unknown.
fn date_and_time(value: &str) -> Option<(String, &str)> {
    let (date, time) = value.split_once([' ', 'T']).unwrap_or((value, ""));
    let parts = date.split(['-', '/', '.']).map(|part| part.parse().ok()).collect::<Option<Vec<u16>>>()?;
    let [year @ 1000..=9999, month @ 1..=12, day @ 1..=31] = parts[..] else { return None };
    Some((format!("{year}.{month:02}.{day:02}"), time.trim()))
}

/// The labels and values of a line, which may have several.
fn fields(line: &str) -> Vec<(&str, &str)> {
    let (mut fields, mut rest) = (Vec::new(), line);
    while let Some((label, after)) = rest.split_once(COLONS) {
        let end = next_label(after).unwrap_or(after.len());
        fields.push((label.trim(), after[..end].trim()));
        rest = &after[end..];
    }
    fields
}

/// Where the next label starts: a known one after a space, or any after two. Other colons are part of a value.
fn next_label(text: &str) -> Option<usize> {
    const MOST_TRIED: usize = 4;
    text.match_indices(COLONS).take(MOST_TRIED).find_map(|(colon, _)| {
        let before = &text[..colon];
        let spaces = || before.rmatch_indices(char::is_whitespace).take(2 * MOST_TRIED).map(|(at, _)| at);
        // Of `Bên đen` and `đen` the longer is the label, but a name before a Chinese label is not part of it.
        let known = spaces().filter(|&at| tag_of(&before[at..]).is_some());
        let known = if before.ends_with(|c| c >= '一') { known.max() } else { known.min() };
        known.or_else(|| before.rfind("  ").filter(|_| before.ends_with(char::is_alphabetic)))
    })
}
