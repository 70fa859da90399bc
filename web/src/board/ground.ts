/** Translates between the page's terms and chessgroundx's. */

import type { Api } from 'chessgroundx/api';
import { Chessground } from 'chessgroundx/chessground';
import type { Key, Piece as GroundPiece } from 'chessgroundx/types';
import { key2pos, pos2key } from 'chessgroundx/util';
import type { GameName } from '../api/generated';
import { GAMES, type Piece } from '../game/games';
import { fileOf, rankOf, squareAt } from '../game/squares';

export type Ground = Api;

export function keyOf(game: GameName, square: string): Key {
  return pos2key([fileOf(square), rankOf(game, square)]);
}

export function squareOf(game: GameName, key: Key): string {
  return squareAt(game, ...key2pos(key));
}

export function groundPiece({ side, role }: Piece): GroundPiece {
  return { color: side, role: `${role}-piece` };
}

/** `frame` is told the size of the squares' area, which is rounded to whole pixels a square. */
export function createGround(element: HTMLElement, frame: HTMLElement, game: GameName): Ground {
  const { files, ranks, grid } = GAMES[game];
  return Chessground(element, {
    fen: '9',
    dimensions: { width: files, height: ranks },
    addDimensionsCssVarsTo: frame,
    coordinates: false,
    autoCastle: false,
    animation: { enabled: !matchMedia('(prefers-reduced-motion: reduce)').matches, duration: 190 },
    drawable: { defaultSnapToValidMove: grid === 'squares' },
  });
}
