//! What XQF and DhtmlXQ share: a position as the squares of 32 pieces, and a tree of bare moves with comments.

use riverrook_rules::{
    Bitboard, Color, Game, Move, MoveError, Notate, Piece, PositionError, Role, Setup, Square, Xiangqi,
};

use crate::{Loss, NodeId, Record, Tags};

/// Red's pieces, then Black's.
pub type Slots = [Option<Square>; 32];

fn piece_in(slot: usize) -> Piece {
    let letter = b"RNBAKABNRCCPPPPP"[slot % 16];
    Role::from_letter(letter.into()).expect("these are FEN letters").of(Color::ALL[slot / 16])
}

pub fn square(file: usize, rank: usize) -> Option<Square> {
    (file < Xiangqi::FILES && rank < Xiangqi::RANKS).then(|| Square::new::<Xiangqi>(file, rank))
}

pub fn setup(slots: &Slots) -> Setup {
    let mut setup = Setup::default();
    for (slot, square) in slots.iter().enumerate() {
        square.iter().for_each(|square| setup.board[square.index()] = Some(piece_in(slot)));
    }
    setup
}

/// Both formats are unreliable about the side to move, so the first move decides or, without one, a king in check.
pub fn position(mut setup: Setup, first_move: Option<Move>) -> Result<Xiangqi, PositionError> {
    if let Some(mover) = first_move.and_then(|mv| setup.board[mv.from().index()]) {
        return Xiangqi::from_setup(&Setup { turn: mover.color(), ..setup });
    }
    Xiangqi::from_setup(&setup).or_else(|error| {
        setup.turn = !setup.turn;
        Xiangqi::from_setup(&setup).map_err(|_| error)
    })
}

/// Like pieces fill their slots from file a on.
pub fn of(position: &Xiangqi) -> Slots {
    let mut unplaced = position.occupied();
    std::array::from_fn(|slot| {
        let squares = (position.by_piece(piece_in(slot)) & unplaced).squares();
        squares.min_by_key(|square| square.file::<Xiangqi>()).inspect(|&square| unplaced ^= u128::of(square))
    })
}

/// Checks a stored move, with the error that a typed one would get.
pub fn check(position: &Xiangqi, mv: Move) -> Result<Move, MoveError> {
    if position.is_legal(mv) {
        return Ok(mv);
    }
    position.read_move(&coordinates(mv))
}

pub fn coordinates(mv: Move) -> String {
    mv.from().name::<Xiangqi>() + &mv.to().name::<Xiangqi>()
}

/// Reads two squares of two digits each: the file, and then the rank counted from Black's side.
pub fn move_from_digits(digits: &[u8]) -> Option<Move> {
    let (from, to) = digits.split_at_checked(2)?;
    Some(Move::new(square_from_digits(from)?, square_from_digits(to)?))
}

pub fn square_from_digits(digits: &[u8]) -> Option<Square> {
    let &[file @ b'0'..=b'9', row @ b'0'..=b'9'] = digits else { return None };
    square((file - b'0').into(), (b'9' - row).into())
}

/// A copy of a record with only what these formats hold: no null moves, no notes but comments, and the tags `known`.
pub fn simplify(record: &Record<Xiangqi>, known: &[&str], losses: &mut Vec<Loss>) -> Record<Xiangqi> {
    let start = record.start();
    if (start.move_number(), start.quiet_plies()) != (1, 0) {
        Loss::Counters.note(losses);
    }
    let mut simple = Record::new(start.clone());
    simple.result = record.result;
    simple.tags = simplify_tags(&record.tags, known, losses);

    let mut pending = vec![(NodeId::ROOT, NodeId::ROOT)];
    while let Some((id, copy)) = pending.pop() {
        let notes = record.notes(id);
        if !notes.is_empty() {
            let comment = format!("{} {}", notes.comment_before, notes.comment_with_commands());
            simple.notes_mut(copy).comment = comment.trim().into();
        }
        if !notes.glyphs.is_empty() {
            Loss::Glyphs.note(losses);
        }
        if !notes.comment_before.is_empty() {
            Loss::CommentsBefore.note(losses);
        }
        for child in record.children(id) {
            if !record.move_at(child).is_null() {
                pending.push((child, simple.add(copy, record.move_at(child)).expect("the copy is no larger")));
                continue;
            }
            Loss::NullMoves.note(losses);
            // Its alternatives go too, or one of them would pass for the move that was played.
            if !record.starts_variation(child) {
                break;
            }
        }
    }
    simple
}

fn simplify_tags(tags: &Tags, known: &[&str], losses: &mut Vec<Loss>) -> Tags {
    let (mut kept, mut lost) = (Tags::default(), Vec::new());
    for (name, value) in tags.informative() {
        let in_xiangqi = name.strip_prefix("White").map_or(name.into(), |rest| format!("Red{rest}"));
        if known.contains(&in_xiangqi.as_str()) && kept.get(&in_xiangqi).is_none() {
            kept.set(&in_xiangqi, value);
        } else {
            lost.push(name.into());
        }
    }
    losses.extend((!lost.is_empty()).then_some(Loss::Tags(lost)));
    kept
}
