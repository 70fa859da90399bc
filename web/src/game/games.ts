/** What the page knows about each game: enough to draw it, and none of its rules. */

import type { GameName, Notation, Side } from '../api/generated';

/** A piece's FEN letter in lower case. */
export type Role = 'k' | 'q' | 'r' | 'b' | 'n' | 'p' | 'a' | 'c';

export interface Piece {
  side: Side;
  role: Role;
}

interface GameLook {
  files: number;
  ranks: number;
  /** The number of White's back rank in a square's name. */
  firstRank: number;
  /** In the order in which they are listed. */
  roles: readonly Role[];
  startFen: string;
  /** The server's default comes first. */
  notations: readonly [Notation, ...Notation[]];
}

export const GAMES: Record<GameName, GameLook> = {
  chess: {
    files: 8,
    ranks: 8,
    firstRank: 1,
    roles: ['k', 'q', 'r', 'b', 'n', 'p'],
    startFen: 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1',
    notations: ['san', 'coordinate'],
  },
  xiangqi: {
    files: 9,
    ranks: 10,
    firstRank: 0,
    roles: ['k', 'r', 'c', 'n', 'b', 'a', 'p'],
    startFen: 'rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1',
    notations: ['wxf', 'chinese', 'chinese-traditional', 'vietnamese', 'coordinate'],
  },
};

export const GAME_NAMES = ['chess', 'xiangqi'] as const;
export const SIDES = ['white', 'black'] as const;

export function opposite(side: Side): Side {
  return side === 'white' ? 'black' : 'white';
}
