//! Writes PGN in export form: the seven tags first and the others sorted, glyphs as numbers, lines under 80 columns.

use std::borrow::Cow;

use riverrook_rules::{Color, Game, GameKind, Move, Notation};

use super::start::{Rules, is_xiangqi};
use super::wrapping::{self, LINE_BYTES};
use super::{standard_start, tag_pair};
use crate::notes::push_number;
use crate::{Loss, NodeId, Notes, Record};

/// Appends a game and a blank line, and returns what had to be changed.
pub fn write<G: Game>(record: &Record<G>, notation: Notation, text: &mut String) -> Vec<Loss> {
    let notation = if notation.suits(G::KIND) { notation } else { G::DEFAULT_NOTATION };
    let mut pen = Pen { line_start: 0, opens_variation: false, losses: Vec::new(), notation, text };
    pen.tags(record);
    pen.moves(record);
    pen.word(|text| *text += record.result.as_str());
    *pen.text += "\n\n";
    pen.losses
}

/// The name of the rules, which plain chess needs only where its own tags would mislead a reader.
fn variant<G: Game>(record: &Record<G>) -> Option<&'static str> {
    match (G::KIND, Rules::of(&record.tags, None)) {
        (GameKind::Xiangqi, _) => Some("xiangqi"),
        (GameKind::Chess, _) if record.start().is_chess960() => Some("Chess960"),
        (GameKind::Chess, Ok(Rules { game: None | Some(GameKind::Chess), chess960: false })) => None,
        (GameKind::Chess, _) => Some("Chess"),
    }
}

struct Pen<'a> {
    text: &'a mut String,
    line_start: usize,
    /// Whether the next word has a parenthesis before it.
    opens_variation: bool,
    notation: Notation,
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
    fn tags<G: Game>(&mut self, record: &Record<G>) {
        let (tags, start) = (&record.tags, record.start());
        let names_game = match G::KIND {
            GameKind::Chess => false,
            GameKind::Xiangqi => true,
        };
        let first_side = if tags.get("White").is_some() { "White" } else { G::KIND.side_name(Color::White) };
        let is_standard = start.key() == standard_start::<G>().key() && start.move_number() == 1;
        let fen = (!is_standard || start.quiet_plies() > 0 || start.is_chess960()).then(|| start.fen());

        let roster =
            [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), (first_side, "?"), ("Black", "?")];
        let mut all = Vec::with_capacity(12 + tags.iter().len());
        // Xiangqi programs know their files by this first line.
        all.extend(names_game.then_some(("Game", "Chinese Chess")));
        if names_game && tags.known("Game").is_some_and(|name| !is_xiangqi(name)) {
            self.losses.push(Loss::Tags(vec!["Game".into()]));
        }
        all.extend(roster.map(|(name, unknown)| (name, tags.get(name).unwrap_or(unknown))));
        all.push(("Result", record.result.as_str()));
        let leading = all.len();
        all.extend(variant(record).map(|variant| ("Variant", variant)));
        all.extend(fen.iter().flat_map(|fen| [("SetUp", "1"), ("FEN", fen.as_str())]));
        all.extend(names_game.then_some(("Format", format_name(self.notation))));

        let made = all.len();
        for (name, value) in tags.iter().filter(|(name, _)| !matches!(*name, "SetUp" | "FEN")) {
            if all[..made].iter().all(|&(own, _)| own != name) {
                all.push((name, value));
            }
        }
        all[leading..].sort_unstable_by_key(|&(name, _)| name);
        for (name, value) in all {
            self.tag(name, value);
        }
        self.text.push('\n');
        self.line_start = self.text.len();
    }

    fn tag(&mut self, name: &str, value: &str) {
        let is_plain = |byte| (b' '..=b'~').contains(&byte) && byte != b'\\' && byte != b'"';
        if !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric()) && value.bytes().all(is_plain) {
            return self.tag_line(name, value);
        }
        let name = self.cleaned(name, |c| (!c.is_ascii_alphanumeric() && !"_+#=:-".contains(c)).then_some('_'));
        let value = self.cleaned(value, |c| (c.is_control() && c != '\t').then_some(' '));
        self.tag_line(if name.is_empty() { "_" } else { &name }, &value.replace('\\', "\\\\").replace('"', "\\\""));
    }

    fn tag_line(&mut self, name: &str, value: &str) {
        self.text.push('[');
        *self.text += name;
        *self.text += " \"";
        *self.text += value;
        *self.text += "\"]\n";
    }

    /// The text with the characters replaced that PGN cannot hold in its place, or that a terminal would obey.
    fn cleaned<'t>(&mut self, text: &'t str, replacement: impl Fn(char) -> Option<char>) -> Cow<'t, str> {
        if text.chars().all(|c| replacement(c).is_none()) {
            return text.into();
        }
        Loss::Characters.note(&mut self.losses);
        text.chars().map(|c| replacement(c).unwrap_or(c)).collect()
    }

    fn moves<G: Game>(&mut self, record: &Record<G>) {
        self.notes(record.notes(NodeId::ROOT));
        let mut tasks =
            Vec::from_iter(record.first_child(NodeId::ROOT).map(|id| Task::Line(id, record.start().clone())));
        while let Some(task) = tasks.pop() {
            match task {
                Task::Line(id, before) => self.line(record, id, before, &mut tasks),
                Task::Variations(id, before) => {
                    tasks.extend(record.next_sibling(id).map(|next| Task::Variations(next, before.clone())));
                    tasks.extend([Task::Close, Task::Line(id, before)]);
                    self.opens_variation = true;
                }
                Task::Close if self.text.len() - self.line_start < LINE_BYTES => self.text.push(')'),
                Task::Close => self.word(|text| text.push(')')),
            }
        }
    }

    /// Writes moves until the line ends or variations interrupt it, which it leaves to `tasks` with its own rest.
    fn line<G: Game>(&mut self, record: &Record<G>, first: NodeId, mut position: G, tasks: &mut Vec<Task<G>>) {
        let (mut next, mut needs_number) = (Some(first), true);
        while let Some(id) = next {
            next = record.first_child(id);
            let variation = record.next_sibling(id).filter(|_| !record.starts_variation(id));
            if let Some(variation) = variation {
                let variations = Task::Variations(variation, position.clone());
                self.annotated_move(record.move_at(id), record.notes(id), &mut position, needs_number);
                tasks.extend(next.map(|next| Task::Line(next, position)));
                return tasks.push(variations);
            }
            needs_number = self.annotated_move(record.move_at(id), record.notes(id), &mut position, needs_number);
        }
    }

    /// Writes and plays a move. Returns whether a comment follows it, so that the next needs its number again.
    #[inline]
    fn annotated_move<G: Game>(&mut self, mv: Move, notes: &Notes, position: &mut G, needs_number: bool) -> bool {
        let is_interrupted = !notes.comment_before.is_empty() && self.comment(notes.comment_before.trim());
        // Chess programs know the null move only as `--`, even among coordinates.
        let notation = if mv.is_null() { G::DEFAULT_NOTATION } else { self.notation };
        self.word(|text| {
            if position.turn() == Color::White || needs_number || is_interrupted {
                push_number(text, position.move_number().into(), 1);
                if position.turn() == Color::Black {
                    *text += "..";
                }
                *text += ". ";
            }
            position.write_and_play(mv, notation, text);
        });
        for &glyph in &notes.glyphs {
            self.word(|text| {
                text.push('$');
                push_number(text, glyph.into(), 1);
            });
        }
        self.notes(notes)
    }

    #[inline]
    fn notes(&mut self, notes: &Notes) -> bool {
        if notes.comment.is_empty() && notes.has_commands() {
            self.word(|text| {
                text.push('{');
                notes.push_commands(text);
                text.push('}');
            });
            return true;
        }
        !notes.comment.is_empty() && self.comment(&notes.comment_with_commands())
    }

    fn comment(&mut self, comment: &str) -> bool {
        if comment.is_empty() {
            return false;
        }
        // Tags before another opening brace are how the reader knows that a comment was left open.
        let has_tags = comment.contains('\n') && tag_pair::next_tag_line(comment).is_some();
        let comment = self.cleaned(comment, |c| match c {
            '{' if has_tags => Some('('),
            '}' => Some(')'),
            _ => (c.is_control() && c != '\n' && c != '\t').then_some(' '),
        });
        let comment = format!("{{{comment}}}");
        // One that fits on a line stays whole.
        let is_short = comment.len() < LINE_BYTES && !comment.contains('\n');
        let head = comment.find([' ', '\n']).filter(|_| !is_short).unwrap_or(comment.len());
        self.word(|text| *text += &comment[..head]);
        wrapping::wrap(&comment[head..], self.text, &mut self.line_start);
        true
    }

    /// Writes something that stays on one line, after a space or, if it turns out not to fit, a line break.
    #[inline]
    fn word(&mut self, write: impl FnOnce(&mut String)) {
        let space = self.text.len();
        let is_first = space == self.line_start;
        self.text.extend((!is_first).then_some(' '));
        self.text.extend(std::mem::take(&mut self.opens_variation).then_some('('));
        write(self.text);
        if !is_first && self.text.len() - self.line_start > LINE_BYTES {
            self.text.replace_range(space..=space, "\n");
            self.line_start = space + 1;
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
