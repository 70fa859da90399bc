//! Builds a tree from tokens, checking every move. A fault costs the rest of its line and nothing else.

use riverrook_rules::notation::{Dialect, looks_like_move, narrow};
use riverrook_rules::{Game, Move, MoveError};

use super::heading::is_move_number;
use super::symbols;
use super::token::{Kind, Token};
use crate::record::advance;
use crate::warning::Faults;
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
    /// The last move number as written, and as the position counted it. A FEN may count from elsewhere.
    number: Option<(u32, u16)>,
}

impl<G> Line<G> {
    fn new(node: NodeId, position: G, offset: usize) -> Self {
        Self { node, position, has_moves: false, before: None, offset, number: None }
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

pub fn replay<G: Game>(start: &G, text: &str, tokens: &[Token], dialect: Dialect) -> Replay<G> {
    let mut record = Record::new(start.clone());
    record.reserve(tokens.iter().filter(|token| token.kind == Kind::Word).count());
    let mut replayer = Replayer {
        text,
        tokens: tokens.iter(),
        has_variations: tokens.iter().any(|token| token.kind == Kind::Open),
        line: Line::new(NodeId::ROOT, start.clone(), 0),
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
    replayer.keep_preamble();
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

impl<G: Game> Replayer<'_, G> {
    /// Prose between the tags and the first move number becomes a comment.
    fn keep_preamble(&mut self) {
        let tokens = self.tokens.as_slice();
        let Some(length) = tokens.iter().position(|&token| is_move_number(self.text, token)) else { return };
        let first_word = tokens[..length].iter().find(|token| token.kind == Kind::Word);
        if first_word.is_some_and(|word| !looks_like_move(word.text(self.text))) {
            let words = tokens[..length].iter().filter(|token| token.kind != Kind::Position);
            words.for_each(|word| self.replay.record.notes_mut(NodeId::ROOT).add_comment(word.text(self.text)));
            self.tokens = tokens[length..].iter();
        }
    }

    #[inline]
    fn take(&mut self, token: Token) -> Result<(), Limit> {
        match token.kind {
            Kind::Word => self.play(token)?,
            Kind::Comment if self.enclosing.is_empty() => self.annotate(self.line.node, token),
            Kind::Comment | Kind::Glyph(_) if self.line.has_moves => self.annotate(self.line.node, token),
            Kind::Comment | Kind::Glyph(_) => self.introduction.push(token),
            Kind::Open => self.open(token)?,
            Kind::Close => self.close(token),
            Kind::Number => self.check_number(token),
            Kind::Result(_) | Kind::Position => {}
        }
        Ok(())
    }

    #[inline]
    fn check_number(&mut self, token: Token) {
        let written = match *token.text(self.text).as_bytes() {
            [ones, b'.', ..] => u32::from(ones - b'0'),
            [tens, ones @ b'0'..=b'9', b'.', ..] => u32::from(tens - b'0') * 10 + u32::from(ones - b'0'),
            _ if is_move_number(self.text, token) => {
                let digits = token.text(self.text).chars().map_while(|c| narrow(c).to_digit(10));
                digits.take(9).fold(0, |number, digit| number * 10 + digit)
            }
            _ => return,
        };
        let counted = self.line.position.move_number();
        if let Some((last_written, last_counted)) = self.line.number.replace((written, counted))
            && written > last_written + u32::from(counted.saturating_sub(last_counted)).max(1)
        {
            self.replay.faults.add(token.start(), Problem::SkippedNumber(last_written, written));
        }
    }

    fn annotate(&mut self, node: NodeId, token: Token) {
        let notes = self.replay.record.notes_mut(node);
        match token.kind {
            Kind::Glyph(glyph) => notes.glyphs.push(glyph),
            _ => notes.add_comment(token.text(self.text)),
        }
    }

    #[inline]
    fn play(&mut self, token: Token) -> Result<(), Limit> {
        let word = token.text(self.text);
        self.replay.has_letter_p |= word.starts_with('P');
        let mv = match self.read_move(word) {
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
                    Kind::Comment => {
                        self.replay.record.notes_mut(self.line.node).add_comment_before(token.text(self.text));
                    }
                    _ => self.annotate(self.line.node, token),
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn read_move(&self, word: &str) -> Result<Move, Problem> {
        let position = &self.line.position;
        if symbols::is_null_move(word) {
            return if position.in_check() { Err(Problem::NullMoveInCheck) } else { Ok(Move::NULL) };
        }
        Ok(position.read_move_in(word, self.replay.dialect)?)
    }

    #[cold]
    fn give_up_line(&mut self, token: Token, problem: Problem) {
        self.replay.has_bad_move = true;
        self.replay.has_unreadable_move |= matches!(problem, Problem::Move(MoveError::Unreadable { .. }));
        self.replay.faults.add_at_move(token.start(), &self.line.position, problem);
        if self.enclosing.is_empty() {
            self.tokens = [].iter();
        } else if let Some(close) = self.skip_variation() {
            self.close(close);
        }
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
            self.replay.faults.add(token.start(), Problem::EarlyVariation);
            self.skip_variation();
            return Ok(());
        };
        if self.enclosing.len() >= limits::NESTING.into() {
            return Err(Limit::Nesting);
        }
        self.enclosing.push(std::mem::replace(&mut self.line, Line::new(parent, before, token.start())));
        Ok(())
    }

    fn close(&mut self, token: Token) {
        let Some(outer) = self.enclosing.pop() else {
            return self.replay.faults.add(token.start(), Problem::StrayParenthesis);
        };
        self.line = outer;
        // A variation without moves leaves its comments to the move that it follows.
        for token in std::mem::take(&mut self.introduction).into_iter().filter(|token| token.kind == Kind::Comment) {
            self.annotate(self.line.node, token);
        }
    }
}
