use riverrook_rules::{Game, Xiangqi};

use super::{
    FIELDS, FROM_BIAS, HEADER_BYTES, KIND, MAGIC, PLAIN_HAS_CHILD, PLAIN_HAS_SIBLING, PLAIN_VERSION, RESULT, RESULTS,
    SIDE_TO_MOVE, SQUARES, TO_BIAS, VERSION, encode_square,
};
use crate::pgn::standard_start;
use crate::{Encoding, Loss, NodeId, Record, slots};

const ABSENT: u8 = 0xFF;

/// Some programs read the squares only in a file that calls itself a middlegame or an ending.
const MIDDLEGAME: u8 = 2;

/// A file of version 10. Its text is in GB 18030, which is GBK wherever GBK has the character.
pub fn write(record: &Record<Xiangqi>) -> (Vec<u8>, Vec<Loss>) {
    let mut losses = Vec::new();
    let record = slots::simplify(record, &FIELDS.map(|(name, ..)| name), &mut losses);
    let mut file = header(&record, &mut losses);
    for id in [NodeId::ROOT].into_iter().chain(record.walk().map(|(id, _)| id)) {
        let mv = record.move_at(id);
        let flags = record.first_child(id).map_or(0, |_| PLAIN_HAS_CHILD)
            | record.next_sibling(id).map_or(0, |_| PLAIN_HAS_SIBLING);
        let spare = if id == NodeId::ROOT { 0xFF } else { 0 };
        file.extend([encode_square(mv.from()) + FROM_BIAS, encode_square(mv.to()) + TO_BIAS, flags, spare]);
        let comment = legible(&record.notes(id).comment, &mut losses).replace('\n', "\r\n");
        let comment = Encoding::GB18030.encode(&comment).0;
        file.extend((comment.len() as u32).to_le_bytes());
        file.extend(comment.iter());
    }
    (file, losses)
}

/// A reader takes the sign of a damaged character for a fault of this file.
fn legible(text: &str, losses: &mut Vec<Loss>) -> String {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        Loss::Characters.note(losses);
    }
    text.replace(char::REPLACEMENT_CHARACTER, "?")
}

fn header(record: &Record<Xiangqi>, losses: &mut Vec<Loss>) -> Vec<u8> {
    let start = record.start();
    let mut header = vec![0; HEADER_BYTES];
    header[..MAGIC.len()].copy_from_slice(MAGIC);
    header[VERSION] = PLAIN_VERSION;
    header[SQUARES..][..32].copy_from_slice(&slots::of(start).map(|square| square.map_or(ABSENT, encode_square)));
    header[SIDE_TO_MOVE] = start.turn().pick(0, 1);
    header[RESULT] = RESULTS.iter().position(|&result| result == record.result).unwrap_or_default() as u8;
    header[KIND] = if start.key() == standard_start::<Xiangqi>().key() { 0 } else { MIDDLEGAME };
    for (name, offset, size) in FIELDS {
        let mut text = Vec::new();
        for c in legible(record.tags.get(name).unwrap_or_default(), losses).chars() {
            let encoded = Encoding::GB18030.encode(c.encode_utf8(&mut [0; 4])).0.into_owned();
            if text.len() + encoded.len() >= size {
                losses.push(Loss::ShortenedTag(name.into()));
                break;
            }
            text.extend(encoded);
        }
        header[offset] = text.len() as u8;
        header[offset + 1..][..text.len()].copy_from_slice(&text);
    }
    header
}
