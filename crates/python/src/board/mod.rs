//! `riverrook.Board`

mod claims;
mod state;
mod step;

use std::any::Any;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use riverrook_rules::diagram::Diagram;
use riverrook_rules::svg::Picture;
use riverrook_rules::{Bitboard, Chess, Color, Game, GameKind, History, Move, Piece, Role, Setup, Square, Xiangqi};
use riverrook_rules::{Notate, Outcome, with_game};

use self::state::State;
pub use self::step::Step;
use crate::arguments;
use crate::errors::{self, InvalidMoveError, NoMoveError, named, named_if_given, notation_for, within};
use crate::objects::{self, Object};

#[derive(Clone, Debug)]
enum AnyState {
    Chess(State<Chess>),
    Xiangqi(State<Xiangqi>),
}

/// Evaluates an expression with a name bound to a board's [`State`], and another to its game's type.
macro_rules! with_state {
    ($any:expr, $state:ident $(: $game:ident)? => $body:expr) => {
        match $any {
            AnyState::Chess($state) => {
                $(type $game = Chess;)?
                $body
            }
            AnyState::Xiangqi($state) => {
                $(type $game = Xiangqi;)?
                $body
            }
        }
    };
}

/// A chess or xiangqi position, and the moves that led to it.
///
/// Without a FEN it has the start position, and with `None` no pieces. The game is the one named, or else the one that
/// the FEN shows, or else chess. A move may be given in any notation of the game, and a square by its name or its
/// number. Whatever raises leaves the board as it was.
#[pyclass(module = "riverrook", from_py_object)]
#[derive(Clone, Debug)]
pub struct Board(AnyState);

/// What a new board holds.
enum Start {
    Usual,
    Empty,
    Fen(String),
}

impl Start {
    fn given(fen: &Object) -> PyResult<Self> {
        Ok(fen.extract::<Option<String>>()?.map_or(Self::Empty, Self::Fen))
    }
}

/// The moves that a copy keeps.
#[derive(Clone, Copy, FromPyObject)]
enum Stack {
    Whole(bool),
    Last(usize),
}

/// The game, Chess960, the first position's FEN and the moves.
type Pickled = (String, bool, String, Vec<String>);

impl<G: Game> From<State<G>> for Board {
    fn from(state: State<G>) -> Self {
        fn take<G: Game>(slot: &mut dyn Any) -> State<G> {
            slot.downcast_mut().and_then(Option::take).expect("each kind of game has one position type")
        }
        let slot = &mut Some(state);
        Self(match G::KIND {
            GameKind::Chess => AnyState::Chess(take(slot)),
            GameKind::Xiangqi => AnyState::Xiangqi(take(slot)),
        })
    }
}

impl<G: Game> From<History<G>> for Board {
    fn from(history: History<G>) -> Self {
        State::Valid(history).into()
    }
}

impl Board {
    pub fn kind(&self) -> GameKind {
        with_state!(&self.0, _state: G => G::KIND)
    }

    /// A copy of the game so far, for a search to work on without the GIL. `G` is the type of [`Self::kind`].
    pub fn history<G: Game>(&self) -> PyResult<History<G>> {
        let state: &dyn Any = with_state!(&self.0, state => state);
        state.downcast_ref::<State<G>>().expect("the caller goes by the board's kind").history().cloned()
    }

    fn ending(&self, claim_draw: bool) -> PyResult<Option<Outcome>> {
        with_state!(&self.0, state => Ok(claims::outcome(state.history()?, claim_draw)))
    }

    fn with_last_moves(&self, plies: usize) -> Self {
        with_state!(&self.0, state => state.with_last_moves(plies).into())
    }

    fn occupant(&self, square: &Object) -> PyResult<Option<Piece>> {
        Ok(with_state!(&self.0, state: G => state.piece_at(arguments::square::<G>(square)?)))
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (fen=Start::Usual, *, game=None, chess960=false))]
    fn new(#[pyo3(from_py_with = Start::given)] fen: Start, game: Option<&str>, chess960: bool) -> PyResult<Self> {
        let text = if let Start::Fen(text) = &fen { Some(text.as_str()) } else { None };
        let game = named_if_given(game)?.or_else(|| GameKind::of_fen(text?)).unwrap_or_default();
        let mut board = with_game!(game, G => State::<G>::from_fen(text, chess960).map(Self::from))?;
        if let Start::Empty = fen {
            board.clear();
        }
        Ok(board)
    }

    /// A board without pieces, to set a position up on.
    #[staticmethod]
    #[pyo3(signature = (*, game="chess", chess960=false))]
    fn empty(game: &str, chess960: bool) -> PyResult<Self> {
        Self::new(Start::Empty, Some(game), chess960)
    }

    /// The Chess960 start position with this number, from 0 to 959; 518 is the ordinary one.
    #[staticmethod]
    fn from_chess960_pos(number: i128) -> PyResult<Self> {
        let start = Chess::chess960_start(within("the position's number", number, 0..=Chess::CHESS960_STARTS - 1)?);
        Ok(History::new(start.expect("the number is in range")).into())
    }

    // The position

    /// `chess` or `xiangqi`.
    #[getter]
    fn game(&self) -> &'static str {
        self.kind().name()
    }

    #[getter]
    fn chess960(&self) -> bool {
        with_state!(&self.0, state => state.setup().chess960)
    }

    /// The side to move. Setting it is an edit.
    #[getter]
    fn turn<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        objects::color(py, with_state!(&self.0, state => state.turn()))
    }

    #[getter]
    fn fullmove_number(&self) -> u16 {
        with_state!(&self.0, state => state.setup().move_number)
    }

    /// Plies since the last capture or, in chess, pawn move.
    #[getter]
    fn halfmove_clock(&self) -> u16 {
        with_state!(&self.0, state => state.setup().quiet_plies)
    }

    /// Plies since the start of the game, going by the move number.
    fn ply(&self) -> u32 {
        2 * (u32::from(self.fullmove_number()) - 1) + with_state!(&self.0, state => state.turn().pick(0, 1))
    }

    fn fen(&self) -> String {
        with_state!(&self.0, state: G => state.setup().to_fen::<G>())
    }

    /// The first field of the FEN.
    fn board_fen(&self) -> String {
        self.fen().split(' ').take(1).collect()
    }

    /// A 64-bit hash for a transposition table, equal for positions that count as a repetition.
    fn key(&self) -> PyResult<u64> {
        with_state!(&self.0, state => state.position().map(Game::key))
    }

    fn piece_at<'py>(&self, square: &Object<'py>) -> PyResult<Option<Object<'py>>> {
        self.occupant(square)?.map(|piece| objects::piece(square.py(), piece)).transpose()
    }

    fn piece_type_at<'py>(&self, square: &Object<'py>) -> PyResult<Option<Object<'py>>> {
        self.occupant(square)?.map(|piece| objects::role(square.py(), piece.role())).transpose()
    }

    fn color_at<'py>(&self, square: &Object<'py>) -> PyResult<Option<Object<'py>>> {
        self.occupant(square)?.map(|piece| objects::color(square.py(), piece.color())).transpose()
    }

    /// The occupied squares and their pieces.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let map = PyDict::new(py);
        with_state!(&self.0, state: G => for (piece, square) in state.pieces() {
            map.set_item(objects::square::<G>(py, square)?, objects::piece(py, piece)?)?;
        });
        Ok(map)
    }

    /// The squares of one side's pieces of one type.
    fn pieces<'py>(&self, piece_type: &Object<'py>, color: &Object<'py>) -> PyResult<Vec<Object<'py>>> {
        let piece = arguments::role(piece_type)?.of(arguments::color(color)?);
        with_state!(&self.0, state: G => squares::<G>(color.py(), state.squares_of(piece)))
    }

    /// The square of a side's king, if it has exactly one.
    fn king<'py>(&self, color: &Object<'py>) -> PyResult<Option<Object<'py>>> {
        let king = Role::King.of(arguments::color(color)?);
        let mut kings = with_state!(&self.0, state: G => squares::<G>(color.py(), state.squares_of(king))?);
        Ok(kings.pop().filter(|_| kings.is_empty()))
    }

    /// The squares from which a side attacks a square. Pins are ignored.
    fn attackers<'py>(&self, color: &Object<'py>, square: &Object<'py>) -> PyResult<Vec<Object<'py>>> {
        with_state!(&self.0, state: G => {
            let position = state.position()?;
            let both_sides = position.attackers(arguments::square::<G>(square)?, position.occupied());
            squares::<G>(color.py(), (both_sides & position.by_color(arguments::color(color)?)).squares())
        })
    }

    fn is_attacked_by(&self, color: &Object, square: &Object) -> PyResult<bool> {
        Ok(!self.attackers(color, square)?.is_empty())
    }

    // Moves

    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        with_state!(&self.0, state => objects::legal_moves(py, state.position()?))
    }

    /// The moves played so far, as a new list.
    #[getter]
    fn move_stack<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        with_state!(&self.0, state => state.played().map(|(before, mv)| objects::mv(py, before, mv)).collect())
    }

    /// Plays a legal move, or the null move. Play may go on past a repetition or the move limit.
    fn push(&mut self, r#move: &Object) -> PyResult<()> {
        with_state!(&mut self.0, state => {
            let history = state.history_mut()?;
            history.push(arguments::mv(history.position(), r#move)?).expect("the move was read as a legal one");
        });
        Ok(())
    }

    /// Takes back the last move, and returns it.
    fn pop<'py>(&mut self, py: Python<'py>) -> PyResult<Object<'py>> {
        let last = self.peek(py)?;
        with_state!(&mut self.0, state => state.history_mut()?.pop());
        Ok(last)
    }

    /// The last move.
    fn peek<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let last = with_state!(&self.0, state => state.played().next_back().map(|(at, mv)| objects::mv(py, at, mv)));
        last.unwrap_or_else(|| Err(NoMoveError::new_err("no move has been played on this board")))
    }

    /// Reads a legal move in any notation. `notation` is needed only for Vietnamese, where WXF reads the same text
    /// as another move.
    #[pyo3(signature = (san, notation=None))]
    fn parse_san<'py>(&self, py: Python<'py>, san: &str, notation: Option<&str>) -> PyResult<Object<'py>> {
        let notation = notation_for(self.kind(), notation)?;
        with_state!(&self.0, state => {
            let position = state.position()?;
            objects::mv(py, position, arguments::read_move(position, san, notation)?)
        })
    }

    /// Plays what `parse_san` reads, and returns it.
    #[pyo3(signature = (san, notation=None))]
    fn push_san<'py>(&mut self, py: Python<'py>, san: &str, notation: Option<&str>) -> PyResult<Object<'py>> {
        let mv = self.parse_san(py, san, notation)?;
        self.push(&mv).map(|()| mv)
    }

    /// Reads a legal move in coordinates.
    fn parse_uci<'py>(&self, py: Python<'py>, uci: &str) -> PyResult<Object<'py>> {
        let (text, from, to, _) = arguments::split_move(py, uci, Some(self.game()))?;
        if from.is(&to) && text != arguments::NULL_MOVE {
            return Err(InvalidMoveError::new_err(format!("{text:?} goes nowhere")));
        }
        self.parse_san(py, &text, None)
    }

    /// Plays what `parse_uci` reads, and returns it.
    fn push_uci<'py>(&mut self, py: Python<'py>, uci: &str) -> PyResult<Object<'py>> {
        let mv = self.parse_uci(py, uci)?;
        self.push(&mv).map(|()| mv)
    }

    /// Writes a legal move: by default in SAN for chess, and in WXF for xiangqi.
    #[pyo3(signature = (r#move, notation=None))]
    fn san(&self, r#move: &Object, notation: Option<&str>) -> PyResult<String> {
        let notation = notation_for(self.kind(), notation)?;
        with_state!(&self.0, state => {
            let position = state.position()?;
            Ok(position.write_move(arguments::mv(position, r#move)?, notation))
        })
    }

    /// Writes moves that follow each other from this position, with their numbers.
    #[pyo3(signature = (variation, notation=None))]
    fn variation_san(&self, variation: &Object, notation: Option<&str>) -> PyResult<String> {
        let (mut board, mut words) = (self.with_last_moves(0), Vec::new());
        for mv in variation.try_iter()? {
            let mv = mv?;
            let (number, text) = (board.fullmove_number(), board.san(&mv, notation)?);
            words.push(match with_state!(&board.0, state => state.turn()) {
                Color::White => format!("{number}. {text}"),
                Color::Black if words.is_empty() => format!("{number}...{text}"),
                Color::Black => text,
            });
            board.push(&mv)?;
        }
        Ok(words.join(" "))
    }

    /// Whether a text names exactly one legal move.
    fn is_legal(&self, r#move: &Object) -> PyResult<bool> {
        let text = arguments::move_text(r#move)?;
        with_state!(&self.0, state: G => {
            Ok(arguments::read_move(state.position()?, &text, G::DEFAULT_NOTATION).is_ok_and(|mv| !mv.is_null()))
        })
    }

    fn is_capture(&self, r#move: &Object) -> PyResult<bool> {
        with_state!(&self.0, state => holds(state, r#move, |at, mv| at.captured(mv).is_some(), Step::is_capture))
    }

    fn gives_check(&self, r#move: &Object) -> PyResult<bool> {
        with_state!(&self.0, state => holds(state, r#move, Game::gives_check, Step::gives_check))
    }

    // The end of the game

    fn is_check(&self) -> PyResult<bool> {
        with_state!(&self.0, state => state.position().map(Game::in_check))
    }

    fn is_checkmate(&self) -> PyResult<bool> {
        with_state!(&self.0, state => state.position().map(|at| at.in_check() && at.count_moves() == 0))
    }

    /// Whether the side to move has no move and is not in check, which draws in chess and loses in xiangqi.
    fn is_stalemate(&self) -> PyResult<bool> {
        with_state!(&self.0, state => state.position().map(|at| !at.in_check() && at.count_moves() == 0))
    }

    fn is_insufficient_material(&self) -> PyResult<bool> {
        with_state!(&self.0, state => state.position().map(Game::is_dead))
    }

    /// Whether this position has now stood `count` times.
    #[pyo3(signature = (count=3))]
    fn is_repetition(&self, count: i64) -> PyResult<bool> {
        with_state!(&self.0, state => Ok(state.history()?.earlier_occurrences().count() as i64 + 1 >= count))
    }

    /// How the game has ended, if it has. A third repetition and the move limit end it without a claim.
    ///
    /// With `claim_draw`, here and in `is_game_over` and `result`, it is also drawn if the next move could do that.
    #[pyo3(signature = (*, claim_draw=false))]
    fn outcome<'py>(&self, py: Python<'py>, claim_draw: bool) -> PyResult<Option<Object<'py>>> {
        self.ending(claim_draw)?.map(|outcome| objects::outcome(py, outcome)).transpose()
    }

    #[pyo3(signature = (*, claim_draw=false))]
    fn is_game_over(&self, claim_draw: bool) -> PyResult<bool> {
        Ok(self.ending(claim_draw)?.is_some())
    }

    /// `1-0`, `0-1` or `1/2-1/2`, or `*` while the game goes on.
    #[pyo3(signature = (*, claim_draw=false))]
    fn result(&self, claim_draw: bool) -> PyResult<&'static str> {
        Ok(self.ending(claim_draw)?.map_or("*", |outcome| outcome.result()))
    }

    // Editing

    /// Goes back to the start position.
    fn reset(&mut self) -> PyResult<()> {
        Self::new(Start::Usual, Some(self.game()), self.chess960()).map(|start| *self = start)
    }

    /// Sets a valid position of the same game.
    fn set_fen(&mut self, fen: &str) -> PyResult<()> {
        Self::new(Start::Fen(fen.into()), Some(self.game()), self.chess960()).map(|board| *self = board)
    }

    /// Takes all pieces off.
    fn clear(&mut self) {
        let empty = Setup { chess960: self.chess960(), ..Setup::default() };
        with_state!(&mut self.0, state => *state = State::from_setup(empty));
    }

    /// Puts a piece, or `None`, on a square. Like every edit it empties the move stack, and it may leave a position
    /// that cannot be played on until further edits mend it.
    fn set_piece_at(&mut self, square: &Object, piece: Option<&Object>) -> PyResult<()> {
        let piece = piece.map(arguments::piece).transpose()?;
        with_state!(&mut self.0, state: G => state.put(arguments::square::<G>(square)?, piece).map(drop))
    }

    /// Empties a square, and returns the piece that stood there.
    fn remove_piece_at<'py>(&mut self, square: &Object<'py>) -> PyResult<Option<Object<'py>>> {
        let old = with_state!(&mut self.0, state: G => state.put(arguments::square::<G>(square)?, None)?);
        old.map(|piece| objects::piece(square.py(), piece)).transpose()
    }

    #[setter]
    fn set_turn(&mut self, color: &Object) -> PyResult<()> {
        let color = arguments::color(color)?;
        with_state!(&mut self.0, state => state.edit(|setup| setup.turn = color));
        Ok(())
    }

    #[setter]
    fn set_fullmove_number(&mut self, number: i128) -> PyResult<()> {
        let number = within("fullmove_number", number, 1..=u16::MAX)?;
        with_state!(&mut self.0, state => state.edit(|setup| setup.move_number = number));
        Ok(())
    }

    #[setter]
    fn set_halfmove_clock(&mut self, plies: i128) -> PyResult<()> {
        let plies = within("halfmove_clock", plies, 0..=u16::MAX)?;
        with_state!(&mut self.0, state => state.edit(|setup| setup.quiet_plies = plies));
        Ok(())
    }

    /// Sets the castling rights as a FEN gives them, such as `KQkq` or `-`. Files, as in `HAha`, make it Chess960.
    fn set_castling_fen(&mut self, castling_fen: &str) -> PyResult<()> {
        with_state!(&mut self.0, state => state.set_castling(castling_fen))
    }

    fn is_valid(&self) -> bool {
        self.faults().is_empty()
    }

    /// All that keeps an edited position from being played on.
    fn faults(&self) -> Vec<String> {
        with_state!(&self.0, state => match state {
            State::Valid(_) => Vec::new(),
            State::Invalid(_, error) => errors::faults(error),
        })
    }

    // Copies and pictures

    /// A copy, with the moves played so far, without them, or with the last `stack` of them.
    #[pyo3(signature = (*, stack=Stack::Whole(true)), text_signature = "($self, *, stack=True)")]
    fn copy(&self, stack: Stack) -> Self {
        match stack {
            Stack::Whole(true) => self.clone(),
            Stack::Whole(false) => self.with_last_moves(0),
            Stack::Last(plies) => self.with_last_moves(plies),
        }
    }

    /// A board with the position before the first move.
    fn root(&self) -> Self {
        with_state!(&self.0, state => match state {
            State::Valid(history) => History::new(history.start().clone()).into(),
            State::Invalid(..) => self.clone(),
        })
    }

    /// The position as an SVG document, with the last move and a check marked.
    #[pyo3(signature = (*, flipped=false))]
    fn svg(&self, flipped: bool) -> String {
        with_state!(&self.0, state: G => {
            let picture = Picture { flipped, last_move: state.last_step() };
            match state {
                State::Valid(history) => picture.draw(history.position()),
                State::Invalid(setup, _) => picture.draw_setup::<G>(setup),
            }
        })
    }

    fn _repr_svg_(&self) -> String {
        self.svg(false)
    }

    /// IPython's console shows this where a notebook shows the picture.
    fn _repr_pretty_(&self, printer: &Object, _cycle: bool) -> PyResult<()> {
        printer.call_method1("text", (format!("{}\n{}", self.__str__(), self.fen()),)).map(drop)
    }

    fn __str__(&self) -> String {
        with_state!(&self.0, state: G => Diagram::default().draw_setup::<G>(&state.setup())).trim_end().into()
    }

    fn __repr__(&self) -> String {
        let call = format!("Board('{}'{})", self.fen(), if self.chess960() { ", chess960=True" } else { "" });
        if self.is_valid() { call } else { format!("<{call}: {}>", self.faults().join("; ")) }
    }

    /// Boards are equal when their positions and counters are, whatever moves led there.
    fn __eq__(&self, other: &Self) -> bool {
        self.fen() == other.fen() && self.chess960() == other.chess960()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (), Pickled)> {
        let moves = self.move_stack(py)?.iter().map(arguments::move_text).collect::<PyResult<_>>()?;
        Ok((py.get_type::<Self>(), (), (self.game().into(), self.chess960(), self.root().fen(), moves)))
    }

    fn __setstate__(&mut self, py: Python<'_>, state: Pickled) -> PyResult<()> {
        let (game, chess960, fen, moves) = state;
        *self = with_game!(named(&game)?, G => {
            let setup = Setup::from_fen::<G>(&fen).map_err(|error| errors::bad_position(&error))?;
            State::<G>::from_setup(Setup { chess960, ..setup }).into()
        });
        moves.iter().try_for_each(|mv| self.push_san(py, mv, None).map(drop))
    }
}

fn squares<G: Game>(py: Python<'_>, squares: impl Iterator<Item = Square>) -> PyResult<Vec<Object<'_>>> {
    squares.map(|square| objects::square::<G>(py, square)).collect()
}

/// Asks something of a legal move, or else of the coordinates of an illegal one. Nothing holds of the null move.
fn holds<G: Game>(
    state: &State<G>,
    mv: &Object,
    if_legal: impl FnOnce(&G, Move) -> bool,
    if_illegal: impl FnOnce(Step, &State<G>) -> Option<bool>,
) -> PyResult<bool> {
    let text = arguments::move_text(mv)?;
    let legal = state.position().and_then(|position| {
        arguments::read_move(position, &text, G::DEFAULT_NOTATION).map(|mv| !mv.is_null() && if_legal(position, mv))
    });
    legal.or_else(|error| Step::read::<G>(&text).and_then(|step| if_illegal(step, state)).ok_or(error))
}
