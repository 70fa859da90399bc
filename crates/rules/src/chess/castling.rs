//! Castling rights as FEN letters, and where king and rook land.

use cozy_chess as cozy;

use super::{Chess, cozy_color};
use crate::{Color, Fault, Move, Role, Setup, Square};

const KING_FILE: usize = 4;

/// Where the king and the rook stand after castling.
#[inline]
pub(super) fn landing_squares(mv: Move) -> (Square, Square) {
    let on_file = |file| Square::new::<Chess>(file, mv.from().rank::<Chess>());
    if mv.to() > mv.from() { (on_file(6), on_file(5)) } else { (on_file(2), on_file(3)) }
}

/// The files on a side's back rank that hold a role of its own.
fn home_files(setup: &Setup, color: Color, role: Role) -> Vec<usize> {
    let at_home = |square: &Square| square.rank::<Chess>() == color.pick(0, 7);
    setup.squares_of(role.of(color)).filter(at_home).map(Square::file::<Chess>).collect()
}

/// The rights as FEN letters. `K` and `Q` stand for the outermost rook; an inner one is named by its file.
pub(super) fn letters(position: &Chess, always_by_file: bool) -> String {
    let setup = Setup::of_board(position);
    let mut letters = String::new();
    for color in Color::ALL {
        let rights = position.board.castle_rights(cozy_color(color));
        let rooks = home_files(&setup, color, Role::Rook);
        for (file, outermost, wing) in [(rights.short, rooks.last(), 'k'), (rights.long, rooks.first(), 'q')] {
            let Some(file) = file else { continue };
            let letter = if always_by_file || outermost != Some(&(file as usize)) { file.into() } else { wing };
            letters.push(color.pick(letter.to_ascii_uppercase(), letter));
        }
    }
    letters
}

/// Reads the castling letters. Returns both sides' rights, and whether the position is Chess960.
pub(super) fn read(setup: &Setup, faults: &mut Vec<Fault>) -> ([cozy::CastleRights; 2], bool) {
    let mut rights = [cozy::CastleRights::EMPTY; 2];
    let mut shuffled = false;
    for letter in setup.castling.chars() {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let Some((king, rook)) = king_and_rook_files(setup, color, letter) else {
            faults.push(Fault::Castling { letter });
            continue;
        };
        let rights = &mut rights[color.index()];
        let wing = if rook > king { &mut rights.short } else { &mut rights.long };
        let file = cozy::File::index(rook);
        if wing.replace(file).is_some_and(|other| other != file) {
            faults.push(Fault::Castling { letter });
        }
        shuffled |= king != KING_FILE || !matches!(rook, 0 | 7);
    }

    // `KQkq` beside a moved king or rook is more often a careless FEN than Chess960, unless both sides match.
    let by_file = setup.castling.chars().any(|letter| !"KQkq".contains(letter));
    let [white_king, black_king] = Color::ALL.map(|color| home_files(setup, color, Role::King));
    let mirrored = rights[0] == rights[1] && white_king == black_king;
    if shuffled && !(setup.chess960 || by_file || mirrored) {
        faults.push(Fault::NeedsChess960);
    }
    (rights, setup.chess960 || shuffled || by_file)
}

fn king_and_rook_files(setup: &Setup, color: Color, letter: char) -> Option<(usize, usize)> {
    let king = *home_files(setup, color, Role::King).first()?;
    let mut rooks = home_files(setup, color, Role::Rook).into_iter();
    let rook = match letter.to_ascii_lowercase() {
        'k' => rooks.next_back().filter(|&rook| rook > king),
        'q' => rooks.next().filter(|&rook| rook < king),
        file @ 'a'..='h' => rooks.find(|&rook| rook == file as usize - 'a' as usize),
        _ => None,
    };
    Some((king, rook?))
}
