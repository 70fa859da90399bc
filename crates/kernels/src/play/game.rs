//! What happens at the root: deepening, playing a move, and beginning the next game.

use riverrook_knowledge::{Knowledge, Value};
use riverrook_rules::{Move, zobrist};

use super::custom::{LOPSIDED, OPENING_DEPTH, OPENING_PLIES, node_factor};
use super::player::{Cursor, Frame, Phase, Player};
use super::{End, Play, Referee};
use crate::machine::take_number;
use crate::words::{load, store};

const ASPIRATION_DEPTH: u8 = 3;
const ASPIRATION_WINDOW: i32 = 70;
const MOST_ITERATIONS: u8 = 20;
/// A longer game is a draw.
const MOST_PLIES: u16 = 500;

/// A move that a player has made. A game that is dropped is followed by a first ply without having ended.
#[derive(Clone, Copy, Debug)]
pub struct Ply {
    pub player: u32,
    pub mv: Move,
    /// For the mover. A move of the opening has none.
    pub score: Option<i16>,
    pub is_first: bool,
    pub end: Option<End>,
}

/// How far a game has come.
#[derive(Debug)]
pub(super) struct Course {
    dice: u64,
    plies: u16,
    opening_plies: u16,
    referee: Referee,
}

impl Course {
    #[inline(always)]
    fn is_opening(&self) -> bool {
        self.plies < self.opening_plies
    }

    /// In the opening, what decides the moves that are offered.
    #[inline(always)]
    pub fn opening_dice(&self) -> Option<u64> {
        self.is_opening().then_some(self.dice ^ u64::from(self.plies) << 16)
    }

    #[inline(always)]
    fn roll(&mut self, sides: u32) -> u32 {
        self.dice = zobrist::mix(self.dice);
        (self.dice >> 32) as u32 % sides
    }
}

impl<G: Knowledge> Player<G> {
    /// Searches the root again, or deeper, or has its move played. The root keeps its evaluation and its list of moves.
    #[inline(always)]
    pub(super) fn end_iteration(&mut self, at: &mut Cursor, soft_nodes: u32) {
        let Frame { best_move, beta, evaluation, in_check, improving, end, reach, .. } = load(&self.frames[0]);
        let mut frame = Frame { depth: at.iteration as i8, evaluation, in_check, improving, end, reach, ..Frame::ROOT };
        let is_spent = at.nodes / node_factor(self.line.at(at.place())) >= soft_nodes;
        let last_iteration = if self.course.is_opening() { OPENING_DEPTH } else { MOST_ITERATIONS };
        at.phase = Phase::Pick;
        if best_move.is_null() {
            // Either the score is below the window, or the opening has led to mate or offered no move.
            if at.iteration == 1 {
                at.phase = Phase::NewGame;
            }
        } else if at.score >= beta {
            frame.depth -= 1;
        } else if is_spent || at.iteration == last_iteration || at.score.is_mate() {
            at.phase = Phase::Move;
            return;
        } else {
            (at.iteration, frame.depth) = (at.iteration + 1, frame.depth + 1);
            if at.iteration >= ASPIRATION_DEPTH && !at.score.is_decisive() {
                (frame.alpha, frame.beta) = (at.score - ASPIRATION_WINDOW, at.score + ASPIRATION_WINDOW);
            }
        }
        store(&mut self.frames[0], &frame);
    }

    /// Plays the move that was found, or begins a game, and starts the next search.
    #[inline(always)]
    pub(super) fn go_on(&mut self, at: &mut Cursor, play: &Play<G>, player: u32) {
        if at.phase == Phase::NewGame || self.make_move(at, play, player) {
            let course = &mut self.course;
            course.dice ^= zobrist::mix(play.seed) ^ u64::from(player);
            course.opening_plies = OPENING_PLIES[course.roll(OPENING_PLIES.len() as u32) as usize] as u16;
            (course.plies, course.referee) = (0, Referee::new(play.middlegames, |sides| course.roll(sides)));
            (at.root, at.salt) = (0, course.roll(u32::MAX));
            // SAFETY: the launch points to a position.
            self.line.begin(unsafe { &*play.start });
        }
        self.start_search(at);
    }

    #[inline(always)]
    pub(super) fn start_search(&mut self, at: &mut Cursor) {
        (at.ply, at.iteration, at.nodes, at.phase) = (0, 1, 0, Phase::Evaluate);
        store(&mut self.frames[0], &Frame { depth: 1, reach: at.root, ..Frame::ROOT });
    }

    /// Returns whether the game is over.
    #[inline(always)]
    fn make_move(&mut self, at: &mut Cursor, play: &Play<G>, player: u32) -> bool {
        let (root, score, course) = (at.place(), at.score, &mut self.course);
        let is_opening = course.is_opening();
        if course.plies == course.opening_plies && score.0.abs() > LOPSIDED {
            return true;
        }
        let mv = self.frames[0].best_move;
        self.line.advance(root, mv);
        course.plies += 1;

        let after = self.line.at(root + 1);
        let (mover, reach) = (!after.turn(), if after.quiet_plies() == 0 { 0 } else { root + 1 });
        let ended = |score: Value| match score {
            Value::DRAW => End::Drawn,
            _ => End::Won(if score.is_win() { mover } else { !mover }),
        };
        let by_rule = self.line.verdict(root + 1, reach, root + 1).map(|score| ended(-score));
        let forced = if is_opening {
            by_rule
        } else if score.is_mate() {
            Some(ended(score))
        } else if after.count_moves() == 0 {
            Some(if G::STALEMATE_LOSES || after.in_check() { End::Won(mover) } else { End::Drawn })
        } else {
            by_rule.or((course.plies == MOST_PLIES).then_some(End::Drawn))
        };
        let end = if is_opening { forced } else { course.referee.judge(after, score, forced) };

        let score = (!is_opening).then_some(score.0 as i16);
        let ply = Ply { player, mv, score, is_first: course.plies == 1, end: end.filter(|_| !is_opening) };
        // SAFETY: the log has room for a ply at each chance to move.
        unsafe { play.log.add(take_number(play.logged) as usize).write(ply) };
        if reach == 0 {
            self.line.begin_at(root + 1);
        }
        at.root = reach as u8;
        end.is_some()
    }
}
