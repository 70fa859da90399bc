//! Builds a tree from tokens, checking every move. After a fault, the rest of its line is kept as text.

use riverrook_rules::notation::{Dialect, looks_like_move};
use riverrook_rules::{Game, Move, MoveError};

use super::heading::is_move_number;
use super::numbers::{Fit, Number, Numbering};
use super::prose::is_meant_as_move;
use super::symbols;
use super::token::{Kind, Token};
use crate::record::advance;
use crate::warning::{Faults, Rest};
use crate::{Limit, NodeId, Problem, Record, limits};

/// The outcome of reading a game's moves in one dialect.
pub struct Replay<G> {
    pub record: Record<G>,
    pub dialect: Dialect,
    pub faults: Faults,
    pub has_bad_move: bool,
    /// Whether some text did not even have the form of a move.
    pub has_unreadable_move: bool,
    pub is_past_limit: bool,
    /// Whether a move starts with `P`, a pawn in English and a knight in Dutch.
    pub has_letter_p: bool,
}

impl<G: Game> Replay<G> {
    /// Orders readings: by the moves that they make sense of, then by whether they at least recognise the others.
    pub fn merit(&self) -> (usize, bool) {
        (self.record.move_count(), !self.has_unreadable_move)
    }

    pub fn has_moves_of(&self, other: &Self) -> bool {
        fn moves<G: Game>(record: &Record<G>) -> impl Iterator<Item = Move> {
            record.walk().map(|(id, _)| record.move_at(id))
        }
        moves(&self.record).eq(moves(&other.record))
    }
}

/// The main line, or a variation that is open.
struct Line<G> {
    node: NodeId,
    position: G,
    has_moves: bool,
    /// The position before the line's last move, kept only in games with variations.
    before: Option<G>,
    /// Where the parenthesis stands that opened it.
    offset: usize,
    numbering: Numbering,
}

impl<G> Line<G> {
    fn new(node: NodeId, position: G, offset: usize, numbering: Numbering) -> Self {
        Self { node, position, has_moves: false, before: None, offset, numbering }
    }
}

struct Replayer<'a, G> {
    text: &'a str,
    tokens: std::slice::Iter<'a, Token>,
    has_variations: bool,
    line: Line<G>,
    enclosing: Vec<Line<G>>,
    /// Comments and glyphs that wait for the first move of the line.
    introduction: Vec<Token>,
    replay: Replay<G>,
}

/// The moves of a game, before they are read.
#[derive(Clone, Copy)]
pub struct Movetext<'a> {
    /// The text that the tokens point into. It ends with the moves.
    pub text: &'a str,
    pub tokens: &'a [Token],
    pub has_fen: bool,
}

/// Reads a legal move, or a null move.
#[inline]
pub fn read_move<G: Game>(position: &G, word: &str, dialect: Dialect) -> Result<Move, Problem> {
    if symbols::is_null_move(word) {
        return if position.in_check() { Err(Problem::NullMoveInCheck) } else { Ok(Move::NULL) };
    }
    Ok(position.read_move_in(word, dialect)?)
}

pub fn replay<G: Game>(start: &G, Movetext { text, tokens, has_fen }: Movetext, dialect: Dialect) -> Replay<G> {
    let mut record = Record::new(start.clone());
    record.reserve(tokens.iter().filter(|token| token.kind == Kind::Word).count());
    let mut replayer = Replayer {
        text,
        tokens: tokens.iter(),
        has_variations: tokens.iter().any(|token| token.kind == Kind::Open),
        line: Line::new(NodeId::ROOT, start.clone(), 0, Numbering::new(start, has_fen, text, tokens)),
        enclosing: Vec::new(),
        introduction: Vec::new(),
        replay: Replay {
            record,
            dialect,
            faults: Faults::default(),
            has_bad_move: false,
            has_unreadable_move: false,
            is_past_limit: false,
            has_letter_p: false,
        },
    };
    replayer.keep_preamble(has_fen);
    while let Some(&token) = replayer.tokens.next() {
        if let Err(limit) = replayer.take(token) {
            replayer.replay.faults.add_at_move(token.start(), &replayer.line.position, limit);
            replayer.replay.is_past_limit = true;
            return replayer.replay;
        }
    }
    if !replayer.enclosing.is_empty() {
        replayer.replay.faults.add(replayer.line.offset, Problem::UnclosedVariation);
    }
    replayer.replay
}

impl<'a, G: Game> Replayer<'a, G> {
    /// Prose between the tags and the first move number becomes a comment, unless it stands in place of moves.
    fn keep_preamble(&mut self, has_fen: bool) {
        let (text, tokens) = (self.text, self.tokens.as_slice());
        let Some(length) = tokens.iter().position(|&token| is_move_number(text, token)) else { return };
        let mut words = tokens[..length].iter().filter(|token| token.kind == Kind::Word).map(|word| word.text(text));
        if words.clone().next().is_none_or(looks_like_move) {
            return;
        }
        let number = Number::of(tokens[length], text);
        let is_at_start = number.is_some_and(|number| self.line.numbering.announces(number, &self.line.position));
        if is_at_start || (has_fen && !words.any(is_meant_as_move)) {
            let notes = self.replay.record.notes_mut(NodeId::ROOT);
            let prose = Vec::from_iter(tokens[..length].iter().filter(|token| token.kind != Kind::Position));
            let whole = &text[prose[0].start()..tokens[length].start()];
            if prose.len() < length || whole.contains(['[', '{', '}', '<']) {
                prose.iter().for_each(|token| notes.add_comment(&token.unwrapped(text)));
            } else {
                notes.add_comment(whole);
            }
            self.tokens = tokens[length..].iter();
        }
    }

    #[inline]
    fn take(&mut self, token: Token) -> Result<(), Limit> {
        match token.kind {
            Kind::Word => self.play(token)?,
            Kind::Comment | Kind::Labelled | Kind::Glyph(_) => self.note(token),
            Kind::Open => self.open(token)?,
            Kind::Close => self.close(token),
            Kind::Number => self.check_number(token),
            Kind::Result(_) | Kind::Position => {}
        }
        Ok(())
    }

    #[inline]
    fn check_number(&mut self, token: Token) {
        let (line, number) = (&mut self.line, Number::of(token, self.text));
        let Some(number) = number.filter(|&number| line.numbering.is_move_number(number, &line.position)) else {
            return self.note(token);
        };
        // A list may end in a number that waits for its move.
        if !self.tokens.as_slice().first().is_some_and(|next| matches!(next.kind, Kind::Word | Kind::Comment)) {
            return;
        }
        match line.numbering.check(number, &line.position) {
            Fit::Fits => {}
            Fit::Jumps(from) => self.replay.faults.add(token.start(), Problem::SkippedNumber(from, number.value)),
            Fit::WrongSide => {
                let written = format!("{}{}", number.value, if number.is_reply { "..." } else { "." });
                self.give_up_line(token, Problem::WrongSide(written));
            }
        }
    }

    /// Adds a glyph or a comment to the last move, or keeps it for the first.
    #[inline]
    fn note(&mut self, token: Token) {
        let is_about_game = self.enclosing.is_empty() && !matches!(token.kind, Kind::Glyph(_));
        if self.line.has_moves || is_about_game {
            self.annotate(self.line.node, token);
        } else {
            self.introduction.push(token);
        }
    }

    fn annotate(&mut self, node: NodeId, token: Token) {
        let notes = self.replay.record.notes_mut(node);
        match token.kind {
            Kind::Glyph(glyph) => notes.glyphs.push(glyph),
            _ => notes.add_comment(&token.unwrapped(self.text)),
        }
    }

    #[inline]
    fn play(&mut self, token: Token) -> Result<(), Limit> {
        let word = token.text(self.text);
        self.replay.has_letter_p |= word.starts_with('P');
        let mv = match read_move(&self.line.position, word, self.replay.dialect) {
            Ok(mv) => mv,
            Err(_) if word.starts_with(['$', '＄']) => {
                self.replay.faults.add(token.start(), Problem::UnknownGlyph(word.into()));
                return Ok(());
            }
            Err(problem) => {
                self.give_up_line(token, problem);
                return Ok(());
            }
        };
        let line = &mut self.line;
        line.node = self.replay.record.add(line.node, mv)?;
        if self.has_variations {
            line.before = Some(line.position.clone());
        }
        advance(&mut line.position, mv);
        if !std::mem::replace(&mut line.has_moves, true) {
            for token in std::mem::take(&mut self.introduction) {
                match token.kind {
                    Kind::Glyph(_) => self.annotate(self.line.node, token),
                    _ => self.replay.record.notes_mut(self.line.node).add_comment_before(&token.unwrapped(self.text)),
                }
            }
        }
        Ok(())
    }

    #[cold]
    fn give_up_line(&mut self, token: Token, problem: Problem) {
        self.replay.has_bad_move = true;
        self.replay.has_unreadable_move |= matches!(problem, Problem::Move(MoveError::Unreadable { .. }));
        let is_variation = !self.enclosing.is_empty();
        let end = if is_variation { self.skip_variation() } else { self.skip_to_result() };
        let rest = Rest { after: self.last_move(), is_variation, text: self.text_between(token, end) };
        self.replay.faults.end_line(token.start(), &self.line.position, problem, rest);
        if let Some(close) = end.filter(|_| is_variation) {
            self.close(close);
        }
    }

    /// A variation without moves leaves its text to the move that it follows.
    fn last_move(&self) -> NodeId {
        self.enclosing.last().filter(|_| !self.line.has_moves).unwrap_or(&self.line).node
    }

    fn text_between(&self, first: Token, end: Option<Token>) -> &'a str {
        let text = &self.text[first.start()..end.map_or(self.text.len(), Token::start)];
        text.strip_suffix("}END").unwrap_or(text)
    }

    /// Returns the result that ends the game. The comments after that are still read.
    fn skip_to_result(&mut self) -> Option<Token> {
        let tokens = self.tokens.as_slice();
        let last = tokens.iter().rposition(|token| token.kind != Kind::Comment);
        let result = last.filter(|&index| matches!(tokens[index].kind, Kind::Result(_)));
        self.tokens = tokens[result.unwrap_or(tokens.len())..].iter();
        result.map(|index| tokens[index])
    }

    /// Returns the parenthesis that ends the innermost open variation.
    fn skip_variation(&mut self) -> Option<Token> {
        let mut depth = 1;
        self.tokens.by_ref().copied().find(|token| {
            depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
            depth == 0
        })
    }

    fn open(&mut self, token: Token) -> Result<(), Limit> {
        let Some((parent, before)) = self.replay.record.parent(self.line.node).zip(self.line.before.clone()) else {
            // A flood of parentheses gets the answer that names the limit.
            let run = self.tokens.clone().take(limits::NESTING.into()).take_while(|next| next.kind == Kind::Open);
            if self.enclosing.len() + run.count() >= limits::NESTING.into() {
                return Err(Limit::Nesting);
            }
            let close = self.skip_variation();
            let text = &self.text[token.start()..close.map_or(self.text.len(), Token::end)];
            let rest = Rest { after: self.last_move(), is_variation: true, text };
            self.replay.faults.keep(&self.line.position, &Problem::EarlyVariation, rest);
            self.replay.faults.add(token.start(), Problem::EarlyVariation);
            return Ok(());
        };
        if self.enclosing.len() >= limits::NESTING.into() {
            return Err(Limit::Nesting);
        }
        let mut variation = Line::new(parent, before, token.start(), self.line.numbering.for_variation());
        // A line that goes on from the last move, rather than replacing it, starts from that move played again.
        let first = self.tokens.clone().find(|next| !matches!(next.kind, Kind::Comment | Kind::Glyph(_)));
        let number = first.and_then(|&first| Number::of(first, self.text));
        if number.is_some_and(|number| self.line.numbering.announces(number, &self.line.position)) {
            variation.node = self.replay.record.add(parent, self.replay.record.move_at(self.line.node))?;
            variation.before = Some(std::mem::replace(&mut variation.position, self.line.position.clone()));
            variation.has_moves = true;
        }
        self.enclosing.push(std::mem::replace(&mut self.line, variation));
        Ok(())
    }

    fn close(&mut self, token: Token) {
        let Some(outer) = self.enclosing.pop() else {
            return self.replay.faults.add(token.start(), Problem::StrayParenthesis);
        };
        self.line = outer;
        // A variation without moves leaves its comments to the move that it follows.
        for token in
            std::mem::take(&mut self.introduction).into_iter().filter(|token| !matches!(token.kind, Kind::Glyph(_)))
        {
            self.annotate(self.line.node, token);
        }
    }
}
