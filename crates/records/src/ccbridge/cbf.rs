//! CBF, the XML record of CCBridge: a `Head` of fields, and a `MoveList` that is the tree depth first.

use quick_xml::events::{BytesStart, Event};
use riverrook_rules::{Game, Setup, Xiangqi};

use crate::branches::{self, Branch};
use crate::pgn::standard_start;
use crate::text_formats::{LOOKAHEAD, Piece, Window};
use crate::warning::Faults;
use crate::{GameResult, Limit, NodeId, Problem, Record, Tags, html, limits, slots};

const START: &str = "<ChineseChessRecord";
const END: &str = "</ChineseChessRecord>";
/// The value of the first `Move`, which holds only the comment on the start position.
const ROOT_MOVE: &str = "00-00";

/// The fields whose tags have other names.
const RENAMED: [(&str, &str); 11] = [
    ("Name", "Title"),
    ("Contest", "Event"),
    ("ContestType", "EventType"),
    ("Group", "Section"),
    ("Table", "Board"),
    ("TimeRule", "TimeControl"),
    ("RedRating", "RedElo"),
    ("BlackRating", "BlackElo"),
    ("Commentator", "Annotator"),
    ("Creator", "Author"),
    ("ResultType", "Termination"),
];

pub fn is_start(text: &str) -> bool {
    text.starts_with('<') && text[..text.floor_char_boundary(LOOKAHEAD)].contains(START)
}

pub fn next_piece(Window { text, line, is_complete }: Window) -> Option<Piece> {
    let length = text.find(END).map(|at| at + END.len()).or(is_complete.then_some(text.len()))?;
    Some(Piece::game(length, line, || {
        let (text, mut faults) = (&text[..length], Faults::default());
        let record = read_record(text, &mut faults).map_err(|problem| faults.add(0, problem));
        faults.into_entry(record.ok().map(Into::into), Some((text, line)))
    }))
}

fn read_record(text: &str, faults: &mut Faults) -> Result<Record<Xiangqi>, Problem> {
    let Document { mut fields, mut moves } = Document::parse(text, faults)?;
    let is_root = moves.first().is_some_and(|first| first.mv.as_ref().is_err_and(|value| value == ROOT_MOVE));
    let root = is_root.then(|| moves.remove(0));
    let setup = match fields.known("FEN") {
        Some(fen) => Setup::from_fen::<Xiangqi>(fen)?,
        None => standard_start::<Xiangqi>().to_setup(),
    };
    let mut record = Record::new(slots::position(setup, moves.first().and_then(|first| first.mv.clone().ok()))?);
    record.result = match fields.get("RecordResult").unwrap_or("0").to_owned().as_str() {
        "0" => GameResult::Unfinished,
        "1" => GameResult::WhiteWins,
        "2" => GameResult::BlackWins,
        "3" => GameResult::Draw,
        other => GameResult::from_field(other, record.start().turn(), &mut fields),
    };
    fields.remove("FEN");
    fields.remove("RecordResult");
    record.tags = fields;
    record.notes_mut(NodeId::ROOT).add_comment(&root.map(|root| root.comment).unwrap_or_default());

    let is_whole = text.ends_with(END);
    if let Some(last) = moves.last_mut() {
        last.has_child = !is_whole;
        branches::read(moves.into_iter(), &mut record, faults)?;
    } else if !is_whole {
        faults.add(text.len(), Problem::Truncated);
    }
    Ok(record)
}

#[derive(Default)]
struct Document {
    fields: Tags,
    moves: Vec<Branch>,
}

impl Document {
    /// Reads as far as the XML is sound.
    fn parse(text: &str, faults: &mut Faults) -> Result<Self, Limit> {
        let (mut document, mut content) = (Self::default(), String::new());
        let mut reader = quick_xml::Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        loop {
            let offset = text.floor_char_boundary(reader.buffer_position() as usize);
            match reader.read_event() {
                Ok(Event::Start(element)) => {
                    content.clear();
                    document.moves.extend((element.name().as_ref() == "Move").then(|| branch(&element, offset)));
                }
                Ok(Event::Text(part)) => content += &part,
                Ok(Event::CData(part)) => content += &part,
                Ok(Event::GeneralRef(name)) => content += &html::unescape(&format!("&{};", &*name)),
                Ok(Event::End(element)) => {
                    document.close(element.name().as_ref(), content.trim())?;
                    content.clear();
                }
                Ok(Event::Eof) => return Ok(document),
                Ok(_) => {}
                Err(error) => {
                    let cause = error.to_string().replace(char::is_control, " ");
                    faults.add(
                        offset,
                        Problem::Malformed(format!("the XML is broken, and the rest is left out: {cause}")),
                    );
                    return Ok(document);
                }
            }
        }
    }

    fn close(&mut self, element: &str, content: &str) -> Result<(), Limit> {
        match self.moves.last_mut() {
            _ if content.is_empty() => {}
            Some(last) if element == "Move" => last.comment = content.into(),
            _ if self.fields.iter().len() >= limits::TAGS => return Err(Limit::Tags),
            _ => {
                let tag = RENAMED.iter().find(|&&(field, _)| field == element).map_or(element, |&(_, tag)| tag);
                self.fields.set(tag, content);
            }
        }
        Ok(())
    }
}

fn branch(element: &BytesStart, offset: usize) -> Branch {
    let attribute = |name: &str| {
        let found = element.try_get_attribute(name).ok().flatten();
        found.map(|attribute| attribute.value.into_owned()).unwrap_or_default()
    };
    let value = attribute("value");
    let mv = slots::move_from_digits(value.replace('-', "").as_bytes()).filter(|_| value != ROOT_MOVE);
    Branch {
        mv: mv.ok_or(value),
        has_child: attribute("end") != "1",
        has_sibling: attribute("branch") == "1",
        comment: String::new(),
        offset,
    }
}
