//! The search, written once for both games.
//!
//! | File | Its job |
//! |---|---|
//! | `deepening` | iterative deepening, aspiration windows, several lines, when to stop |
//! | `root` | the moves that the root may search |
//! | `node` | one node of the alpha-beta tree, step by step |
//! | `pruning` | reasons to skip a node or a move |
//! | `depth` | extensions and reductions: which moves deserve more depth, and which less |
//! | `quiescence` | playing out captures at the leaves |
//! | `proof`, `mates` | a second search, for mates alone, and when it runs |
//! | `recall` | a mate that an earlier search has left in the hash table |
//! | `picker`, `history` | the order in which moves are tried |
//! | `correction` | learning where the evaluation errs |
//! | `path` | the line being searched, and repetitions along it |

mod correction;
mod deepening;
mod depth;
mod history;
mod mates;
mod node;
mod path;
mod picker;
mod proof;
mod pruning;
mod quiescence;
mod recall;
mod root;
mod task;

use correction::Corrections;
use history::Histories;
use path::Path;
use picker::Picker;
use proof::MatingMoves;
use riverrook_rules::{Bitboard, Move};
use root::Root;
pub(crate) use task::Knowledge;
pub use task::Task;

use crate::level::Handicap;
use crate::{Analysis, EngineGame, Value, ending};

/// Hears of a search after each iteration.
pub type Progress<'a> = &'a mut dyn FnMut(&Analysis);

/// The search was told to stop, so the unfinished nodes have no score.
struct Stopped;

/// One for each ply, indexed by a byte. Setting a picker up afresh at every node would cost more than using it.
type Pickers = [Picker; 256];

/// What one thread keeps from one search to the next.
#[derive(derive_more::Debug)]
#[debug("Thread")]
pub struct Thread<G: EngineGame> {
    histories: Histories<G>,
    corrections: Corrections,
    /// Those of the last mate that was proven.
    mating_moves: MatingMoves,
    path: Path<G>,
    pickers: Box<Pickers>,
}

impl<G: EngineGame> Thread<G> {
    pub(crate) fn new() -> Self {
        Self {
            histories: Histories::new(),
            corrections: Corrections::new(),
            mating_moves: MatingMoves::new(),
            path: Path::new(),
            pickers: Box::<[Picker]>::from_iter((0..256).map(|_| Picker::IDLE))
                .try_into()
                .ok()
                .expect("the length matches"),
        }
    }

    pub(crate) fn forget(&mut self) {
        self.histories.clear();
        self.corrections.clear();
        self.mating_moves.clear();
    }

    /// Searches until the task ends. The thread that reports `progress` is the main one, which watches the limits.
    pub(crate) fn run(&mut self, task: &Task<G>, progress: Option<Progress>) -> Analysis {
        #[cfg(feature = "spsa")]
        crate::spsa::take_up(G::KIND);
        self.path.reset(task.history, task.network);
        let mut search = Search {
            task,
            histories: &mut self.histories,
            corrections: &mut self.corrections,
            mating_moves: &mut self.mating_moves,
            path: &mut self.path,
            pickers: &mut self.pickers,
            is_main: progress.is_some(),
            nodes: 0,
            reported_nodes: 0,
            next_poll: 0,
            iteration: 0,
            selective_depth: 0,
            null_move_from_ply: 0,
            hunts_mate: false,
            root: Root::new(task),
        };
        let analysis = search.deepen(progress);
        search.report_nodes();
        analysis
    }
}

/// One thread's search of one position.
struct Search<'a, G: EngineGame> {
    task: &'a Task<'a, G>,
    histories: &'a mut Histories<G>,
    corrections: &'a mut Corrections,
    mating_moves: &'a mut MatingMoves,
    path: &'a mut Path<G>,
    pickers: &'a mut Pickers,
    is_main: bool,
    nodes: u64,
    /// How many of `nodes` the task's total includes.
    reported_nodes: u64,
    /// The node count at which the limits are next looked at.
    next_poll: u64,
    /// The depth of the present iteration.
    iteration: i32,
    selective_depth: usize,
    /// Nodes above this ply may not pass, while a null move's result is being verified.
    null_move_from_ply: usize,
    /// Whether the game looks decided. What is left to find is then a mate, for either side, whatever it costs in
    /// material, so checks get more of the search and other moves less, and little rests on margins in the evaluation.
    hunts_mate: bool,
    root: Root,
}

/// Looking at the clock costs about as much as a node, so it is done only this often.
const NODES_BETWEEN_POLLS: u64 = 512;
/// The first iteration outlasts any limit, so that there is a move to play, unless it explodes beyond this.
const FIRST_ITERATION_NODES: u64 = 20_000;

impl<G: EngineGame> Search<'_, G> {
    /// The present node's picker.
    #[inline(always)]
    fn picker(&mut self) -> &mut Picker {
        &mut self.pickers[self.path.ply()]
    }

    /// Starts on every legal move. `hash_move` is legal or null; `killer` may be anything.
    #[inline(always)]
    fn start_picking(&mut self, hash_move: Move, killer: Move) {
        self.path.find_threats(self.task.network, self.task.kernel);
        self.picker().start(hash_move, killer);
    }

    /// Also starts to fetch the move's hash entry, which then arrives while the move is judged and played.
    #[inline(always)]
    fn next_move(&mut self) -> Option<Move> {
        loop {
            let mv = self.pickers[self.path.ply()].next(self.path, self.histories)?;
            if !matches!(&self.task.knowledge, Knowledge::Less(handicap) if self.overlooks(handicap, mv)) {
                self.task.table.prefetch(self.path.position().likely_key_after(mv));
                return Some(mv);
            }
        }
    }

    /// The root's moves were sifted before the search began.
    #[cold]
    fn overlooks(&self, handicap: &Handicap, mv: Move) -> bool {
        let ply = self.path.ply();
        ply > 0 && handicap.overlooks(self.path.position(), mv, self.path.last_move(), ply)
    }

    /// Plays a legal move and counts the new node.
    #[inline(never)]
    fn play(&mut self, mv: Move) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        self.path.push(mv);
        self.corrections.prefetch(self.path);
        Ok(())
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        self.report_nodes();
        let nodes_left = self.task.nodes_left();
        self.next_poll = self.nodes + nodes_left.clamp(1, NODES_BETWEEN_POLLS);
        let needs_a_move = self.is_main && self.iteration == 1 && self.nodes < FIRST_ITERATION_NODES;
        if !needs_a_move && (nodes_left == 0 || self.task.must_stop()) { Err(Stopped) } else { Ok(()) }
    }

    fn report_nodes(&mut self) {
        self.task.add_nodes(self.nodes - self.reported_nodes);
        self.reported_nodes = self.nodes;
    }

    /// The network's opinion of the present position, unless it is a known ending.
    #[inline]
    fn evaluate(&mut self) -> Value {
        let known = self.path.position().known_score();
        let evaluation = known.unwrap_or_else(|| self.path.evaluate(self.task.network, self.task.kernel));
        match &self.task.knowledge {
            Knowledge::Less(handicap) => handicap.misjudge(self.path.position(), evaluation),
            Knowledge::Solved(_) => evaluation,
            Knowledge::Plain | Knowledge::Endings(_) => ending::corrected(self.path.position(), evaluation),
        }
    }

    /// The score if the game ends here by the rules, or is sure to be drawn.
    #[inline(always)]
    fn final_score(&mut self) -> Option<Value> {
        let (by_rule, position) = (self.path.terminal_score(), self.path.position());
        let knows_endings = || matches!(self.task.knowledge, Knowledge::Plain | Knowledge::Endings(_));
        let is_drawn = || position.is_small_ending() && knows_endings() && ending::is_sure_draw(position);
        by_rule.or_else(|| is_drawn().then_some(Value::DRAW))
    }

    /// A tablebase's score for the present position. It is asked only just after a capture or a pawn move, since it
    /// counts toward the move limit from zero.
    #[inline]
    fn look_up(&self) -> Option<Value> {
        let Knowledge::Endings(tablebase) = self.task.knowledge else { return None };
        let (position, ply) = (self.path.position(), self.path.ply());
        let covered = ply > 0 && position.quiet_plies() == 0 && position.occupied().count() <= tablebase.most_pieces();
        let result = covered.then(|| tablebase.probe(position))??;
        self.task.count_tablebase_hit();
        Some(result.at(ply))
    }

    /// The network's opinion, adjusted by what the search has learnt of its errors, by a nearing move limit
    /// and by exchanges. The network learnt from quick games, in which endings are won more easily than in slow ones.
    #[inline]
    fn corrected(&self, evaluation: Value) -> Value {
        let horizon = 2 * i32::from(G::MOVE_LIMIT);
        let quiet_plies = i32::from(self.path.position().quiet_plies().min(G::MOVE_LIMIT));
        // Self-play's scores are the next network's labels, which would then be discounted twice.
        let discount = if self.task.limits.is_broad { 0 } else { self.path.frame(0).discount };
        let lead = evaluation.0 * (1024 - discount) / 1024;
        Value::evaluation(lead * (horizon - quiet_plies) / horizon + self.corrections.get(self.path))
    }
}
