/** Reads from a FEN what is needed to draw it. Whether it is sound is for the server to say. */

import type { GameName, Side } from '../api/generated';
import { GAME_NAMES, GAMES, type Piece } from './games';
import { screenRows, squareAt } from './squares';

/** The pieces on a board, by square. */
export type Placement = Map<string, Piece>;

/** Some xiangqi programs write horses and elephants with their own initials. */
const OTHER_LETTERS: Record<string, string> = { h: 'n', e: 'b' };

export function fieldsOf(fen: string): string[] {
  return fen.trim().split(/\s+/);
}

export function pieceOf(game: GameName, letter: string): Piece | undefined {
  const lower = letter.toLowerCase();
  const role = GAMES[game].roles.find((known) => known === (OTHER_LETTERS[lower] ?? lower));
  return role && { role, side: letter === lower ? 'black' : 'white' };
}

/** Leaves out whatever does not fit on the board, so that a half-typed FEN can be drawn. */
export function readPlacement(game: GameName, fen: string): Placement {
  const { files, ranks } = GAMES[game];
  const placement: Placement = new Map();
  const rows = fieldsOf(fen)[0]?.split('/', ranks) ?? [];
  rows.forEach((row, index) => {
    let file = 0;
    for (const letter of row) {
      const piece = pieceOf(game, letter);
      if (piece && file < files) placement.set(squareAt(game, file, ranks - 1 - index), piece);
      file += Number(letter) || 1;
    }
  });
  return placement;
}

export function writePlacement(game: GameName, placement: Placement): string {
  const letter = (square: string): string => {
    const piece = placement.get(square);
    if (!piece) return '1';
    return piece.side === 'white' ? piece.role.toUpperCase() : piece.role;
  };
  return screenRows(game, 'white')
    .map((row) => row.map(letter).join(''))
    .join('/')
    .replace(/1+/g, (gap) => String(gap.length));
}

export function turnOf(fen: string): Side {
  return fieldsOf(fen)[1] === 'b' ? 'black' : 'white';
}

/** How many plies precede the position, by its move number. */
export function plyOf(fen: string): number {
  const moveNumber = Math.max(1, Number(fieldsOf(fen)[5]) || 1);
  return 2 * (moveNumber - 1) + (turnOf(fen) === 'black' ? 1 : 0);
}

/** The game whose board has as many ranks as the FEN. */
export function gameOfFen(fen: string): GameName | undefined {
  return GAME_NAMES.find((game) => GAMES[game].ranks === fen.split('/').length);
}
