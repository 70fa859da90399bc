//! Tables as text: for each piece its name and value on one line, and under it, if it has bonuses, a row for each rank.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

use riverrook_rules::{Game, GameKind, Role};

use super::Tables;

const VERSION: i32 = 1;
const MOST_BYTES: usize = 64 * 1024;
const LARGEST_NUMBER: i32 = 1_000_000;
/// These count as spaces, so that rows can come from a spreadsheet or from a program's lists.
const PUNCTUATION: &str = ",;:=|\"'[](){}\u{feff}";

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TablesError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("a table file is limited to {} KiB", MOST_BYTES / 1024)]
    TooLarge,
    #[error("line {line}: {problem}")]
    Line { line: usize, problem: String },
}

/// One piece's part of a file.
struct Section {
    line: usize,
    role: Role,
    value: i32,
    rows: Vec<Vec<i32>>,
}

impl<G: Game> Tables<G> {
    pub fn load(path: &Path) -> Result<Self, TablesError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MOST_BYTES {
            return Err(TablesError::TooLarge);
        }
        decode(&bytes).parse()
    }
}

/// Only comments can hold anything but ASCII, so of all the encodings only UTF-16 has to be told apart.
fn decode(bytes: &[u8]) -> String {
    let unit = match bytes {
        [0xff, 0xfe, ..] | [_, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, ..] => u16::from_be_bytes,
        _ => return String::from_utf8_lossy(bytes).into_owned(),
    };
    String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)))
}

impl<G: Game> FromStr for Tables<G> {
    type Err = TablesError;

    fn from_str(text: &str) -> Result<Self, TablesError> {
        if text.len() > MOST_BYTES {
            return Err(TablesError::TooLarge);
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut sections = Vec::new();
        for (line, content) in (1..).zip(text.lines()) {
            read_line::<G>(line, content, &mut sections).map_err(|problem| TablesError::Line { line, problem })?;
        }
        if let Some(short) = sections.iter().find(|section| (1..G::RANKS).contains(&section.rows.len())) {
            let (name, rows) = (G::KIND.role_name(short.role), short.rows.len());
            let problem = format!("the {name}'s table has {rows} rows, and {} needs {}", G::KIND, G::RANKS);
            return Err(TablesError::Line { line: short.line, problem });
        }
        let section = |role| sections.iter().find(|section| section.role == role);
        // Both kings are always on the board, so their values cancel.
        if let Some(&missing) = G::ROLES.iter().find(|&&role| role != Role::King && section(role).is_none()) {
            let name = G::KIND.role_name(missing);
            let problem = format!("the file ends with no value for the {name}: add a line such as \"{name} 300\"");
            return Err(TablesError::Line { line: text.lines().count().max(1), problem });
        }
        let values = Role::ALL.map(|role| section(role).map_or(0, |section| section.value));
        Ok(Self::from_white(values, |role, square| {
            let row = section(role).and_then(|section| section.rows.get(G::RANKS - 1 - square.rank::<G>()));
            row.map_or(0, |row| row[square.file::<G>()])
        }))
    }
}

fn read_line<G: Game>(line: usize, content: &str, sections: &mut Vec<Section>) -> Result<(), String> {
    let content = content.split('#').next().unwrap_or_default();
    let words = content.split(|c: char| c.is_whitespace() || PUNCTUATION.contains(c)).filter(|word| !word.is_empty());
    match Vec::from_iter(words)[..] {
        [] => Ok(()),
        [word, version] if word.eq_ignore_ascii_case("version") => match number(version)? {
            VERSION => Ok(()),
            other => Err(format!("this Riverrook reads version {VERSION} of table files, not version {other}")),
        },
        [name, ref rest @ ..] if name.starts_with(char::is_alphabetic) => {
            let role = role::<G>(name)?;
            if let Some(earlier) = sections.iter().find(|section| section.role == role) {
                return Err(format!("the {name} was given on line {} already", earlier.line));
            }
            let [value] = rest else { return Err(format!("give the {name} one value, as in \"{name} 300\"")) };
            sections.push(Section { line, role, value: number(value)?, rows: Vec::new() });
            Ok(())
        }
        ref words => {
            let section = sections.last_mut().ok_or("a table begins with its piece and value, as in \"pawn 100\"")?;
            let row = words.iter().copied().map(number).collect::<Result<Vec<_>, _>>()?;
            if row.len() != G::FILES {
                return Err(format!("this row has {} numbers, and {} needs {}", row.len(), G::KIND, G::FILES));
            } else if section.rows.len() == G::RANKS {
                return Err(format!(
                    "the {}'s table has its {} rows already",
                    G::KIND.role_name(section.role),
                    G::RANKS
                ));
            }
            section.rows.push(row);
            Ok(())
        }
    }
}

/// A xiangqi piece may go by the name of its cousin in chess.
fn role<G: Game>(name: &str) -> Result<Role, String> {
    let is_called =
        |role| [G::KIND, GameKind::Chess].iter().any(|game| game.role_name(role).eq_ignore_ascii_case(name));
    G::ROLES.iter().copied().find(|&role| is_called(role)).ok_or_else(|| {
        let names = Vec::from_iter(G::ROLES.iter().map(|&role| G::KIND.role_name(role)));
        format!("{name:?} is no piece of {}: choose {}", G::KIND, names.join(", "))
    })
}

fn number(word: &str) -> Result<i32, String> {
    // Word processors and web pages turn a hyphen into a minus sign or a dash.
    let number = word.replace(['\u{2212}', '\u{2013}'], "-").parse().ok();
    number
        .filter(|number| (-LARGEST_NUMBER..=LARGEST_NUMBER).contains(number))
        .ok_or_else(|| format!("{word:?} is not a whole number of centipawns within ±{LARGEST_NUMBER}"))
}

impl<G: Game> fmt::Display for Tables<G> {
    /// A file that reads back as these tables.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = G::KIND.side_name(riverrook_rules::Color::White);
        writeln!(f, "# Each piece's value in centipawns, then its bonus on each square as {side} sees the board.")?;
        writeln!(f, "version {VERSION}")?;
        for &role in G::ROLES {
            writeln!(f, "\n{} {}", G::KIND.role_name(role), self.value(role))?;
            let rows = self.rows(role);
            if rows.iter().flatten().any(|&bonus| bonus != 0) {
                for row in rows {
                    writeln!(f, "{}", String::from_iter(row.iter().map(|bonus| format!(" {bonus:3}"))))?;
                }
            }
        }
        Ok(())
    }
}
