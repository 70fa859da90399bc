//! One connection: which command does what.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use riverrook_rules::notation::excerpt;
use riverrook_rules::{Game, GameKind, with_game};

use crate::go::Go;
use crate::lines::{MAX_LINE_BYTES, Output};
use crate::options::{self, Change, Options, first_word};
use crate::report::Style;
use crate::seat::{self, Context, Seat, Ticket};
use crate::worker::Worker;
use crate::{Dialect, genfens};

/// The game that UCCI and Cyclone's dialect of UCI were made for.
const UCCI_GAME: GameKind = GameKind::Xiangqi;

pub struct Session {
    seat: Box<dyn Seat>,
    /// The searches that are running or queued.
    tickets: Vec<Arc<Ticket>>,
    link: Link,
}

/// The part of the session that the seat borrows.
struct Link {
    /// Whether the GUI counts every game's ranks from 1, as one does that starts in chess and sets `UCI_Variant`.
    ranks_from_one: bool,
    game: GameKind,
    options: Options,
    worker: Worker,
    output: Output,
}

impl Link {
    fn context(&self) -> Context<'_> {
        let first_rank = if self.ranks_from_one { 1 } else { with_game!(self.game, G => G::FIRST_RANK) };
        let style = Style { dialect: self.output.dialect, first_rank, show_wdl: self.options.show_wdl };
        Context { options: &self.options, style, worker: &self.worker, output: &self.output }
    }
}

impl Session {
    pub fn new(game: GameKind, output: Output) -> Self {
        let ranks_from_one = with_game!(game, G => G::FIRST_RANK) == 1;
        let (options, worker) = (Options::default(), Worker::start());
        Self {
            seat: seat::new(game),
            tickets: Vec::new(),
            link: Link { ranks_from_one, game, options, worker, output },
        }
    }

    /// Carries out one line. Words before the first known command are skipped, as UCI asks.
    pub fn execute(&mut self, line: &str) -> ControlFlow<()> {
        self.tickets.retain(|ticket| !ticket.answered.load(SeqCst));
        let mut rest = line;
        loop {
            let (word, arguments) = first_word(rest);
            match word {
                "uci" => self.greet(Dialect::Uci),
                "ucci" | "ucicyclone" => {
                    self.change_to_ucci_game();
                    self.greet(if word == "ucci" { Dialect::Ucci } else { Dialect::Uci });
                }
                "isready" => self.answer_ready(),
                "setoption" => self.set_option(arguments),
                "ucinewgame" => self.seat.apply(Change::NewGame, self.link.context()),
                "position" => self.set_position(arguments),
                // Cyclone's GUIs leave out the word `position`. Behind an unknown word these may mean anything.
                "fen" | "startpos" if rest.len() == line.len() => self.set_cyclone_position(rest),
                "banmoves" => self.seat.ban(arguments, self.link.context()),
                "go" => self.go(arguments),
                "stop" if self.is_ucci() && self.tickets.is_empty() => self.answer_idle_stop(),
                "stop" => self.stop(|_| true),
                "probe" if self.is_ucci() => self.probe(arguments),
                "ponderhit" => self.ponder_hit(arguments),
                "genfens" => self.generate_fens(arguments),
                #[cfg(feature = "spsa")]
                "spsa" => _ = self.link.output.send(crate::spsa::input(self.link.game)),
                "debug" | "register" => {}
                "quit" => {
                    self.quit();
                    return ControlFlow::Break(());
                }
                "" if line.trim().is_empty() => {}
                "" => self.link.output.note(format_args!("unknown command {}", excerpt(line.trim()))),
                _ => {
                    rest = arguments;
                    continue;
                }
            }
            return ControlFlow::Continue(());
        }
    }

    /// Refuses a line that was too long to read, given its start.
    pub fn refuse_overlong(&mut self, start: &str) {
        self.link.output.note(format_args!("a line may have at most {MAX_LINE_BYTES} bytes"));
        if matches!(first_word(start).0, "position" | "fen" | "startpos") {
            self.seat.forget_position();
        }
    }

    /// Waits for the queued work, once nothing in it waits for a command.
    pub fn finish(self) {
        self.stop(Ticket::is_open_ended);
        self.link.worker.finish();
    }

    fn is_ucci(&self) -> bool {
        self.link.output.dialect == Dialect::Ucci
    }

    fn greet(&mut self, dialect: Dialect) {
        self.link.output.dialect = dialect;
        let mut lines = vec![format!("id name Riverrook {}", env!("CARGO_PKG_VERSION"))];
        lines.push("id author the Riverrook developers".into());
        lines.extend(options::declarations(dialect, self.link.game));
        lines.push(if dialect == Dialect::Uci { "uciok" } else { "ucciok" }.into());
        self.link.output.send(lines.join("\n"));
    }

    /// During a search the answer is immediate. Otherwise it waits for settings to take effect.
    fn answer_ready(&self) {
        if self.tickets.is_empty() {
            self.link.worker.catch_up();
        }
        self.link.output.send("readyok");
    }

    /// By way of the worker, which may not yet have sent the move of a search that has just ended.
    fn answer_idle_stop(&self) {
        let output = self.link.output.clone();
        self.link.worker.queue(move || _ = output.send("nobestmove"));
    }

    /// The answer may not wait for a search, which has the hash table to itself.
    fn probe(&self, arguments: &str) {
        let mut answer = None;
        if self.tickets.is_empty() {
            self.link.worker.catch_up();
            match self.seat.probe(arguments, self.link.context()) {
                Ok(found) => answer = found,
                Err(refusal) => self.link.output.note(refusal),
            }
        }
        self.link.output.send(answer.as_deref().unwrap_or("pophash"));
    }

    fn set_option(&mut self, arguments: &str) {
        #[cfg(feature = "spsa")]
        if let Some(result) = crate::spsa::set(self.link.game, arguments) {
            return result.unwrap_or_else(|refusal| self.link.output.note(refusal));
        }
        match self.link.options.set(arguments, self.link.output.dialect) {
            Ok(Change::Game(game)) => self.change_game(game),
            Ok(Change::NetworkOf(game)) if game != self.link.game => {
                self.link.output.note(format_args!("that network is for {game}, and is used only in that game"));
            }
            Ok(change) => self.seat.apply(change, self.link.context()),
            Err(refusal) => self.link.output.note(refusal),
        }
    }

    fn change_game(&mut self, game: GameKind) {
        if game != self.link.game {
            (self.link.game, self.seat) = (game, seat::new(game));
            for change in [Change::Hash, Change::Threads, Change::Network, Change::Tablebase] {
                self.seat.apply(change, self.link.context());
            }
        }
    }

    fn change_to_ucci_game(&mut self) {
        self.link.ranks_from_one = false;
        self.change_game(UCCI_GAME);
    }

    fn set_position(&mut self, arguments: &str) {
        if let Err(refusal) = self.seat.set_position(arguments, self.link.context()) {
            self.link.output.note(refusal);
        }
    }

    fn set_cyclone_position(&mut self, line: &str) {
        if self.link.game != UCCI_GAME && GameKind::of_fen(first_word(line).1) == Some(UCCI_GAME) {
            self.change_to_ucci_game();
        }
        self.set_position(line);
    }

    fn go(&mut self, arguments: &str) {
        // This search would otherwise wait behind them for ever.
        self.stop(Ticket::is_open_ended);
        let go = Go::parse(arguments);
        for complaint in &go.complaints {
            self.link.output.note(complaint);
        }
        self.tickets.push(self.seat.go(&go, self.link.context()));
    }

    /// On this thread, since a `quit` follows at once and must not cut it short.
    fn generate_fens(&self, arguments: &str) {
        let Link { game, options, output, .. } = &self.link;
        let chess960 = options.chess960 && game.has_chess960();
        with_game!(*game, G => genfens::run::<G>(arguments, chess960, output)).unwrap_or_else(|why| output.note(why));
    }

    fn stop(&self, applies: impl Fn(&Ticket) -> bool) {
        for ticket in &self.tickets {
            if applies(ticket) {
                ticket.signals.stop();
            }
        }
        self.link.worker.wake();
    }

    fn ponder_hit(&self, arguments: &str) {
        for ticket in &self.tickets {
            ticket.draw_offered.fetch_or(arguments == "draw", SeqCst);
            ticket.signals.ponder_hit();
        }
        self.link.worker.wake();
    }

    fn quit(&self) {
        self.stop(|_| true);
        self.link.worker.catch_up();
        if self.is_ucci() {
            self.link.output.send("bye");
        }
    }
}
