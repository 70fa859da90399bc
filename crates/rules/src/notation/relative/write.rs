//! Writes WXF, Chinese and Vietnamese, which differ most in how they tell tandem pieces apart.

use alloc::string::String;

use super::{Direction, Pattern, Tandem, advance, file_number};
use crate::{Bitboard, Color, Game, Move, Notation, Role, Xiangqi};

pub(super) const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
const FULL_WIDTH_DIGITS: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];

pub(in crate::notation) fn write(position: &Xiangqi, mv: Move, notation: Notation, text: &mut String) {
    let us = position.turn();
    let (from, to) = (advance(mv.from(), us), advance(mv.to(), us));
    let direction = match to.cmp(&from) {
        core::cmp::Ordering::Greater => Direction::Forward,
        core::cmp::Ordering::Less => Direction::Back,
        core::cmp::Ordering::Equal => Direction::Sideways,
    };
    let tandem = Tandem::of(position, mv.from());
    let to_file = file_number(mv.to(), us);
    let number = if to_file == tandem.file { to.abs_diff(from) } else { to_file };
    let pattern = Pattern { role: position.mover(mv).role(), file: None, place: None, direction, number };
    match notation {
        Notation::Chinese => chinese(pattern, &tandem, us, false, text),
        Notation::ChineseTraditional => chinese(pattern, &tandem, us, true, text),
        Notation::Vietnamese => vietnamese(pattern, &tandem, text),
        _ => wxf(pattern, &tandem, twin_has_room(position, mv, pattern), text),
    }
}

fn digit(number: usize) -> char {
    char::from(b'0' + number as u8)
}

/// Whether the same step would keep another such piece on the file within the part of the board that it may use.
fn twin_has_room(position: &Xiangqi, mv: Move, pattern: Pattern) -> bool {
    let (piece, us) = (position.mover(mv), position.turn());
    let twins = position.by_piece(piece).squares().filter(|&twin| twin != mv.from());
    let mut targets = twins
        .filter(|&twin| file_number(twin, us) == file_number(mv.from(), us))
        .filter_map(|twin| pattern.target(twin, us));
    targets.any(|target| pattern.role == Role::Pawn || Xiangqi::can_stand(piece, target))
}

/// The form of the 2018 rules: `C2=5`, `R+=8`, `17=8`.
fn wxf(pattern: Pattern, tandem: &Tandem, twin_has_room: bool, text: &mut String) {
    let letter = match pattern.role {
        Role::Knight => 'H',
        Role::Bishop => 'E',
        role => role.letter(),
    };
    text.extend(match tandem.count {
        count if count > 2 || (count == 2 && tandem.has_other_file) => [digit(tandem.place), digit(tandem.file)],
        2 if twin_has_room => [letter, if tandem.place == 1 { '+' } else { '-' }],
        _ => [letter, digit(tandem.file)],
    });
    text.extend([['+', '-', '='][pattern.direction as usize], digit(pattern.number)]);
}

/// Advisors and elephants keep their file, since of two on a file only one can go in each direction.
fn needs_place(role: Role, tandem: &Tandem) -> bool {
    tandem.count > 1 && !matches!(role, Role::Advisor | Role::Bishop)
}

/// Chooses among the words for front, middle and rear.
fn place_word(tandem: &Tandem, [front, middle, rear]: [char; 3]) -> char {
    match tandem.place {
        1 => front,
        place if place == tandem.count => rear,
        _ => middle,
    }
}

fn chinese(pattern: Pattern, tandem: &Tandem, us: Color, is_traditional: bool, text: &mut String) {
    let script = |simplified, traditional| if is_traditional { traditional } else { simplified };
    let numeral = |number: usize| us.pick(NUMERALS, FULL_WIDTH_DIGITS)[number - 1];
    let piece = match pattern.role {
        Role::King => us.pick(script('帅', '帥'), script('将', '將')),
        Role::Advisor => us.pick('仕', '士'),
        Role::Bishop => us.pick('相', '象'),
        Role::Knight => script('马', '馬'),
        Role::Rook => script('车', '車'),
        Role::Cannon => '炮',
        Role::Pawn | Role::Queen => us.pick('兵', '卒'),
    };
    text.extend(if !needs_place(pattern.role, tandem) {
        [piece, numeral(tandem.file)]
    } else if tandem.count > 3 || tandem.has_other_file {
        [NUMERALS[tandem.ordinal - 1], piece]
    } else {
        [place_word(tandem, ['前', '中', script('后', '後')]), piece]
    });
    text.extend([[script('进', '進'), '退', '平'][pattern.direction as usize], numeral(pattern.number)]);
}

/// Vietnamese has no settled form for four pawns on a file or for tandems on two files, so these borrow from the other
/// notations: `B27-8` is the second on file 7, and `Bt7-8` the front one there.
fn vietnamese(pattern: Pattern, tandem: &Tandem, text: &mut String) {
    *text += match pattern.role {
        Role::King => "Tg",
        Role::Advisor => "S",
        Role::Bishop => "T",
        Role::Knight => "M",
        Role::Rook => "X",
        Role::Cannon => "P",
        Role::Pawn | Role::Queen => "B",
    };
    let needs_place = needs_place(pattern.role, tandem);
    if needs_place {
        text.push(if tandem.count > 3 { digit(tandem.place) } else { place_word(tandem, ['t', 'g', 's']) });
    }
    if !needs_place || tandem.count > 3 || tandem.has_other_file {
        text.push(digit(tandem.file));
    }
    text.extend([['.', '/', '-'][pattern.direction as usize], digit(pattern.number)]);
}
