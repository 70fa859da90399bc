//! Rules' values as instances of the package's Python classes.
//!
//! Pieces, squares and moves are made once and shared. Listing legal moves then allocates only the list, which is most
//! of the speed of a search written in Python.

use std::sync::LazyLock;

use pyo3::call::PyCallArgs;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyType};
use riverrook_rules::notation::coordinate;
use riverrook_rules::{Color, Game, GameKind, Move, Outcome, Piece, Role, Square};
use serde::Serialize;

pub type Object<'py> = Bound<'py, PyAny>;

/// Calls a class of the package, given as its module and its name.
pub fn instance<'py>(
    py: Python<'py>,
    module: &str,
    class: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Object<'py>> {
    py.import(format!("riverrook.{module}"))?.getattr(class)?.call1(fields)
}

/// A value as dicts, lists, strings and numbers, in the shape that its JSON has.
pub fn plain<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Object<'py>> {
    Ok(pythonize::pythonize(py, value)?)
}

/// `N` objects, each made when it is first asked for.
struct Shared<const N: usize>(LazyLock<Vec<PyOnceLock<Py<PyAny>>>>);

impl<const N: usize> Shared<N> {
    const fn new() -> Self {
        Self(LazyLock::new(|| (0..N).map(|_| PyOnceLock::new()).collect()))
    }

    fn get<'py>(
        &self,
        py: Python<'py>,
        index: usize,
        make: impl FnOnce() -> PyResult<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let slot = &self.0[index];
        // Python runs outside the lock, since it may let another thread in, or a signal handler.
        let object = match slot.get(py) {
            Some(object) => object,
            None => make().map(|made| slot.get_or_init(py, || made.unbind()))?,
        };
        Ok(object.bind(py).clone())
    }
}

const SQUARES: usize = GameKind::ALL.len() * Square::MAX_COUNT;

fn slot<G: Game>(square: Square) -> usize {
    G::KIND as usize * Square::MAX_COUNT + square.index()
}

pub fn color(py: Python<'_>, color: Color) -> PyResult<Object<'_>> {
    static COLORS: Shared<2> = Shared::new();
    COLORS.get(py, color.index(), || instance(py, "pieces", "Color", (color.pick(1, 0),)))
}

pub fn winner(py: Python<'_>, winner: Option<Color>) -> PyResult<Option<Object<'_>>> {
    winner.map(|winner| color(py, winner)).transpose()
}

pub fn role(py: Python<'_>, role: Role) -> PyResult<Object<'_>> {
    static ROLES: Shared<{ Role::COUNT }> = Shared::new();
    ROLES.get(py, role.index(), || instance(py, "pieces", "PieceType", (role.index() + 1,)))
}

pub fn piece(py: Python<'_>, piece: Piece) -> PyResult<Object<'_>> {
    static PIECES: Shared<{ Piece::COUNT }> = Shared::new();
    let make = || instance(py, "pieces", "Piece", (role(py, piece.role())?, color(py, piece.color())?));
    PIECES.get(py, piece.index(), make)
}

pub fn square<G: Game>(py: Python<'_>, square: Square) -> PyResult<Object<'_>> {
    static ALL: Shared<SQUARES> = Shared::new();
    ALL.get(py, slot::<G>(square), || instance(py, "pieces", "Square", (square.index(), G::KIND.name())))
}

/// A legal move of `position`, or the null move.
pub fn mv<'py, G: Game>(py: Python<'py>, position: &G, mv: Move) -> PyResult<Object<'py>> {
    static PLAIN_MOVES: Shared<{ SQUARES * Square::MAX_COUNT }> = Shared::new();
    let make = || move_from_uci(py, &coordinate::write(position, mv, G::FIRST_RANK), G::KIND);
    if mv.is_null() || position.promotion(mv).is_some() {
        return make();
    }
    PLAIN_MOVES.get(py, slot::<G>(mv.from()) * Square::MAX_COUNT + position.written_target(mv).index(), make)
}

pub fn move_from_uci<'py>(py: Python<'py>, uci: &str, game: GameKind) -> PyResult<Object<'py>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, "riverrook.moves", "Move")?.call_method1("from_uci", (uci, game.name()))
}

pub fn legal_moves<'py, G: Game>(py: Python<'py>, position: &G) -> PyResult<Object<'py>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let list = CLASS.import(py, "riverrook.moves", "LegalMoves")?.call0()?.cast_into::<PyList>()?;
    let mut aliases = Vec::new();
    for legal in position.legal_moves() {
        list.append(mv(py, position, legal)?)?;
        if position.written_target(legal) != legal.to() {
            aliases.push(legal.from().name::<G>() + &legal.to().name::<G>());
        }
    }
    if !aliases.is_empty() {
        list.setattr(intern!(py, "_aliases"), aliases)?;
    }
    Ok(list.into_any())
}

pub fn outcome(py: Python<'_>, outcome: Outcome) -> PyResult<Object<'_>> {
    let termination = instance(py, "outcome", "Termination", (plain(py, &outcome.reason)?,))?;
    instance(py, "outcome", "Outcome", (termination, winner(py, outcome.winner)?))
}
