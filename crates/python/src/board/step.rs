//! A move by its squares alone. python-chess says what such a move would do even if it is illegal, as a pinned piece's is.

use riverrook_rules::{Fault, Game, GameKind, Move, Piece, Role, Setup, Square};

use super::state::State;

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<Role>,
}

impl Step {
    /// Reads coordinates, whatever the position.
    pub fn read<G: Game>(text: &str) -> Option<Self> {
        let (from, rest) = Square::parse_prefix::<G>(text, G::FIRST_RANK)?;
        let (to, rest) = Square::parse_prefix::<G>(rest, G::FIRST_RANK)?;
        let promotion = match rest {
            "" => None,
            letter => Some(Role::from_letter(letter.parse().ok()?)?),
        };
        Some(Self { from, to, promotion })
    }

    /// `None` if the side to move has no piece on the first square.
    pub fn is_capture<G: Game>(self, state: &State<G>) -> Option<bool> {
        let mover = self.mover(state)?;
        let takes = state.piece_at(self.to).is_some_and(|piece| piece.color() != mover.color());
        Some(takes || self.taken_en_passant(state).is_some())
    }

    /// `None` if the side to move has no piece on the first square.
    pub fn gives_check<G: Game>(self, state: &State<G>) -> Option<bool> {
        let mover = self.mover(state)?;
        let mut after = Setup { castling: String::new(), en_passant: None, ..state.setup() };
        for emptied in [Some(self.from), self.taken_en_passant(state)].into_iter().flatten() {
            after.board[emptied.index()] = None;
        }
        after.board[self.to.index()] = Some(self.promotion.map_or(mover, |role| role.of(mover.color())));
        // The turn has not changed, so a check is a fault of this position.
        let faults = G::from_setup(&after).err().map(|error| error.faults).unwrap_or_default();
        Some(faults.iter().any(|fault| matches!(fault, Fault::OpponentInCheck { .. })))
    }

    fn mover<G: Game>(self, state: &State<G>) -> Option<Piece> {
        state.piece_at(self.from).filter(|piece| piece.color() == state.turn())
    }

    /// A position notes an en passant square only when the capture is legal, so this goes by the last move, if any.
    fn taken_en_passant<G: Game>(self, state: &State<G>) -> Option<Square> {
        let us = state.turn();
        let is_diagonal = self.from.file::<G>().abs_diff(self.to.file::<G>()) == 1
            && [self.from.rank::<G>(), self.to.rank::<G>()] == us.pick([4, 5], [3, 2]);
        if G::KIND != GameKind::Chess || !is_diagonal || state.piece_at(self.from) != Some(Role::Pawn.of(us)) {
            return None;
        }
        let [below, above] = [self.to.index() - G::FILES, self.to.index() + G::FILES].map(Square::from_index);
        let (beside, origin) = us.pick((below, above), (above, below));
        let has_just_come = state.played().next_back().is_none_or(|(_, last)| last == Move::new(origin, beside));
        let can_be_taken = state.piece_at(beside) == Some(Role::Pawn.of(!us)) && state.piece_at(self.to).is_none();
        (has_just_come && can_be_taken).then_some(beside)
    }
}
