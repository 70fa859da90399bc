/** What the page knows about each game: enough to draw it, and none of its rules. */

import type { GameName, Notation, RecordFormat, Side } from '../api/generated';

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
  /** What a game can be saved as. */
  formats: readonly RecordFormat[];
  /** The colour of the side that moves first. */
  firstColor: 'white' | 'red';
  /** Whether it has castling, and with that Chess960. */
  hasCastling: boolean;
  /** Pieces stand inside squares, or on the points where lines cross. */
  grid: 'squares' | 'points';
  isOnLichess: boolean;
}

export const GAMES: Record<GameName, GameLook> = {
  chess: {
    files: 8,
    ranks: 8,
    firstRank: 1,
    roles: ['k', 'q', 'r', 'b', 'n', 'p'],
    startFen: 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1',
    notations: ['san', 'coordinate'],
    formats: ['pgn'],
    firstColor: 'white',
    hasCastling: true,
    grid: 'squares',
    isOnLichess: true,
  },
  xiangqi: {
    files: 9,
    ranks: 10,
    firstRank: 0,
    roles: ['k', 'r', 'c', 'n', 'b', 'a', 'p'],
    startFen: 'rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1',
    notations: ['wxf', 'chinese', 'chinese-traditional', 'vietnamese', 'coordinate'],
    formats: ['pgn', 'xqf', 'dhtmlxq'],
    firstColor: 'red',
    hasCastling: false,
    grid: 'points',
    isOnLichess: false,
  },
};

export const GAME_NAMES = ['chess', 'xiangqi'] as const;
export const DEFAULT_GAME: GameName = 'chess';
export const SIDES = ['white', 'black'] as const;

export function opposite(side: Side): Side {
  return side === 'white' ? 'black' : 'white';
}
