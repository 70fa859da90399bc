//! Writes PGN in export form: the seven tags first, glyphs as numbers, lines under 80 columns.

use std::borrow::Cow;
use std::fmt::Write;

use riverrook_rules::{Color, Game, GameKind, Notation};

use super::standard_start;
use crate::record::advance;
use crate::{Loss, NodeId, Record};

const LINE_BYTES: usize = 79;

/// Appends a game and a blank line, and returns what had to be changed.
pub fn write<G: Game>(record: &Record<G>, notation: Notation, text: &mut String) -> Vec<Loss> {
    let notation = if notation.suits(G::KIND) { notation } else { G::DEFAULT_NOTATION };
    let mut pen = Pen { line_start: 0, is_after_space: true, losses: Vec::new(), word: String::new(), text };
    pen.tags(record, notation);
    pen.moves(record, notation);
    pen.put(record.result.as_str());
    *pen.text += "\n\n";
    pen.losses
}

struct Pen<'a> {
    text: &'a mut String,
    line_start: usize,
    is_after_space: bool,
    /// Kept between moves for its allocation.
    word: String,
    losses: Vec<Loss>,
}

/// What remains to be written of a tree.
enum Task<G> {
    /// A move and all that follows it, from the position before it.
    Line(NodeId, G),
    /// A variation and its later alternatives.
    Variations(NodeId, G),
    Close,
}

impl Pen<'_> {
    fn tags<G: Game>(&mut self, record: &Record<G>, notation: Notation) {
        let (tags, start) = (&record.tags, record.start());
        let is_xiangqi = G::KIND == GameKind::Xiangqi;
        let first_side = if tags.get("White").is_some() { "White" } else { G::KIND.side_name(Color::White) };
        let is_standard = start.key() == standard_start::<G>().key() && start.move_number() == 1;
        let fen = (!is_standard || start.quiet_plies() > 0 || start.is_chess960()).then(|| start.fen());
        let variant = if is_xiangqi { Some("xiangqi") } else { start.is_chess960().then_some("Chess960") };

        let roster =
            [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), (first_side, "?"), ("Black", "?")];
        let mut leading = Vec::with_capacity(12);
        leading.extend(is_xiangqi.then_some(("Game", "Chinese Chess")));
        leading.extend(roster.map(|(name, unknown)| (name, tags.get(name).unwrap_or(unknown))));
        leading.push(("Result", record.result.as_str()));
        leading.extend(variant.map(|variant| ("Variant", variant)));
        leading.extend(fen.iter().flat_map(|fen| [("SetUp", "1"), ("FEN", fen.as_str())]));
        leading.extend(is_xiangqi.then_some(("Format", format_name(notation))));

        let is_written = |name| matches!(name, "SetUp" | "FEN") || leading.iter().any(|&(own, _)| own == name);
        for (name, value) in leading.iter().copied().chain(tags.iter().filter(|&(name, _)| !is_written(name))) {
            self.tag(name, value);
        }
        self.text.push('\n');
        self.line_start = self.text.len();
    }

    fn tag(&mut self, name: &str, value: &str) {
        let name = self.cleaned(name, |c| (!c.is_ascii_alphanumeric() && !"_+#=:-".contains(c)).then_some('_'));
        let value = self.cleaned(value, |c| (c.is_control() && c != '\t').then_some(' '));
        let is_plain = !value.bytes().any(|byte| byte == b'\\' || byte == b'"');
        let value = if is_plain { value } else { value.replace('\\', "\\\\").replace('"', "\\\"").into() };
        self.text.extend(["[", if name.is_empty() { "_" } else { &name }, " \"", &value, "\"]\n"]);
    }

    /// The text with the characters replaced that PGN cannot hold in its place, or that a terminal would obey.
    fn cleaned<'t>(&mut self, text: &'t str, replacement: impl Fn(char) -> Option<char>) -> Cow<'t, str> {
        if text.chars().all(|c| replacement(c).is_none()) {
            return text.into();
        }
        Loss::Characters.note(&mut self.losses);
        text.chars().map(|c| replacement(c).unwrap_or(c)).collect()
    }

    fn moves<G: Game>(&mut self, record: &Record<G>, notation: Notation) {
        self.comment(&record.notes(NodeId::ROOT).comment_with_commands());
        let mut tasks =
            Vec::from_iter(record.first_child(NodeId::ROOT).map(|id| Task::Line(id, record.start().clone())));
        while let Some(task) = tasks.pop() {
            match task {
                Task::Line(id, before) => self.line(record, id, before, notation, &mut tasks),
                Task::Variations(id, before) => {
                    tasks.extend(record.next_sibling(id).map(|next| Task::Variations(next, before.clone())));
                    tasks.extend([Task::Close, Task::Line(id, before)]);
                    self.put("(");
                    self.is_after_space = true;
                }
                Task::Close => self.text.push(')'),
            }
        }
    }

    /// Writes moves until the line ends or variations interrupt it, which it leaves to `tasks` with its own rest.
    fn line<G: Game>(
        &mut self,
        record: &Record<G>,
        first: NodeId,
        mut position: G,
        notation: Notation,
        tasks: &mut Vec<Task<G>>,
    ) {
        let (mut next, mut needs_number) = (Some(first), true);
        while let Some(id) = next {
            needs_number = self.annotated_move(record, id, &position, notation, needs_number);
            next = record.first_child(id);
            let variation = record.next_sibling(id).filter(|_| !record.starts_variation(id));
            let variations = variation.map(|variation| Task::Variations(variation, position.clone()));
            advance(&mut position, record.move_at(id));
            if let Some(variations) = variations {
                tasks.extend(next.map(|next| Task::Line(next, position)));
                return tasks.push(variations);
            }
        }
    }

    /// Returns whether a comment follows the move, so that the next needs its number again.
    fn annotated_move<G: Game>(
        &mut self,
        record: &Record<G>,
        id: NodeId,
        position: &G,
        notation: Notation,
        needs_number: bool,
    ) -> bool {
        let (mv, notes) = (record.move_at(id), record.notes(id));
        let is_interrupted = self.comment(notes.comment_before.trim());
        let mut word = std::mem::take(&mut self.word);
        word.clear();
        if position.turn() == Color::White || needs_number || is_interrupted {
            let _ = write!(word, "{}", position.move_number());
            word += position.turn().pick(". ", "... ");
        }
        // Chess programs know the null move only as `--`, even among coordinates.
        position.append_move(mv, if mv.is_null() { G::DEFAULT_NOTATION } else { notation }, &mut word);
        self.put(&word);
        self.word = word;
        notes.glyphs.iter().for_each(|glyph| self.put(&format!("${glyph}")));
        self.comment(&notes.comment_with_commands())
    }

    /// A comment is never wrapped, since its own line breaks are kept.
    fn comment(&mut self, comment: &str) -> bool {
        if comment.is_empty() {
            return false;
        }
        // Tags before another opening brace are how the reader knows that a comment was left open.
        let has_tags = comment.contains('\n') && super::scan::next_tag_line(comment).is_some();
        let comment = self.cleaned(comment, |c| match c {
            '{' if has_tags => Some('('),
            '}' => Some(')'),
            _ => (c.is_control() && c != '\n' && c != '\t').then_some(' '),
        });
        self.make_room(comment.len() + 2);
        self.text.extend(["{", &comment, "}"]);
        if let Some(line_end) = memchr::memrchr(b'\n', comment.as_bytes()) {
            self.line_start = self.text.len() - (comment.len() - line_end);
        }
        true
    }

    fn put(&mut self, word: &str) {
        self.make_room(word.len());
        *self.text += word;
    }

    fn make_room(&mut self, bytes: usize) {
        if std::mem::take(&mut self.is_after_space) {
            return;
        }
        let is_full = self.text.len() - self.line_start + 1 + bytes > LINE_BYTES;
        self.text.push(if is_full { '\n' } else { ' ' });
        if is_full {
            self.line_start = self.text.len();
        }
    }
}

/// The value of the `Format` tag, by which xiangqi programs choose their move reader.
fn format_name(notation: Notation) -> &'static str {
    match notation {
        Notation::Coordinate | Notation::Iccs => "ICCS",
        Notation::Chinese | Notation::ChineseTraditional => "Chinese",
        Notation::Vietnamese => "Vietnamese",
        Notation::San | Notation::Wxf => "WXF",
    }
}
