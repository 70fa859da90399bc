//! A game being played, and the one loop that plays it.

use std::time::Duration;

use riverrook_engine::{Signals, WhiteScore};
use riverrook_rules::{Color, Game, History, IllegalMove, Move, Piece, Reason};
use web_time::Instant;

use crate::adjudication::Adjudication;
use crate::clock::{Clock, TimeControl};
use crate::ending::{Cause, Ending};
use crate::player::{Failure, Player, Reply, Thought, Turn};

/// A move made at the board, as opposed to one of the opening that the game was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    pub color: Color,
    pub mv: Move,
    pub elapsed: Duration,
    /// The mover's clock after the move.
    pub clock: Option<Clock>,
    /// Empty for a person's move.
    pub thought: Thought,
}

impl Played {
    /// What the mover thought of the position before its move.
    pub fn score(&self) -> Option<WhiteScore> {
        self.thought.score.map(|score| score.for_white(self.color))
    }
}

/// The moves, clocks and ending of one game. Pairs of things are indexed by [`Color::index`].
#[derive(Clone, Debug)]
pub struct LiveGame<G> {
    history: History<G>,
    /// The last moves of `history`.
    played: Vec<Played>,
    controls: [Option<TimeControl>; 2],
    margin: Duration,
    ending: Option<Ending>,
}

impl<G: Game> LiveGame<G> {
    /// A game that goes on from `opening`, with full clocks.
    pub fn new(opening: History<G>, controls: [Option<TimeControl>; 2]) -> Self {
        let ending = opening.outcome().map(Ending::from);
        Self { history: opening, played: Vec::new(), controls, margin: Duration::ZERO, ending }
    }

    /// Lets a side overstep its clock by `margin` without losing.
    pub fn with_margin(self, margin: Duration) -> Self {
        Self { margin, ..self }
    }

    pub fn history(&self) -> &History<G> {
        &self.history
    }

    pub fn position(&self) -> &G {
        self.history.position()
    }

    /// The moves since the opening.
    pub fn played(&self) -> &[Played] {
        &self.played
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    pub fn clock(&self, color: Color) -> Option<Clock> {
        match self.played_by(color).next_back() {
            Some(last) => last.clock,
            None => self.controls[color.index()].map(Clock::new),
        }
    }

    pub fn thinking_time(&self, color: Color) -> Duration {
        self.played_by(color).map(|played| played.elapsed).sum()
    }

    fn played_by(&self, color: Color) -> impl DoubleEndedIterator<Item = &Played> {
        self.played.iter().filter(move |played| played.color == color)
    }

    /// The pieces that `color` has taken, the most valuable first.
    pub fn captured_by(&self, color: Color) -> Vec<Piece> {
        let moves = self.history.positions().iter().zip(self.history.moves());
        let own_moves = moves.filter(|(position, mv)| position.turn() == color && !mv.is_null());
        let mut roles: Vec<_> = own_moves.filter_map(|(position, &mv)| position.captured(mv)).collect();
        roles.sort_by_key(|role| G::ROLES.iter().rev().position(|other| other == role));
        roles.into_iter().map(|role| role.of(!color)).collect()
    }

    /// What to tell the player to move.
    pub fn turn(&self) -> Turn<G> {
        let color = self.position().turn();
        let (clock, opponent_clock) = (self.clock(color), self.clock(!color));
        Turn { history: self.history.clone(), clock, opponent_clock, margin: self.margin }
    }

    /// Ends the game on time if the side to move, having thought for `elapsed`, has none left.
    pub fn check_flag(&mut self, elapsed: Duration) {
        let color = self.position().turn();
        if self.clock(color).is_some_and(|clock| elapsed > clock.remaining() + self.margin) {
            self.end(Ending::flag_fall(self.position(), color));
        }
    }

    /// Makes a person's move. If it came too late the game ends on time instead. An illegal move, or any move in a
    /// finished game, changes nothing.
    pub fn play(&mut self, mv: Move, elapsed: Duration) -> Result<(), IllegalMove> {
        self.play_reply(Reply { mv, thought: Thought::default() }, elapsed)
    }

    fn play_reply(&mut self, Reply { mv, thought }: Reply, elapsed: Duration) -> Result<(), IllegalMove> {
        if self.ending.is_some() || !self.position().is_legal(mv) {
            return Err(IllegalMove);
        }
        self.check_flag(elapsed);
        if self.ending.is_none() {
            let color = self.position().turn();
            self.history.push(mv)?;
            self.note(color, mv, elapsed, thought);
            self.ending = self.history.outcome().map(Ending::from);
        }
        Ok(())
    }

    /// Presses the clock for a move that is in the history already.
    pub(crate) fn note(&mut self, color: Color, mv: Move, elapsed: Duration, thought: Thought) {
        let mut clock = self.clock(color);
        if let Some(clock) = &mut clock {
            clock.press(elapsed);
        }
        self.played.push(Played { color, mv, elapsed, clock, thought });
    }

    /// Takes a player's answer to [`Self::turn`]. Unlike a person, it loses by an illegal move.
    pub fn accept(&mut self, answer: Result<Reply, Failure>, elapsed: Duration) {
        let color = self.position().turn();
        let illegal = |IllegalMove| Failure::IllegalMove("not a move of this position".to_owned());
        if let Err(failure) = answer.and_then(|reply| self.play_reply(reply, elapsed).map_err(illegal)) {
            // Whatever a player answers after its flag has fallen comes too late.
            if !matches!(failure, Failure::Crashed(_) | Failure::Stalled(_)) {
                self.check_flag(elapsed);
            }
            self.forfeit(color, failure);
        }
    }

    /// Has `player` make the next move, and gives it if it was made. Stopping `signals` leaves the game as it was.
    pub fn ask(
        &mut self,
        player: &mut dyn Player<G>,
        signals: &Signals,
        progress: &mut dyn FnMut(&Thought),
    ) -> Option<&Played> {
        if self.ending.is_some() {
            return None;
        }
        let (turn, plies) = (self.turn(), self.played.len());
        let started = Instant::now();
        let answer = player.think(&turn, signals, progress);
        if !signals.is_stopped() {
            self.accept(answer, started.elapsed());
        }
        self.played.get(plies)
    }

    /// Plays a new game between two players until it ends, `signals` is stopped or `after_move` fails.
    pub fn play_out<E>(
        &mut self,
        mut players: [&mut dyn Player<G>; 2],
        adjudication: Adjudication,
        signals: &Signals,
        mut after_move: impl FnMut(&Self) -> Result<(), E>,
    ) -> Result<(), E> {
        for (color, player) in Color::ALL.into_iter().zip(&mut players) {
            if let Err(failure) = player.new_game(self.history.start()) {
                self.forfeit(color, failure);
            }
        }
        while self.ask(players[self.position().turn().index()], signals, &mut |_| {}).is_some() {
            if let Some(ending) = adjudication.judge(self) {
                self.end(ending);
            }
            after_move(self)?;
        }
        Ok(())
    }

    /// Takes back one ply, with its time, and reopens a finished game.
    pub fn take_back(&mut self) -> Option<Move> {
        let mv = self.history.pop()?;
        self.played.pop();
        self.ending = self.history.outcome().map(Ending::from);
        Some(mv)
    }

    pub fn resign(&mut self, color: Color) {
        self.end(Ending::resignation(self.position(), color));
    }

    /// Whether the engine that plays `color` takes a draw: when it cannot win, thinks that it is losing, or has seen
    /// no advantage by a late move.
    pub fn accepts_draw(&self, color: Color) -> bool {
        const LOSING_CP: i32 = -150;
        const LEVEL_CP: i32 = 20;
        const LATE_MOVE: u16 = 30;
        let most = if self.position().move_number() >= LATE_MOVE { LEVEL_CP } else { LOSING_CP };
        let last_score = self.played_by(color).next_back().and_then(|played| played.thought.centipawns());
        !self.position().can_win(color) || last_score.is_some_and(|cp| cp <= most)
    }

    pub fn agree_draw(&mut self) {
        self.end(Ending::new(None, Cause::Agreement));
    }

    /// Ends the game because a player gave no move.
    pub fn forfeit(&mut self, color: Color, failure: Failure) {
        let (cause, detail) = match failure {
            Failure::Resigned => return self.resign(color),
            Failure::ClaimedDraw => {
                let (side, plies) = (G::KIND.side_name(color), self.position().quiet_plies());
                let detail = Some(format!("claimed by {side} after {plies} plies without a capture"));
                return self.end(Ending { winner: None, cause: Cause::Rules(Reason::MoveLimit), detail });
            }
            Failure::Crashed(detail) => (Cause::Crash, detail),
            Failure::Stalled(detail) => (Cause::Stall, detail),
            Failure::IllegalMove(detail) | Failure::BadAnalysis(detail) => (Cause::IllegalMove, detail),
        };
        self.end(Ending { winner: Some(!color), cause, detail: Some(detail) });
    }

    /// Ends the game, unless it has ended already.
    pub fn end(&mut self, ending: Ending) {
        self.ending.get_or_insert(ending);
    }
}
