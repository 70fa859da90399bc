//! The engine and its position in one game, behind a trait so that the session can change games.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;

use riverrook_engine::{Analysis, Engine, EngineGame, Limits, Network, Signals, Tablebase, perft, ucci};
use riverrook_lookup::Syzygy;
use riverrook_rules::notation::{coordinate, excerpt};
use riverrook_rules::{GameKind, History, Move, with_game};

use crate::go::{Go, is_bounded};
use crate::lines::Output;
use crate::options::{Change, Options};
use crate::position;
use crate::report::Style;
use crate::worker::Worker;

const MAX_PERFT_DEPTH: u32 = 64;
/// A perft this deep takes milliseconds, so it need not listen for `stop`.
const QUICK_PERFT_DEPTH: u32 = 4;

/// What a seat needs of the session.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub options: &'a Options,
    pub style: Style,
    pub worker: &'a Worker,
    pub output: &'a Output,
}

/// A `go` that has been accepted.
#[derive(Debug)]
pub struct Ticket {
    pub signals: Signals,
    pub draw_offered: AtomicBool,
    pub answered: AtomicBool,
    bounded: bool,
}

impl Ticket {
    fn new(signals: Signals, draw_offered: bool, bounded: bool) -> Arc<Self> {
        Arc::new(Self { signals, draw_offered: draw_offered.into(), answered: false.into(), bounded })
    }

    /// Whether only a further command is sure to end the search.
    pub fn is_open_ended(&self) -> bool {
        !self.bounded || self.signals.is_pondering()
    }
}

pub trait Seat {
    /// Queues what an option's new value asks of the engine.
    fn apply(&self, change: Change, context: Context);

    /// Takes what follows `position`. After a refusal there is no position.
    fn set_position(&mut self, arguments: &str, context: Context) -> Result<(), String>;

    fn forget_position(&mut self);

    /// UCCI's `banmoves`.
    fn ban(&mut self, moves: &str, context: Context);

    /// The answer to UCCI's `probe`, if the hash table has the position. The worker must be idle.
    fn probe(&self, arguments: &str, context: Context) -> Result<Option<String>, String>;

    fn go(&self, go: &Go, context: Context) -> Arc<Ticket>;
}

pub fn new(game: GameKind) -> Box<dyn Seat> {
    with_game!(game, G => Box::new(SeatOf::<G> { engine: Arc::default(), history: Some(History::default()), banned: Vec::new() }))
}

struct SeatOf<G: EngineGame> {
    /// Locked only by the worker, or while that is idle.
    engine: Arc<Mutex<Engine<G>>>,
    history: Option<History<G>>,
    banned: Vec<Move>,
}

impl<G: EngineGame> SeatOf<G> {
    fn queue(&self, context: Context, job: impl FnOnce(&mut Engine<G>, &Output) + Send + 'static) {
        let (engine, output) = (self.engine.clone(), context.output.clone());
        context.worker.queue(move || job(&mut engine.lock().expect("jobs do not panic"), &output));
    }

    /// The legal moves among `texts`, with a message for each of the others.
    fn read_moves<'a>(position: &G, texts: impl Iterator<Item = &'a str>, context: Context) -> Vec<Move> {
        let read = |text: &str| {
            let mv = coordinate::read(position, text, context.style.first_rank);
            if mv.is_none() {
                context.output.note(format_args!("{} is not a legal move here, and is ignored", excerpt(text)));
            }
            mv
        };
        texts.filter_map(read).collect()
    }

    fn limits(&self, history: &History<G>, go: &Go, context: Context) -> Limits {
        let position = history.position();
        let mut root_moves = go.search_moves.as_ref().and_then(|texts| match texts.as_slice() {
            // python-chess's way to write an empty list.
            ["0000"] => Some(Vec::new()),
            _ => Some(Self::read_moves(position, texts.iter().copied(), context)).filter(|moves| !moves.is_empty()),
        });
        if !self.banned.is_empty() {
            root_moves.get_or_insert_with(|| position.legal_moves()).retain(|mv| !self.banned.contains(mv));
        }
        let limits = Limits { root_moves, ..go.limits(position.turn(), context.options) };

        // A book is for playing, not for analysis. Its move gets one iteration, for a score to go with it.
        let book = context.options.book().filter(|_| is_bounded(&limits) && limits.mate.is_none() && limits.lines == 1);
        match book.and_then(|book| book.choose(history, &limits.moves_in(position), fastrand::u64(..))) {
            Some(mv) => Limits { root_moves: Some(vec![mv]), depth: Some(1), ..limits },
            None => limits,
        }
    }

    fn perft(&self, position: G, depth: u32, context: Context) -> Arc<Ticket> {
        let ticket = Ticket::new(Signals::default(), false, true);
        let (shared, first_rank) = (ticket.clone(), context.style.first_rank);
        self.queue(context, move |_, output| {
            let divide = |mv| {
                let nodes = stoppable_perft(&position.after(mv), depth.clamp(1, MAX_PERFT_DEPTH) - 1, &shared.signals)?;
                output.send(format_args!("{}: {nodes}", coordinate::write(&position, mv, first_rank)));
                Some(nodes)
            };
            let total: Option<u64> = position.legal_moves().into_iter().map(divide).sum();
            shared.answered.store(true, SeqCst);
            match total {
                Some(total) => _ = output.send(format_args!("\nNodes searched: {total}")),
                None => output.note("perft was stopped"),
            }
        });
        ticket
    }
}

impl<G: EngineGame> Seat for SeatOf<G> {
    fn apply(&self, change: Change, context: Context) {
        let Options { hash_mib, threads, .. } = *context.options;
        let network = context.options.networks[G::KIND as usize].clone();
        let tablebase = context.options.tablebase.clone().filter(|_| riverrook_lookup::covers(G::KIND));
        self.queue(context, move |engine, output| match (change, network) {
            (Change::Hash, _) => engine.set_hash(hash_mib).unwrap_or_else(|error| output.note(error)),
            (Change::Threads, _) => engine.set_threads(threads),
            (Change::Network | Change::NetworkOf(_), None) => engine.set_network(G::built_in_network()),
            (Change::Network | Change::NetworkOf(_), Some(path)) => match Network::load(&path) {
                Ok(network) => engine.set_network(Arc::new(network)),
                Err(error) => {
                    output.note(format_args!("EvalFile {}: {error}; keeping the present network", path.display()));
                }
            },
            (Change::Tablebase, _) => {
                if let Some(tablebase) = &tablebase {
                    tell_problems(tablebase, output);
                    output.note(format_args!("found {} Syzygy files", tablebase.files()));
                }
                engine.set_tablebase(tablebase.map(|tablebase| tablebase as Arc<dyn Tablebase<G>>));
            }
            (Change::NewGame, _) => engine.new_game(),
            (Change::None | Change::Game(_), _) => {}
        });
    }

    fn set_position(&mut self, arguments: &str, context: Context) -> Result<(), String> {
        self.forget_position();
        self.history = Some(position::read(arguments, context)?);
        Ok(())
    }

    fn forget_position(&mut self) {
        self.history = None;
        self.banned.clear();
    }

    fn ban(&mut self, moves: &str, context: Context) {
        if let Some(history) = &self.history {
            self.banned = Self::read_moves(history.position(), moves.split_whitespace(), context);
        }
    }

    fn probe(&self, arguments: &str, context: Context) -> Result<Option<String>, String> {
        let history = position::read::<G>(arguments, context)?;
        let remembered = self.engine.lock().expect("jobs do not panic").remembered(history.position());
        Ok(remembered.map(|remembered| context.style.pop_hash(history.position(), remembered)))
    }

    fn go(&self, go: &Go, context: Context) -> Arc<Ticket> {
        let (style, history) = (context.style, self.history.clone());
        if let (Some(history), Some(depth)) = (&history, go.number("perft")) {
            return self.perft(history.position().clone(), depth as u32, context);
        }
        let limits = history.as_ref().map(|history| self.limits(history, go, context));
        let holds_until_stopped = limits.as_ref().is_some_and(|limits| !is_bounded(limits) && limits.mate.is_none());
        let signals = if go.ponder { Signals::pondering() } else { Signals::default() };
        let ticket = Ticket::new(signals, go.offers_draw, limits.as_ref().is_none_or(is_bounded));

        let (shared, pondered, wants_static_score) = (ticket.clone(), go.ponder, go.wants_static_score(style.dialect));
        let (level, tablebase) = (context.options.level(G::KIND), context.options.tablebase.clone());
        self.queue(context, move |engine, output| {
            engine.set_level(level);
            engine.set_seed(fastrand::u64(..));
            let Ticket { signals, draw_offered, answered, .. } = &*shared;
            let mut result = None;
            match history.zip(limits) {
                None => output.note("there is no position to search, since the last one was refused"),
                Some((history, _)) if wants_static_score => {
                    let score = engine.network().scale().score(engine.network().evaluate(history.position()));
                    output.send(format_args!("info depth 0 score {}", ucci::points(score)));
                }
                Some((history, limits)) => result = Some(search(engine, history, &limits, signals, style, output)),
            }
            if let Some(tablebase) = &tablebase {
                tell_problems(tablebase, output);
            }
            while !signals.is_stopped() && (holds_until_stopped || signals.is_pondering()) {
                thread::park();
            }
            let answer = result.map_or(style.no_move().into(), |Searched { position, analysis, reported }| {
                let best_move = style.best_move(&position, &analysis.lines[0], draw_offered.load(SeqCst));
                // GUIs drop what they heard while pondering, so the score is given again.
                if reported && !pondered {
                    best_move
                } else {
                    format!("{}\n{best_move}", style.info(&position, &analysis))
                }
            });
            // Marked first: once the GUI has the move, its next `isready` must wait for whatever else it has queued.
            answered.store(true, SeqCst);
            output.send(answer);
        });
        ticket
    }
}

fn tell_problems(tablebase: &Syzygy, output: &Output) {
    for problem in tablebase.take_problems() {
        output.note(format_args!("{problem}; playing without it"));
    }
}

fn stoppable_perft<G: EngineGame>(position: &G, depth: u32, signals: &Signals) -> Option<u64> {
    if signals.is_stopped() {
        return None;
    }
    if depth <= QUICK_PERFT_DEPTH {
        return Some(perft(position, depth));
    }
    position.legal_moves().into_iter().map(|mv| stoppable_perft(&position.after(mv), depth - 1, signals)).sum()
}

struct Searched<G> {
    position: G,
    analysis: Analysis,
    /// Whether the last `info` that was sent is up to date.
    reported: bool,
}

/// Searches, reporting each iteration.
fn search<G: EngineGame>(
    engine: &mut Engine<G>,
    history: History<G>,
    limits: &Limits,
    signals: &Signals,
    style: Style,
    output: &Output,
) -> Searched<G> {
    let (position, mut reported_nodes) = (history.position().clone(), None);
    let analysis = engine.search(&history, limits, signals, &mut |analysis| {
        reported_nodes = Some(analysis.nodes);
        if !output.send(style.info(&position, analysis)) {
            signals.stop();
        }
    });
    Searched { position, reported: reported_nodes == Some(analysis.nodes), analysis }
}
