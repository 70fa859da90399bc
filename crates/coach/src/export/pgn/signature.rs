//! The `[%review …]` command, by which a review says what it added to a move, so that the next can take just that away.
//!
//! Texts and lines are signed with a checksum. One that somebody has changed since is theirs, and stays.

use std::collections::HashSet;
use std::fmt;
use std::iter::successors;

use riverrook_records::{NodeId, Notes, Record, Score};
use riverrook_rules::Game;

const OPENING: &str = "[%review";

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Signature {
    pub score: Option<Score>,
    pub glyph: Option<u8>,
    /// The text that stands just before the signature.
    pub text: Option<Digest>,
    /// The moves from this one on.
    pub line: Option<Digest>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Digest {
    length: usize,
    checksum: u16,
}

impl Digest {
    /// FNV-1a, folded. Files keep it, so it must never change.
    fn of(items: impl Iterator<Item = u32>) -> Self {
        let step = |(length, hash): (usize, u32), item: u32| (length + 1, (hash ^ item).wrapping_mul(0x0100_0193));
        let (length, hash) = items.fold((0, 0x811c_9dc5), step);
        Self { length, checksum: (hash >> 16) as u16 ^ hash as u16 }
    }

    /// White space does not count, since other programs wrap comments as they please.
    pub fn of_text(text: &str) -> Self {
        Self::of(text.chars().filter(|c| !c.is_whitespace()).map(u32::from))
    }

    pub fn of_line<G: Game>(record: &Record<G>, line: &[NodeId]) -> Self {
        Self::of(line.iter().map(|&id| record.move_at(id).to_bits().into()))
    }

    /// What stands before the signed text, if `comment` ends in that.
    fn strip_from(self, comment: &str) -> Option<&str> {
        let mut characters = comment.char_indices().filter(|(_, c)| !c.is_whitespace());
        let (start, _) = characters.nth_back(self.length.checked_sub(1)?)?;
        (Self::of_text(&comment[start..]) == self).then_some(&comment[..start])
    }

    fn parse(text: &str) -> Option<Self> {
        let (length, checksum) = text.split_once('/')?;
        Some(Self { length: length.parse().ok()?, checksum: u16::from_str_radix(checksum, 16).ok()? })
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(OPENING)?;
        match self.score {
            Some(Score::Cp(cp)) => write!(f, " cp={cp}")?,
            Some(Score::Mate(moves)) => write!(f, " mate={moves}")?,
            None => {}
        }
        if let Some(glyph) = self.glyph {
            write!(f, " glyph={glyph}")?;
        }
        for (name, digest) in [("text", self.text), ("line", self.line)] {
            if let Some(Digest { length, checksum }) = digest {
                write!(f, " {name}={length}/{checksum:04x}")?;
            }
        }
        f.write_str("]")
    }
}

impl Signature {
    /// The signature in a comment, between the text before it and the text after it.
    fn find(comment: &str) -> Option<(&str, Self, &str)> {
        let (before, rest) = comment.rsplit_once(OPENING)?;
        let (operands, after) = rest.split_once(']')?;
        let mut signature = Self::default();
        for operand in operands.split_whitespace() {
            match operand.split_once('=')? {
                ("cp", value) => signature.score = Some(Score::Cp(value.parse().ok()?)),
                ("mate", value) => signature.score = Some(Score::Mate(value.parse().ok()?)),
                ("glyph", value) => signature.glyph = Some(value.parse().ok()?),
                ("text", value) => signature.text = Some(Digest::parse(value)?),
                ("line", value) => signature.line = Some(Digest::parse(value)?),
                _ => return None,
            }
        }
        Some((before, signature, after))
    }

    /// Takes a signature and the notes that it signs out of `notes`.
    fn erase(notes: &mut Notes) -> Option<Self> {
        let (before, signature, after) = Self::find(&notes.comment)?;
        let before = signature.text.and_then(|text| text.strip_from(before)).unwrap_or(before);
        notes.comment = format!("{} {}", before.trim(), after.trim()).trim().into();
        notes.evaluation.take_if(|it| it.depth.is_none() && Some(it.score) == signature.score);
        if let Some(index) = notes.glyphs.iter().position(|&glyph| Some(glyph) == signature.glyph) {
            notes.glyphs.remove(index);
        }
        Some(signature)
    }
}

/// The record without all that is signed in it, or `None` if nothing is.
pub fn erase_all<G: Game>(record: &Record<G>) -> Option<Record<G>> {
    /// No review shows a longer line, and a forged length must not cost time.
    const LONGEST_LINE: usize = 100;
    let ids = [NodeId::ROOT].into_iter().chain(record.walk().map(|(id, _)| id));
    let signed = Vec::from_iter(ids.filter(|&id| Signature::find(&record.notes(id).comment).is_some()));
    if signed.is_empty() {
        return None;
    }
    let (mut record, mut removed) = (record.clone(), HashSet::new());
    let main_line: HashSet<_> = record.main_line().collect();
    // A line that branches off another goes first.
    for &first in signed.iter().rev() {
        let Some(digest) = Signature::erase(record.notes_mut(first)).and_then(|signature| signature.line) else {
            continue;
        };
        let line =
            Vec::from_iter(successors(Some(first), |&id| record.first_child(id)).take(digest.length.min(LONGEST_LINE)));
        if main_line.contains(&first) || Digest::of_line(&record, &line) != digest {
            continue;
        }
        // A move that someone has annotated or continued stays, and so do those before it.
        for &id in line.iter().rev() {
            if record.notes(id).is_empty() && record.children(id).all(|child| removed.contains(&child)) {
                removed.insert(id);
            }
        }
    }
    Some(record.without(|id| removed.contains(&id)))
}
