// Generated from crates/app by its `typescript` test. Do not edit.

/**
 * What this server offers.
 */
export type ServerInfo = { version: string,
/**
 * Whether this is a shared server, on which each browser sees only its own games.
 */
public: boolean,
/**
 * The outside engines registered at start-up.
 */
engines: Array<string>,
/**
 * Those of them that can analyse and review.
 */
advisers: Array<AdviserInfo>,
/**
 * The longest search for a move, in milliseconds.
 */
max_movetime: number,
/**
 * The largest upload, in bytes.
 */
max_upload: number,
/**
 * The most players in a tournament.
 */
max_players: number, };

/**
 * A registered engine that can analyse and review.
 */
export type AdviserInfo = { name: string, games: Array<GameName>, };

/**
 * The body of every 4xx and 5xx answer.
 */
export type Failure = {
/**
 * The cause, in English.
 */
error: string, code: ErrorCode,
/**
 * With `bad-position`: everything that is wrong with it.
 */
faults?: Array<Fault>,
/**
 * With `ambiguous-move` and `illegal-move`: legal moves that may have been meant.
 */
candidates?: Array<string>,
/**
 * With the same codes: the text that was refused.
 */
move?: string,
/**
 * The line of a table file that cannot be read, from 1.
 */
line?: number, };

/**
 * The kind of a failure. Later versions may add codes.
 */
export type ErrorCode = "bad-request" | "bad-position" | "illegal-move" | "ambiguous-move" | "bad-record" | "forbidden" | "not-found" | "method-not-allowed" | "stale" | "name-taken" | "not-your-turn" | "game-over" | "nothing-to-take-back" | "draw-declined" | "too-large" | "too-many-games" | "too-many-requests" | "busy" | "engine-failed" | "disk-full" | "storage-limit" | "storage" | "internal";

/**
 * The name of a game. [`with_game!`](crate::with_game) turns it into a type.
 */
export type GameName = "chess" | "xiangqi";

/**
 * A side. Xiangqi's Red moves first, so it is `White` here and in results.
 */
export type Side = "white" | "black";

/**
 * A way to write moves.
 */
export type Notation = "san" | "coordinate" | "iccs" | "wxf" | "chinese" | "chinese-traditional" | "vietnamese";

export type GameResult = "1-0" | "0-1" | "1/2-1/2" | "*";

/**
 * Names a position by a start and the moves since, so that repetitions count.
 */
export type PositionSpec = {
/**
 * The default is what the FEN shows, or else chess.
 */
game?: GameName,
/**
 * The default is the usual start, or a random one with `chess960`.
 */
fen?: string, chess960?: boolean,
/**
 * In any notation of the game.
 */
moves?: Array<string>, };

/**
 * All that the rules say about a position.
 */
export type Position = { game: GameName, chess960: boolean, start_fen: string,
/**
 * The moves from `start_fen` to here.
 */
moves: Array<Ply>, fen: string, turn: Side, check: boolean,
/**
 * Not always empty once there is an outcome: analysis may go on past a repetition.
 */
legal: Array<LegalMove>, outcome: Outcome | null,
/**
 * The last named opening on the way here.
 */
opening: Opening | null, };

/**
 * A move that was played, and the position after it.
 */
export type Ply = {
/**
 * In coordinates: `e2e4`, `e7e8q`, `h2e2`. A null move is `0000`.
 */
move: string, text: string, fen: string, check: boolean,
/**
 * The FEN letter of the piece taken.
 */
captured: string | null,
/**
 * Given only for castling.
 */
castling?: Wing, };

export type LegalMove = {
/**
 * In coordinates. Castling is `e1g1`, or king-takes-rook in Chess960.
 */
move: string, text: string,
/**
 * The move loses by perpetual check or chase, at once or on the reply.
 */
loses: boolean,
/**
 * Castling in ordinary chess can be given as king-takes-rook too: `e1h1`.
 */
alias?: string, };

/**
 * How a game ended.
 */
export type Outcome = { result: GameResult, reason: Reason, };

export type Reason = "resignation" | "agreement" | "timeout" | "recorded" | "checkmate" | "stalemate" | "insufficient-material" | "repetition" | "perpetual-check" | "perpetual-chase" | "move-limit";

export type Opening = {
/**
 * The ECO or ECCO code.
 */
code: string | null, name: string,
/**
 * Only a xiangqi opening has a Chinese and a Vietnamese name.
 */
chinese: string | null, vietnamese: string | null, };

export type Wing = "kingside" | "queenside";

/**
 * One thing that is wrong with a position, with the values that a page needs to word it in any language.
 */
export type Fault = { code: FaultCode,
/**
 * The same in English.
 */
message: string, side: Side | null,
/**
 * The FEN letter of the piece, with `too-many` and `misplaced`.
 */
piece: string | null,
/**
 * With `misplaced` and `doubled-pawns`.
 */
square: string | null,
/**
 * With `syntax`: the part of the FEN that cannot be read.
 */
syntax?: FenError, };

export type FaultCode = "syntax" | "missing-king" | "too-many" | "too-many-pieces" | "misplaced" | "doubled-pawns" | "kings-facing" | "opponent-in-check" | "too-many-checkers" | "castling" | "needs-chess960" | "no-chess960";

/**
 * Why a text is not a FEN. A `text` is the start of the field at fault.
 */
export type FenError = { "part": "empty" } | { "part": "ranks", needed: number, found: number, } | { "part": "squares", rank: number, needed: number, found: number, } | { "part": "piece", letter: string, game: GameName, } | { "part": "turn", text: string, } | { "part": "castling", text: string, } | { "part": "en-passant", text: string, } | { "part": "halfmove-clock", text: string, } | { "part": "move-number", text: string, } | { "part": "extra", text: string, };

export type Faults = {
/**
 * Empty for a sound position.
 */
faults: Array<Fault>, };

/**
 * The castling rights of a position that is being set up, each as some of the letters `KQkq`.
 */
export type CastlingRights = {
/**
 * Those that the FEN gives.
 */
claimed: string,
/**
 * Those that have a king and a rook in place.
 */
possible: string, };

/**
 * A score from White's side, as people and JSON get it.
 */
export type Score = { cp: number, } | { mate: number,
/**
 * Given only when `mate` is 0, which has no sign to show it.
 */
winner?: Side, };

/**
 * The engine's choice.
 */
export type BestMove = {
/**
 * `null` if there is no legal move.
 */
move: string | null, score: Score, depth: number, nodes: number, };

/**
 * A game with its variations and comments.
 */
export type GameRecord = { game: GameName, chess960: boolean, start_fen: string,
/**
 * Name and value, in the file's order.
 */
tags: Array<[string, string]>, result: GameResult,
/**
 * The comment on the start position.
 */
comment: string | null,
/**
 * A parent comes before its children. Among siblings the first is the main line.
 */
nodes: Array<RecordNode>,
/**
 * Derived from the comments, which keep it as `[%unread …]`, and so ignored in a record sent to the server.
 */
unread?: Array<Unread>, };

/**
 * One move of a record. The server ignores `text`, `fen`, `check` and `captured` in a record sent to it.
 */
export type RecordNode = {
/**
 * An index into `nodes`, or `null` for a move from the start position.
 */
parent: number | null, comment?: string,
/**
 * A comment that stands before the move.
 */
preface?: string,
/**
 * Numeric annotation glyphs: 1 is `!`, 2 is `?`.
 */
glyphs?: Array<number>,
/**
 * The mover's remaining time, in milliseconds.
 */
clock?: number,
/**
 * The time that the move took, in milliseconds.
 */
spent?: number, score?: Score,
/**
 * The depth of the search behind `score`.
 */
depth?: number,
/**
 * In coordinates: `e2e4`, `e7e8q`, `h2e2`. A null move is `0000`.
 */
move: string, text: string, fen: string, check: boolean,
/**
 * The FEN letter of the piece taken.
 */
captured: string | null,
/**
 * Given only for castling.
 */
castling?: Wing, };

/**
 * A part of a game's text that could not be read as moves.
 */
export type Unread = { cause: UnreadCause,
/**
 * Whether the fault is in a variation. Otherwise it cuts the game short.
 */
variation: boolean,
/**
 * The move at which reading stopped: `12.` for White's and `12...` for Black's.
 */
number: string,
/**
 * The first word of the text, which is the faulty move. It is empty if the cause is not a move.
 */
word: string,
/**
 * As the file had it, from the fault to the end of its line of play.
 */
text: string, };

/**
 * Why a text could not be read.
 */
export type UnreadCause = "illegal" | "ambiguous" | "unreadable" | "misnumbered" | "misplaced" | "truncated";

/**
 * One game of a file.
 */
export type ReadRecord = { record: GameRecord,
/**
 * How many games the file holds.
 */
count: number,
/**
 * The faults of this game.
 */
warnings: Array<string>,
/**
 * The first hundred faults of the file's parts that gave no game.
 */
refused: Array<string>, };

export type RecordFormat = "pgn" | "xqf" | "dhtmlxq";

export type ImportReport = {
/**
 * The first hundred faults of the file.
 */
warnings: Array<string>, warning_count: number, imported: number,
/**
 * Games that the library held before their file was opened.
 */
duplicates: number,
/**
 * The id of the first game, new or not.
 */
first: number | null, };

/**
 * Who plays a side. With no limit and no clock, an engine thinks for a second.
 */
export type Player = { "type": "human", name?: string, } | { "type": "engine",
/**
 * One of the server's `engines`. The default is Riverrook.
 */
engine?: string,
/**
 * From 1 to 20, for Riverrook alone. The default is full strength.
 */
level?: number, depth?: number,
/**
 * Milliseconds a move.
 */
movetime?: number, } | { "type": "algorithm", algorithm: Algorithm,
/**
 * The default is `tables`.
 */
eval?: EvaluationName, depth?: number,
/**
 * Milliseconds a move.
 */
movetime?: number,
/**
 * The text of a table file.
 */
tables?: string, };

/**
 * The levels in one game.
 */
export type Levels = { levels: Array<RatedLevel>,
/**
 * The level for someone of whom nothing is known.
 */
default: number,
/**
 * The level to play next, by the latest results against levels.
 */
suggested: number, };

export type RatedLevel = { level: number,
/**
 * On the scale of engine lists in chess. In xiangqi only the differences mean anything.
 */
rating: number, };

/**
 * How much time a side gets. In JSON the times are in milliseconds.
 */
export type TimeControl = { initial: number,
/**
 * Added after each move.
 */
increment: number, };

export type NewGame = {
/**
 * Its `moves` become the game's first moves.
 */
position?: PositionSpec, white: Player, black: Player, time_control?: TimeControl, };

/**
 * A game in the library, played here or imported.
 */
export type GameState = { id: number,
/**
 * Grows with every change. A request that names an older one is refused as `stale`.
 */
revision: number, white: Seat, black: Seat, time_control: TimeControl | null,
/**
 * Whose time is running. Time runs from the first move on, while a socket follows the game.
 * An engine is charged only for its search, from `go` to its move.
 */
running: Side | null,
/**
 * Its `outcome` includes resignation, agreement and time, and its `legal` is empty once the game is over.
 */
position: Position,
/**
 * One for each of `position.moves`.
 */
reports: Array<MoveReport>,
/**
 * What could not be read of an imported game's text.
 */
unread?: Array<Unread>, };

/**
 * One side of a game. Times are in milliseconds, as of the moment of sending.
 */
export type Seat = {
/**
 * Empty for a person who gave no name.
 */
name: string,
/**
 * `null` in an imported game, which takes no actions: start a new game from its moves.
 */
player: Player | null,
/**
 * Thinking time in all.
 */
spent: number,
/**
 * `null` without a time control.
 */
remaining: number | null, };

/**
 * How a move came about.
 */
export type MoveReport = {
/**
 * Thinking time, in milliseconds.
 */
spent: number,
/**
 * What the engine that played it thought.
 */
score: Score | null, depth: number | null, };

/**
 * Something a person does in a game.
 */
export type Action = { "type": "move", move: string, } | { "type": "take-back", } | { "type": "resign", side: Side, } | { "type": "offer-draw", };

export type ActionRequest = {
/**
 * The revision that the sender was looking at.
 */
revision: number, action: Action, };

/**
 * A search of the library. A game must meet every condition given.
 */
export type GameQuery = { game?: GameName,
/**
 * Words in the players' names, whatever their order, case and accents.
 */
player?: string,
/**
 * The side that `player` has.
 */
side?: Side, result?: GameResult,
/**
 * Words in the opening's name or code.
 */
opening?: string,
/**
 * Words in the title, the event, the file's name or a collection's name.
 */
text?: string,
/**
 * Words in any of those, or in the players' names.
 */
words?: string,
/**
 * A collection's name or path. The collections inside it count too.
 */
collection?: string,
/**
 * The same by its id.
 */
collection_id?: number,
/**
 * The earliest date: `2024`, `2024-05` or `2024-05-17`.
 */
from?: string,
/**
 * The latest date, in the same forms.
 */
to?: string,
/**
 * A position on the main line.
 */
fen?: string,
/**
 * In xiangqi, the mirror image of `fen` counts too.
 */
mirrored?: boolean,
/**
 * The default is a collection's own order, and without one the latest addition first.
 */
sort?: Sort, reverse?: boolean,
/**
 * Only games with a smaller id: the `next` of the page before.
 */
before?: number,
/**
 * Leaves out so many games at the start. Unlike `before`, it suits any order.
 */
offset?: number,
/**
 * At most so many games. A list holds 50 by default and 500 at most.
 */
limit?: number, };

/**
 * One page of a search.
 */
export type GameList = { games: Array<GameSummary>,
/**
 * How many games match, on all pages.
 */
total: number,
/**
 * With the latest addition first: the `before` that gives the next page, if there is one.
 */
next: number | null, };

export type GameSummary = { id: number, game: GameName,
/**
 * The record's own, or else the name of the file that it came from.
 */
title: string | null,
/**
 * The path of the first collection that holds it, such as `Manuals/Volume 1`.
 */
collection: string | null, collection_id: number | null,
/**
 * Empty if unknown.
 */
white: string, black: string, result: GameResult,
/**
 * `2024-05-17`, `2024-05` or `2024`, if it is known.
 */
date: string | null, event: string | null, opening: Opening | null, plies: number,
/**
 * Of a game that does not begin at the usual start.
 */
start_fen: string | null, final_fen: string,
/**
 * Played here rather than imported.
 */
played: boolean,
/**
 * In a game played here, the `Player` of `white` and that of `black`.
 */
players?: Record<Side, Player>,
/**
 * From a finished review of the game as it now stands.
 */
accuracy: Accuracy | null,
/**
 * Only the first fault of the game's text, with the start of what it left.
 */
unread?: Array<Unread>, };

/**
 * What a list is sorted by, from the least to the greatest. Games that lack it come last.
 */
export type Sort = "added" | "place" | "title" | "white" | "black" | "event" | "opening" | "date" | "result" | "moves";

/**
 * Where a game stands in a search.
 */
export type Neighbours = { previous: number | null, next: number | null,
/**
 * From 1. A game that does not match has no place and no neighbours.
 */
place: number | null, total: number, };

/**
 * What a game was before it was saved over.
 */
export type Version = { revision: number,
/**
 * In seconds since 1970.
 */
saved_at: number, };

export type Collection = { id: number, parent: number | null, name: string,
/**
 * The names from the top down, joined by `/`.
 */
path: string,
/**
 * In it and in the collections inside it.
 */
games: number, };

export type CollectionList = {
/**
 * Each comes before those inside it.
 */
collections: Array<Collection>, };

/**
 * What a collection is called, and where it is.
 */
export type CollectionPlace = { name: string,
/**
 * Without one it is at the top.
 */
parent: number | null, };

export type MoveRequest = { games: Array<number>,
/**
 * The collection at whose end they are put. Without one they are in none.
 */
to: number | null,
/**
 * They stay in their present collections too.
 */
stay?: boolean, };

/**
 * Where games were before a move.
 */
export type FormerPlaces = { games: Array<number>, memberships: Array<Membership>, };

export type Membership = { game: number, collection: number,
/**
 * Gives the order within the collection.
 */
place: number, };

/**
 * A game as an editor needs it.
 */
export type Entry = { summary: GameSummary,
/**
 * To be sent back with a change, so that it cannot undo one that was made elsewhere.
 */
revision: number, record: GameRecord,
/**
 * What it was before it was saved over, the latest first.
 */
versions: Array<Version>,
/**
 * After a save: what PGN could not hold.
 */
losses: Array<string>, };

export type NewEntry = { record: GameRecord, collection_id?: number, };

export type SaveRequest = { revision: number, record: GameRecord, };

export type RevertRequest = { revision: number,
/**
 * The `revision` of one of the game's `versions`.
 */
version: number, };

export type ExplorerRequest = { position: PositionSpec,
/**
 * The games to count. The default is the whole library. Its order and paging do not matter.
 */
search: GameQuery, };

/**
 * The games that reach a position by any move order, and in xiangqi those that reach its mirror image.
 */
export type Exploration = {
/**
 * The commonest first.
 */
moves: Array<ExploredMove>,
/**
 * The latest additions. A search with `fen` and `mirrored` gives them all.
 */
latest: Array<ExploredGame>, fen: string, games: number, white: number, draws: number, black: number, };

export type ExploredMove = { move: string, text: string, games: number, white: number, draws: number, black: number, };

export type ExploredGame = {
/**
 * The move that it played here, unless it ends here.
 */
text: string | null, id: number, game: GameName,
/**
 * The record's own, or else the name of the file that it came from.
 */
title: string | null,
/**
 * The path of the first collection that holds it, such as `Manuals/Volume 1`.
 */
collection: string | null, collection_id: number | null,
/**
 * Empty if unknown.
 */
white: string, black: string, result: GameResult,
/**
 * `2024-05-17`, `2024-05` or `2024`, if it is known.
 */
date: string | null, event: string | null, opening: Opening | null, plies: number,
/**
 * Of a game that does not begin at the usual start.
 */
start_fen: string | null, final_fen: string,
/**
 * Played here rather than imported.
 */
played: boolean,
/**
 * In a game played here, the `Player` of `white` and that of `black`.
 */
players?: Record<Side, Player>,
/**
 * From a finished review of the game as it now stands.
 */
accuracy: Accuracy | null,
/**
 * Only the first fault of the game's text, with the start of what it left.
 */
unread?: Array<Unread>, };

/**
 * A message to `/api/socket`. A socket runs one search at a time: each of these messages ends the one before.
 */
export type ClientMessage = { "type": "follow", id: number | null, notation?: Notation, } | { "type": "go", revision: number, } | { "type": "analyse" } & AnalysisRequest | { "type": "experiment" } & ExperimentRequest | { "type": "match" } & MatchRequest | { "type": "tournament" } & TournamentRequest | { "type": "stop", };

/**
 * A message from `/api/socket`.
 */
export type ServerMessage = { "type": "game" } & GameState | { "type": "analysis" } & Analysis | { "type": "experiment" } & ExperimentUpdate | { "type": "match" } & MatchUpdate | { "type": "tournament" } & TournamentUpdate | { "type": "error" } & Failure | { "type": "heartbeat" };

export type BacklogRequest = { search: GameQuery,
/**
 * Only the games that were played here against an engine.
 */
played_here: boolean, };

/**
 * The games of a search that are still to be reviewed, or whose puzzles are still to be made.
 */
export type Backlog = {
/**
 * All that match and have moves.
 */
games: number, done: number,
/**
 * The latest addition first. An answer lists 1,000 at most.
 */
waiting: Array<number>, };

export type StepRequest = {
/**
 * Its `player` and `side` say whose mistakes become puzzles.
 */
search: GameQuery,
/**
 * For each position. The default is 50,000.
 */
nodes?: number, };

/**
 * How far one game's review has got.
 */
export type StepAnswer = { judged: number, plies: number, done: boolean,
/**
 * The review was not complete before.
 */
searched: boolean, };

export type PlayerName = { name: string, games: number, };

/**
 * Whom a report on a search could be about.
 */
export type Players = {
/**
 * The commonest first.
 */
names: Array<PlayerName>,
/**
 * The games that a person played here against an engine.
 */
played_here: number, };

export type ReportRequest = { search: GameQuery, language?: Language,
/**
 * A game that it does not suit is written in its usual one.
 */
notation?: Notation, };

/**
 * The report as the page shows it.
 */
export type Charts = { title: string,
/**
 * Each figure has its name in `data-figure`.
 */
html: string, games: number,
/**
 * Games with moves and no finished review.
 */
unreviewed: number,
/**
 * Reviews from an earlier release that are not counted yet. Ask again until there are none.
 */
pending: number, };

export type FigureRequest = { report: ReportRequest,
/**
 * Such as `motifs:fork`, `phases:endgame` or `sides:chess:white`.
 */
figure: string, };

export type PuzzleIds = { puzzles: Array<number>, };

export type AnalysisRequest = {
/**
 * Any number. It comes back in each answer, to tell them from those of an earlier search.
 */
id: number, position: PositionSpec, notation?: Notation,
/**
 * 1 to 5; the default is 1.
 */
lines?: number, depth?: number, movetime?: number,
/**
 * One of the server's `advisers`. The default is Riverrook.
 */
engine?: string, };

export type Analysis = {
/**
 * The `id` of the request.
 */
id: number,
/**
 * This is the search's last message.
 */
done: boolean, depth: number, nodes: number, seconds: number,
/**
 * The best first.
 */
lines: Array<AnalysisLine>, };

export type AnalysisLine = { score: Score,
/**
 * In coordinates.
 */
pv: Array<string>,
/**
 * The same moves in the chosen notation.
 */
text: Array<string>, };

/**
 * A textbook algorithm. Each adds one idea to the one before.
 */
export type Algorithm = "random" | "greedy" | "minimax" | "alphabeta" | "ordered" | "iterative" | "transposition" | "quiescence";

/**
 * What searches for a row of the lab's table: a textbook algorithm, or the real engine.
 */
export type Method = Algorithm | "engine";

export type EvaluationName = "material" | "tables" | "network";

/**
 * A row of the lab's table. The engine counts only its nodes.
 */
export type LabRun = { algorithm: Method, eval: string, depth: number,
/**
 * In coordinates, if there is a legal move.
 */
move: string | null, text: string | null, score: Score, nodes: number, leaves: number | null, internal: number | null, cutoffs: number | null, branching: number | null, seconds: number, };

/**
 * Every algorithm runs at one depth before any runs at the next. `random` and `greedy` give one row, at depth 1.
 */
export type ExperimentRequest = {
/**
 * Any number. It comes back in each answer.
 */
id: number, position: PositionSpec, notation?: Notation, algorithms: Array<Method>,
/**
 * The default is `tables`.
 */
eval?: EvaluationName,
/**
 * The text of a table file.
 */
tables?: string,
/**
 * The first depth; the default is 1.
 */
from?: number,
/**
 * The last depth.
 */
to: number,
/**
 * A row that is estimated to take longer is skipped, with the deeper ones of its algorithm. The default is 60.
 */
max_seconds?: number, };

export type ExperimentUpdate = {
/**
 * The `id` of the request.
 */
id: number, } & ({ "event": "begun", best_case: Array<BestCase>, } | { "event": "running", algorithm: Method, depth: number, nodes: number, seconds: number, estimate: number | null, } | { "event": "row", run: LabRun, } | { "event": "skipped", algorithm: Method, depth: number, estimate: number, } | { "event": "done", complete: boolean, });

export type ExperimentEvent = { "event": "begun", best_case: Array<BestCase>, } | { "event": "running", algorithm: Method, depth: number, nodes: number, seconds: number, estimate: number | null, } | { "event": "row", run: LabRun, } | { "event": "skipped", algorithm: Method, depth: number, estimate: number, } | { "event": "done", complete: boolean, };

/**
 * The leaves that alpha-beta would visit if the best move always came first.
 */
export type BestCase = { depth: number, leaves: number, };

/**
 * Pairs of games, each pair from a few random moves after `position`. The games are not stored.
 */
export type MatchRequest = {
/**
 * Any number. It comes back in each answer.
 */
id: number, position: PositionSpec,
/**
 * Two, of which neither is `human`.
 */
players: [Player, Player],
/**
 * From 1 to 1000.
 */
games: number, seed?: number, };

/**
 * The first player's score: at the start, after each game, and at the end.
 */
export type MatchUpdate = {
/**
 * The `id` of the request.
 */
id: number, names: [string, string], wins: number, draws: number, losses: number,
/**
 * The games that `elo` and `elo_error` leave out, because they repeat earlier ones.
 */
repeated: number,
/**
 * `null` at a score of 0% or 100%.
 */
elo: number | null,
/**
 * The half-width of the 95% interval.
 */
elo_error: number | null,
/**
 * This is the last message. Games are missing if the server's time limit has ended the match.
 */
done: boolean, };

/**
 * Each pair plays the same openings, of a few random moves after `position`, with both colours. The games are not
 * stored.
 */
export type TournamentRequest = {
/**
 * Any number. It comes back in each answer.
 */
id: number, position: PositionSpec,
/**
 * From two to the server's `max_players`, of which none is `human`.
 */
players: Array<Player>,
/**
 * The default is `round-robin`.
 */
pairings?: Pairings,
/**
 * For each pair, from 1 to 1000. There may be 3000 in all.
 */
games: number, seed?: number, };

/**
 * Sent at the start, after each game or run of quick games, and at the end.
 */
export type TournamentUpdate = {
/**
 * The `id` of the request.
 */
id: number,
/**
 * The request's, or the one that was drawn.
 */
seed: number, standings: Standings,
/**
 * The games that have ended since the last message.
 */
finished: Array<TournamentGame>,
/**
 * This is the last message. Games are missing if the server's time limit has ended the tournament.
 */
done: boolean, };

export type TournamentGame = {
/**
 * From 1, as in the `Round` tag.
 */
round: number,
/**
 * White's place among the request's `players`, from 0.
 */
white: number, black: number, result: GameResult,
/**
 * A `Reason` that the rules give, `resignation`, or the cause of a forfeit.
 */
cause: string,
/**
 * Without the moves' scores and times.
 */
pgn: string, };

export type Pairings = "round-robin" | "gauntlet";

/**
 * A tournament's table, the best player first.
 */
export type Standings = { players: Array<Placing>,
/**
 * What each player has scored against each, both in the order of `players`. It is `null` where two do not meet.
 */
crosstable: Array<Array<Meeting | null>>, pairings: Pairings,
/**
 * Played so far.
 */
games: number, total: number,
/**
 * The games that repeat earlier ones move for move. They count, but do not narrow the errors.
 */
repeated: number, };

export type Placing = { name: string,
/**
 * Its place in the line-up, from 0.
 */
entry: number, games: number, points: number, wins: number, draws: number, losses: number,
/**
 * Against the average of all players. `null` before its first game.
 */
elo: number | null,
/**
 * The half-width of the 95% interval.
 */
elo_error: number | null,
/**
 * The games that it lost by a fault, and not by its play.
 */
forfeits: Array<Forfeit>, };

export type Forfeit = { cause: 'time' | 'crash' | 'stall' | 'illegal-move', games: number,
/**
 * What exactly it did in the first of them.
 */
detail: string | null, };

export type Meeting = { points: number, games: number, };

export type TreeRequest = { position: PositionSpec, algorithm: Algorithm,
/**
 * The default is `tables`.
 */
eval?: EvaluationName,
/**
 * The text of a table file.
 */
tables?: string, depth: number,
/**
 * The default, and the most, is 20,000.
 */
max_nodes?: number, };

/**
 * A full tree in which White, the maximiser, moves first. A move is the index of a child, from 0.
 */
export type ToyTreeRequest = { algorithm: Algorithm,
/**
 * From 2 to 5.
 */
branching: number,
/**
 * From left to right. Their number is a power of `branching`, and at most 256.
 */
leaves: Array<number>, };

/**
 * A recorded search. White maximises and Black minimises; a mate counts its moves from the root.
 */
export type SearchTree = {
/**
 * The table's row for this very search.
 */
run: LabRun,
/**
 * Whether the search came to its end without being stopped.
 */
finished: boolean, max_nodes: number,
/**
 * If the tree had more than `max_nodes`, the number of plies below the root that are kept.
 */
shown_plies: number | null,
/**
 * In the order visited. A node's id is its index.
 */
nodes: Array<TreeNode>, steps: Array<TreeStep>, };

export type TreeNode = {
/**
 * None for a root. Iterative deepening has one for each depth.
 */
parent: number | null,
/**
 * The move that leads here, in coordinates.
 */
move: string | null,
/**
 * The same in the chosen notation.
 */
text: string | null,
/**
 * None in an abstract tree.
 */
fen: string | null, turn: Side, ply: number,
/**
 * The plies left, which are negative in a quiescence search.
 */
depth: number,
/**
 * None if the search was stopped inside this node.
 */
value: Score | null, bound: ValueBound,
/**
 * The child that gave the value.
 */
best: number | null,
/**
 * The nodes of its subtree, itself and the plies that are not kept included.
 */
nodes: number, leaves: number,
/**
 * The moves that a cut-off left untried.
 */
skipped: Array<SkippedMove>, };

/**
 * What a node's value says of its minimax value.
 */
export type ValueBound = "exact" | "lower" | "upper";

export type SkippedMove = {
/**
 * In coordinates.
 */
move: string,
/**
 * In the chosen notation.
 */
text: string, };

/**
 * One thing that the search did, and the state of `node` after it.
 */
export type TreeStep = { reason: StepReason, node: number,
/**
 * The child whose value backs up or causes a cut-off; with `done`, the best one.
 */
child: number | null,
/**
 * The best so far.
 */
value: Score | null,
/**
 * What White is sure of. None is minus infinity.
 */
alpha: Score | null,
/**
 * What Black is sure of. None is plus infinity.
 */
beta: Score | null, };

/**
 * A node appears with one of the first eight. The others follow in a node that was started or entered.
 */
export type StepReason = "start" | "enter" | "evaluate" | "checkmate" | "stalemate" | "table" | "stand-pat-cut-off" | "folded" | "stand-pat" | "first" | "better" | "no-better" | "cut-off" | "done";

export type EvaluationRequest = { position: PositionSpec,
/**
 * The default is `tables`.
 */
eval?: EvaluationName,
/**
 * The text of a table file.
 */
tables?: string, };

/**
 * An evaluation, taken apart.
 */
export type LabEvaluation = { cp: number, pieces: Array<PieceShare>,
/**
 * Empty for the network.
 */
tables: Array<PieceTable>,
/**
 * The same tables as a file.
 */
text: string | null, };

export type PieceShare = { square: string,
/**
 * The FEN letter.
 */
piece: string,
/**
 * From White's side. With tables the shares add up to the score. With the network a share is what the score
 * loses when the piece is lifted, or `null` if that leaves no valid position.
 */
share: number | null,
/**
 * For the piece's own side; `null` with the network.
 */
value: number | null, bonus: number | null, };

export type PieceTable = {
/**
 * White's FEN letter.
 */
piece: string, value: number,
/**
 * Rows as White sees the board, the last rank first. Black's are the same from the bottom up.
 */
bonus: Array<Array<number>>, };

/**
 * The language of the coach's sentences. The default is `en`.
 */
export type Language = "en" | "pl" | "vi" | "th" | "zh";

export type Judgement = "inaccuracy" | "mistake" | "blunder";

/**
 * A game's review, as far as it has got.
 */
export type Review = {
/**
 * The game's.
 */
id: number,
/**
 * The user's side, if that is known. The other side's mistakes make no puzzles.
 */
learner: Side | null,
/**
 * Where the game left the user's repertoire, for each side that has one.
 */
repertoire: Array<Departure>, game: GameName, chess960: boolean, tags: Record<string, string>, result: GameResult, start_fen: string,
/**
 * The length of the game. `moves` is shorter if the review is not `done`.
 */
plies: number, done: boolean,
/**
 * The engine that made the searches, if it was not the coach's own.
 */
engine?: string,
/**
 * White's Win% before the first move, once that has been judged.
 */
start_chances: number | null, accuracy: Accuracy, moves: Array<ReviewedMove>,
/**
 * What could not be read of the game's text, and so was not reviewed.
 */
unread?: Array<Unread>, };

/**
 * From 0 to 100. A side that has made no move has none.
 */
export type Accuracy = { white: number | null, black: number | null, };

export type ReviewedMove = {
/**
 * In coordinates.
 */
move: string, text: string, number: number, side: Side,
/**
 * After the move, on the scale that the formulas expect.
 */
score: Score,
/**
 * White's Win% after the move.
 */
chances: number,
/**
 * A null move has none.
 */
accuracy: number | null, best: string | null, best_text: string | null, judgement: Judgement | null,
/**
 * This and what follows are filled in for a move with a judgement, and for one that throws a piece away.
 */
motifs: Array<string>, explanation: string | null,
/**
 * The facts that the explanation puts into words.
 */
claims: unknown[],
/**
 * To draw on the position after the move.
 */
marks: Array<Mark>,
/**
 * Best play after the move.
 */
refutation: Array<Ply>,
/**
 * Best play instead of the move.
 */
best_line: Array<Ply>, };

/**
 * An arrow, or without `to` a ring.
 */
export type Mark = { from: string, to: string | null, };

/**
 * A request can name only the two that are downloaded.
 */
export type ReviewFormat = "pgn" | "html";

export type JudgeRequest = { position: PositionSpec, move: string, };

/**
 * What the coach thinks of a move. It never gives the best one away.
 */
export type Verdict = { move: string, text: string,
/**
 * The move is as good as the best.
 */
good: boolean, judgement: Judgement | null,
/**
 * After the move.
 */
score: Score,
/**
 * Why the move is not good, or that a good one is a slower mate.
 */
explanation: string | null, motifs: Array<string>,
/**
 * To draw on the position after the move.
 */
marks: Array<Mark>, refutation: Array<Ply>, };

/**
 * Help in three steps: the idea, the piece, the move.
 */
export type Hint = { idea: string, piece: string, square: string, move: string, text: string, line: Array<Ply>, };

/**
 * A mistake from a reviewed game. The answer is kept back.
 */
export type Puzzle = { id: number, game_id: number,
/**
 * The mistake's index in the game's moves.
 */
ply: number,
/**
 * Its moves are the game's last few, and at least one if there was any.
 */
position: PositionSpec, game: GameName, fen: string, side: Side,
/**
 * The mistake's text.
 */
played: string, judgement: Judgement, white: string, black: string, attempts: number, solved: boolean, };

export type PuzzleList = {
/**
 * The unsolved first, and among them the one that has gone longest untried.
 */
puzzles: Array<Puzzle>, unsolved: number, solved: number, };

export type Attempt = {
/**
 * `null` gives up.
 */
move: string | null,
/**
 * After a hint or a wrong try even the right move leaves the puzzle unsolved, so that it comes back.
 */
helped?: boolean,
/**
 * The user's date, such as `2024-05-17`, by which the training schedules it. The default is the server's.
 */
today?: string, };

export type AttemptResult = {
/**
 * `null` if there was no move.
 */
verdict: Verdict | null, puzzle: Puzzle, };

export type Training = { today: string,
/**
 * The ids of the first 500 exercises to do: those that have come back, the new ones, and then today's failures.
 */
queue: Array<number>,
/**
 * The length of the whole queue.
 */
due: number,
/**
 * How many of those are new.
 */
new: number,
/**
 * The exercises that were solved today.
 */
done: number, new_per_day: number,
/**
 * The days in a row with some training, up to today or yesterday.
 */
streak: number,
/**
 * Two weeks up to today, and the week after.
 */
days: Array<TrainingDay>,
/**
 * The mistakes come first, if there are any.
 */
decks: Array<DeckProgress>,
/**
 * All that can be trained.
 */
endings: Array<Ending>,
/**
 * The decks' games that are still to be read. Each request reads some more.
 */
unread: number,
/**
 * The limit that keeps them from being read.
 */
over_limit: string | null, };

export type TrainingDay = { date: string, tried: number,
/**
 * At the first attempt.
 */
solved: number,
/**
 * How many come back on a day after today.
 */
due: number, };

export type TrainingSettings = {
/**
 * At most 1,000.
 */
new_per_day: number, };

export type DeckProgress = {
/**
 * `null` for the mistakes.
 */
id: number | null, kind: ExerciseKind,
/**
 * That of its exercises, unless it has none, or some of each game.
 */
game: GameName | null, name: string, source: Enrolment, total: number,
/**
 * Tried at least once.
 */
seen: number,
/**
 * Not due for three weeks or more after their last attempt.
 */
known: number,
/**
 * In today's whole queue.
 */
due: number, };

/**
 * A deck to add: an `ending`, or a collection or a game.
 */
export type Enrolment = { collection_id?: number, game_id?: number,
/**
 * Makes the games this side's repertoire. Without it they are problems.
 */
side?: Side,
/**
 * The `name` of one of the `endings`.
 */
ending?: string, };

export type NewDeck = { id: number, };

export type ExerciseKind = "mistake" | "problem" | "repertoire" | "ending";

export type Ending = { name: string, game: GameName, goal: Goal,
/**
 * FEN letters, with the user's pieces in capitals, and without the kings.
 */
pieces: string,
/**
 * In English.
 */
title: string, };

export type Goal = "mate" | "win" | "draw";

/**
 * Where a game left the repertoire for one side, not to come back.
 */
export type Departure = {
/**
 * Whose repertoire it is.
 */
side: Side,
/**
 * The index in the game's moves of the first that is not in it.
 */
ply: number,
/**
 * Who played that move.
 */
by: Side, text: string,
/**
 * The repertoire's moves there. Empty if its line had come to an end.
 */
expected: Array<string>, };

/**
 * An exercise, without its answer.
 */
export type Drill = { id: number, kind: ExerciseKind, title: string, game_id: number | null,
/**
 * Of a mistake.
 */
puzzle: Puzzle | null, ending: Ending | null,
/**
 * Without one, the task is the best move, or that of the repertoire.
 */
goal: Goal | null,
/**
 * The user's moves in all: to mate, or for which to hold the draw.
 */
goal_moves: number | null,
/**
 * Its moves begin with those that led to the exercise.
 */
position: Position, place: DrillPlace, attempts: number,
/**
 * The date on which it comes back, unless it is new.
 */
due: string | null, };

/**
 * How far an exercise has been played. Each answer gives the next.
 */
export type DrillPlace = {
/**
 * Chooses an ending's position. The default changes with every attempt.
 */
seed: number | null,
/**
 * The user's moves and the replies.
 */
moves: Array<string>,
/**
 * There has been a hint or a wrong move, so the exercise stays due even if it is finished.
 */
helped: boolean, };

export type DrillMove = { place: DrillPlace,
/**
 * In any notation. A request for the solution has none.
 */
move?: string,
/**
 * The user's date, such as `2024-05-17`. The default is the server's.
 */
today?: string, };

export type DrillStep = { result: StepResult, played: Ply,
/**
 * After a wrong move, this is what refutes it.
 */
reply: Ply | null,
/**
 * If the game ends with the move or the reply.
 */
outcome: Outcome | null,
/**
 * The move is accepted, though the record has another.
 */
alternative: boolean,
/**
 * If the coach was asked, and has something to say.
 */
verdict: Verdict | null,
/**
 * The record's comments, once it is solved.
 */
comment: string | null, exercise: Drill, };

export type StepResult = "wrong" | "continues" | "solved";

export type DrillSolution = { line: Array<Ply>, exercise: Drill, };
