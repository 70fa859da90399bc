use super::{Color, Notation, PositionSpec, WhiteScore};

wire! {
    /// A textbook algorithm. Each adds one idea to the one before.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum Algorithm {
        Random,
        Greedy,
        Minimax,
        AlphaBeta,
        Ordered,
        Iterative,
        Transposition,
        Quiescence,
    }

    /// What searches for a row of the lab's table: a textbook algorithm, or the real engine.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum Method {
        Random,
        Greedy,
        Minimax,
        AlphaBeta,
        Ordered,
        Iterative,
        Transposition,
        Quiescence,
        Engine,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum EvaluationName {
        Material,
        Tables,
        Network,
    }

    /// A row of the lab's table. The engine counts only its nodes.
    pub struct LabRun {
        pub algorithm: Method,
        pub eval: String,
        pub depth: u32,
        /// `null` if there is no legal move.
        pub r#move: Option<String>,
        pub text: Option<String>,
        pub score: WhiteScore,
        pub nodes: u64,
        pub leaves: Option<u64>,
        pub internal: Option<u64>,
        pub cutoffs: Option<u64>,
        pub branching: Option<f64>,
        pub seconds: f64,
    }

    /// Every algorithm runs at one depth before any runs at the next. `random` and `greedy` give one row, at depth 1.
    #[serde(deny_unknown_fields)]
    #[ts(optional_fields)]
    pub struct ExperimentRequest {
        /// Any number. It comes back in each answer.
        pub id: u32,
        pub position: PositionSpec,
        pub notation: Option<Notation>,
        pub algorithms: Vec<Method>,
        /// The default is `tables`.
        pub eval: Option<EvaluationName>,
        /// The text of a table file.
        pub tables: Option<String>,
        /// The first depth; the default is 1.
        pub from: Option<u32>,
        /// The last depth.
        pub to: u32,
        /// A row that is estimated to take longer is skipped, with the deeper ones of its algorithm. The default is 60.
        pub max_seconds: Option<f64>,
    }

    pub struct ExperimentUpdate {
        /// The `id` of the request.
        pub id: u32,
        #[serde(flatten)]
        pub event: ExperimentEvent,
    }

    #[serde(tag = "event", rename_all = "kebab-case")]
    pub enum ExperimentEvent {
        /// The first message.
        Begun { best_case: Vec<BestCase> },
        /// Comes before a row, and about five times a second during it. `estimate` is the row's seconds in all.
        Running { algorithm: Method, depth: u32, nodes: u64, seconds: f64, estimate: Option<f64> },
        Row { run: LabRun },
        Skipped { algorithm: Method, depth: u32, estimate: f64 },
        /// The last message. It is not `complete` if the server's time limit has ended it.
        Done { complete: bool },
    }

    /// The leaves that alpha-beta would visit if the best move always came first.
    pub struct BestCase {
        pub depth: u32,
        pub leaves: f64,
    }

    #[serde(deny_unknown_fields)]
    #[ts(optional_fields)]
    pub struct TreeRequest {
        pub position: PositionSpec,
        pub algorithm: Algorithm,
        /// The default is `tables`.
        pub eval: Option<EvaluationName>,
        /// The text of a table file.
        pub tables: Option<String>,
        pub depth: u32,
        /// The default, and the most, is 20,000.
        pub max_nodes: Option<u32>,
    }

    /// A full tree in which White, the maximiser, moves first. A move is the index of a child, from 0.
    #[serde(deny_unknown_fields)]
    pub struct ToyTreeRequest {
        pub algorithm: Algorithm,
        /// From 2 to 5.
        pub branching: u32,
        /// From left to right. Their number is a power of `branching`, and at most 256.
        pub leaves: Vec<i32>,
    }

    /// A recorded search. White maximises and Black minimises; a mate counts its moves from the root.
    pub struct SearchTree {
        /// The table's row for this very search.
        pub run: LabRun,
        /// False if the time limit has stopped the search.
        pub finished: bool,
        pub max_nodes: u32,
        /// `null` for a whole tree. One of more than `max_nodes` has only so many plies below the root.
        pub shown_plies: Option<u32>,
        /// In the order visited. A node's id is its index.
        pub nodes: Vec<TreeNode>,
        pub steps: Vec<TreeStep>,
    }

    pub struct TreeNode {
        /// `null` for a root. Iterative deepening has one for each depth.
        pub parent: Option<u32>,
        pub r#move: Option<String>,
        pub text: Option<String>,
        /// `null` in an abstract tree.
        pub fen: Option<String>,
        pub turn: Color,
        pub ply: u32,
        /// The plies left, which are negative in a quiescence search.
        pub depth: i32,
        /// `null` if the search was stopped inside this node.
        pub value: Option<WhiteScore>,
        pub bound: ValueBound,
        /// The id of the child that gave the value.
        pub best: Option<u32>,
        /// The nodes of its subtree, itself and the plies that are not sent included.
        pub nodes: u64,
        pub leaves: u64,
        /// The moves that a cut-off left untried.
        pub skipped: Vec<SkippedMove>,
    }

    /// With `lower` the true value is at least the one given, and with `upper` at most.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum ValueBound {
        Exact,
        Lower,
        Upper,
    }

    pub struct SkippedMove {
        pub r#move: String,
        pub text: String,
    }

    /// One thing that the search did, and the state of `node` after it.
    pub struct TreeStep {
        pub reason: StepReason,
        pub node: u32,
        /// The child whose value backs up or causes a cut-off; with `done`, the best one.
        pub child: Option<u32>,
        /// The best so far.
        pub value: Option<WhiteScore>,
        /// What White is sure of; `null` is minus infinity.
        pub alpha: Option<WhiteScore>,
        /// What Black is sure of; `null` is plus infinity.
        pub beta: Option<WhiteScore>,
    }

    /// A node appears with one of the first eight. The others follow in a node that was started or entered.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "kebab-case")]
    pub enum StepReason {
        Start,
        Enter,
        Evaluate,
        Checkmate,
        Stalemate,
        Table,
        StandPatCutOff,
        Folded,
        StandPat,
        First,
        Better,
        NoBetter,
        CutOff,
        Done,
    }

    #[serde(deny_unknown_fields)]
    #[ts(optional_fields)]
    pub struct EvaluationRequest {
        pub position: PositionSpec,
        /// The default is `tables`.
        pub eval: Option<EvaluationName>,
        /// The text of a table file.
        pub tables: Option<String>,
    }

    /// An evaluation, taken apart.
    pub struct LabEvaluation {
        pub cp: i32,
        pub pieces: Vec<PieceShare>,
        /// Empty for the network.
        pub tables: Vec<PieceTable>,
        /// The same tables as a file.
        pub text: Option<String>,
    }

    pub struct PieceShare {
        pub square: String,
        /// The FEN letter.
        pub piece: String,
        /// From White's side. With tables the shares add up to the score. With the network a share is what the score
        /// loses when the piece is lifted, or `null` if that leaves no valid position.
        pub share: Option<i32>,
        /// For the piece's own side; `null` with the network.
        pub value: Option<i32>,
        pub bonus: Option<i32>,
    }

    pub struct PieceTable {
        /// White's FEN letter.
        pub piece: String,
        pub value: i32,
        /// Rows as White sees the board, the last rank first. Black's are the same from the bottom up.
        pub bonus: Vec<Vec<i32>>,
    }
}
