//! DhtmlXQ, the forum code of dpxq.com: fields of the form `[DhtmlXQ_name]value[/DhtmlXQ_name]`, often in a web page.
//!
//! A square is two digits, the file and then the rank counted from Black's side. The main line is line 0, and
//! `move_P_S_N` is line N, whose first move replaces ply S of line P.

mod block;
mod read;
mod write;

use riverrook_rules::{Square, Xiangqi};

pub(crate) use self::block::{first_field, is_start};
pub(crate) use self::read::next_piece;
pub(crate) use self::write::write;

/// The fields that are tags, with the tags' names.
const TAG_FIELDS: [(&str, &str); 27] = [
    ("title", "Title"),
    ("event", "Event"),
    ("class", "EventType"),
    ("group", "Section"),
    ("date", "Date"),
    ("place", "Site"),
    ("round", "Round"),
    ("table", "Board"),
    ("red", "Red"),
    ("redname", "RedName"),
    ("redteam", "RedTeam"),
    ("redrating", "RedElo"),
    ("redtime", "RedTime"),
    ("black", "Black"),
    ("blackname", "BlackName"),
    ("blackteam", "BlackTeam"),
    ("blackrating", "BlackElo"),
    ("blacktime", "BlackTime"),
    ("timerule", "TimeControl"),
    ("endtype", "Termination"),
    ("open", "Opening"),
    ("remark", "Annotator"),
    ("author", "Author"),
    ("owner", "Owner"),
    ("type", "Category"),
    ("gametype", "GameType"),
    ("judge", "Arbiter"),
];

const LINE_BREAK: &str = "||";

fn encode_square(square: Square) -> [char; 2] {
    [b'0' + square.file::<Xiangqi>() as u8, b'9' - square.rank::<Xiangqi>() as u8].map(char::from)
}
