/** Edits a FEN. The text is the editor's only state, so a typed FEN is never rewritten unasked. */

import type { GameName, Side } from '../../api/generated';
import { fieldsOf, type Placement, readPlacement, turnOf, writePlacement } from '../../game/fen';
import { fileOf } from '../../game/squares';

export const RIGHTS = ['K', 'Q', 'k', 'q'] as const;
export type Right = (typeof RIGHTS)[number];

export interface Setup {
  game: GameName;
  chess960: boolean;
  fen: string;
}

/** The files of one side's kings or rooks on its back rank. */
function homeFiles(placement: Placement, side: Side, role: 'k' | 'r'): number[] {
  const rank = side === 'white' ? '1' : '8';
  return [...placement]
    .filter(([square, piece]) => square[1] === rank && piece.side === side && piece.role === role)
    .map(([square]) => fileOf(square));
}

const sideOf = (letter: string): Side => (letter === letter.toUpperCase() ? 'white' : 'black');

/** The rights worth offering: those with a king and a rook to use them. */
export function possibleRights({ game, chess960, fen }: Setup): Right[] {
  if (game !== 'chess') return [];
  const placement = readPlacement(game, fen);
  return RIGHTS.filter((right) => {
    const [king] = homeFiles(placement, sideOf(right), 'k');
    const rooks = homeFiles(placement, sideOf(right), 'r');
    const short = right.toUpperCase() === 'K';
    if (king === undefined) return false;
    return chess960 ? rooks.some((rook) => rook > king === short) : king === 4 && rooks.includes(short ? 7 : 0);
  });
}

/** The rights that the FEN claims. Chess960 may name a rook by its file. */
export function claimedRights({ game, fen }: Setup): Right[] {
  const placement = readPlacement(game, fen);
  const claimed = Array.from(fieldsOf(fen)[2] ?? '', (letter) => {
    if (!/[a-h]/i.test(letter)) return letter;
    const [king = 4] = homeFiles(placement, sideOf(letter), 'k');
    const wing = fileOf(letter.toLowerCase()) > king ? 'k' : 'q';
    return sideOf(letter) === 'white' ? wing.toUpperCase() : wing;
  });
  return RIGHTS.filter((right) => claimed.includes(right));
}

interface Changes {
  placement?: Placement;
  turn?: Side;
  rights?: Right[];
  chess960?: boolean;
}

/** A changed position has no past: its en passant square and counters are cleared. */
export function edited(setup: Setup, changes: Changes): Setup {
  const { game, fen } = setup;
  const { placement = readPlacement(game, fen), turn = turnOf(fen), chess960 = setup.chess960 } = changes;
  const board = writePlacement(game, placement);
  const wanted = changes.rights ?? claimedRights(setup);
  const rights = possibleRights({ game, chess960, fen: board }).filter((right) => wanted.includes(right));
  return { game, chess960, fen: `${board} ${turn.charAt(0)} ${rights.join('') || '-'} - 0 1` };
}
