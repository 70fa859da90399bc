//! Python's values as those of the rules. Each may be given by its name, or as python-chess has it.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString};
use riverrook_app::position::side_named;
use riverrook_rules::notation::{coordinate, excerpt};
use riverrook_rules::{Color, Game, GameKind, Move, Notation, Piece, Role, Square, with_game};

use crate::board::Step;
use crate::errors::{IllegalMoveError, InvalidMoveError, bad_argument, bad_move, named, named_if_given};
use crate::objects::{self, Object};

pub const NULL_MOVE: &str = "0000";

/// What `by_name` or `by_number` makes of a value, or else an error that says what was `expected`.
fn name_or_number<T>(
    value: &Object,
    expected: impl FnOnce() -> String,
    by_name: impl FnOnce(&str) -> Option<T>,
    by_number: impl FnOnce(usize) -> Option<T>,
) -> PyResult<T> {
    let found = match value.cast::<PyString>() {
        Ok(name) => by_name(&name.to_cow()?),
        Err(_) => value.extract().ok().and_then(by_number),
    };
    found.ok_or_else(|| {
        let why = format!("{value:?} is not {}", expected());
        let has_the_type = value.is_instance_of::<PyString>() || value.hasattr("__index__").unwrap_or(false);
        if has_the_type { bad_argument(why) } else { PyTypeError::new_err(why) }
    })
}

pub fn color(value: &Object) -> PyResult<Color> {
    name_or_number(
        value,
        || "a side: give WHITE, RED or BLACK".into(),
        side_named,
        |number| [Color::Black, Color::White].get(number).copied(),
    )
}

pub fn role(value: &Object) -> PyResult<Role> {
    let is_named = |role, name: &str| GameKind::ALL.iter().any(|game| game.role_name(role).eq_ignore_ascii_case(name));
    name_or_number(
        value,
        || "a piece type, such as PAWN or CANNON".into(),
        |name| Role::ALL.into_iter().find(|&role| is_named(role, name)),
        |number| Role::ALL.get(number.checked_sub(1)?).copied(),
    )
}

pub fn square<G: Game>(value: &Object) -> PyResult<Square> {
    let expected = || {
        let [first, last] = [0, G::SQUARES - 1].map(|index| Square::from_index(index).name::<G>());
        format!("a {} square: give {first} to {last}, or 0 to {}", G::KIND, G::SQUARES - 1)
    };
    // A square of the other game has another number for the same name.
    let py = value.py();
    let game = if value.is_exact_instance_of::<PyInt>() { None } else { value.getattr_opt(intern!(py, "game"))? };
    if game.is_some_and(|game| game.cast::<PyString>().is_ok_and(|game| game != G::KIND.name())) {
        return square::<G>(&value.getattr(intern!(py, "name"))?);
    }
    name_or_number(value, expected, Square::parse::<G>, |index| (index < G::SQUARES).then(|| Square::from_index(index)))
}

/// A `Piece`, or its FEN letter.
pub fn piece(value: &Object) -> PyResult<Piece> {
    let py = value.py();
    if let Some(piece_type) = value.getattr_opt(intern!(py, "piece_type"))? {
        return Ok(role(&piece_type)?.of(color(&value.getattr(intern!(py, "color"))?)?));
    }
    let by_letter = |name: &str| {
        let letter: char = name.parse().ok()?;
        Some(Role::from_letter(letter)?.of(if letter.is_ascii_uppercase() { Color::White } else { Color::Black }))
    };
    name_or_number(value, || "a piece: give a FEN letter, such as N or n".into(), by_letter, |_| None)
}

/// The text of a move: a string, or whatever has a `uci()`.
pub fn move_text(value: &Object) -> PyResult<String> {
    if value.is_instance_of::<PyString>() {
        return value.extract();
    }
    match value.getattr_opt(intern!(value.py(), "uci"))? {
        Some(uci) => uci.call0()?.extract(),
        None => Err(PyTypeError::new_err(format!("a move is a Move or its text, not {value:?}"))),
    }
}

/// A legal move in any notation, or the null move out of check. `notation` settles what two notations read differently.
pub fn read_move<G: Game>(position: &G, text: &str, notation: Notation) -> PyResult<Move> {
    // `B2c3` is a bishop's move, not coordinates.
    let as_coordinates = text.starts_with(char::is_lowercase).then(|| coordinate::read(position, text, G::FIRST_RANK));
    match (as_coordinates.flatten(), text) {
        (Some(mv), _) => Ok(mv),
        (None, NULL_MOVE | "--") if position.in_check() => {
            Err(IllegalMoveError::new_err("a side in check cannot pass"))
        }
        (None, NULL_MOVE | "--") => Ok(Move::NULL),
        (None, _) => position.read_move_as(text, notation).map_err(bad_move),
    }
}

/// The same for a Python value.
pub fn mv<G: Game>(position: &G, value: &Object) -> PyResult<Move> {
    read_move(position, &move_text(value)?, G::DEFAULT_NOTATION)
}

/// For `Piece.from_symbol`.
#[pyfunction]
pub fn piece_of<'py>(symbol: &Object<'py>) -> PyResult<Object<'py>> {
    objects::piece(symbol.py(), piece(symbol)?)
}

/// For `Piece.symbol`.
#[pyfunction]
pub fn symbol_of(piece: &Object) -> PyResult<char> {
    self::piece(piece).map(Piece::letter)
}

/// For `Square`: the number, the name, the file and the rank.
#[pyfunction]
pub fn locate(square: &Object, game: &str) -> PyResult<(usize, String, usize, usize)> {
    with_game!(named(game)?, G => {
        self::square::<G>(square).map(|at| (at.index(), at.name::<G>(), at.file::<G>(), at.rank::<G>()))
    })
}

type MoveParts<'py> = (String, Object<'py>, Object<'py>, Option<Object<'py>>);

/// For `Move`: the text in lower case, the two squares and the promotion.
#[pyfunction]
pub fn split_move<'py>(py: Python<'py>, uci: &str, game: Option<&str>) -> PyResult<MoveParts<'py>> {
    let games = named_if_given(game)?.map_or(GameKind::ALL.to_vec(), |game| vec![game]);
    let parts = games.into_iter().find_map(|game| with_game!(game, G => split::<G>(uci).map(|parts| (game, parts))));
    let refusal = || InvalidMoveError::new_err(format!("{} is not a move in coordinates, such as e2e4", excerpt(uci)));
    let (game, (from, to, promotion)) = parts.ok_or_else(refusal)?;
    let (from, to) = with_game!(game, G => (objects::square::<G>(py, from)?, objects::square::<G>(py, to)?));
    Ok((uci.to_ascii_lowercase(), from, to, promotion.map(|role| objects::role(py, role)).transpose()?))
}

fn split<G: Game>(text: &str) -> Option<(Square, Square, Option<Role>)> {
    if text == NULL_MOVE {
        return Some((Move::NULL.from(), Move::NULL.to(), None));
    }
    Step::read::<G>(text).map(|Step { from, to, promotion }| (from, to, promotion))
}
