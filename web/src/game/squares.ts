/** Squares are named as in the API: `e4`, and ranks 0-9 in xiangqi. */

import type { GameName, Side } from '../api/generated';
import { GAMES } from './games';

export const NULL_MOVE = '0000';

/** File and rank count from 0, at White's left corner. */
export function squareAt(game: GameName, file: number, rank: number): string {
  return `${String.fromCharCode(97 + file)}${rank + GAMES[game].firstRank}`;
}

export function fileOf(square: string): number {
  return square.charCodeAt(0) - 97;
}

export function rankOf(game: GameName, square: string): number {
  return Number(square[1]) - GAMES[game].firstRank;
}

export function endsOf(move: string): [from: string, to: string] {
  return [move.slice(0, 2), move.slice(2, 4)];
}

/** Where a square is on the screen, from the top left, when `orientation` sits at the bottom. */
export function cellOf(game: GameName, square: string, orientation: Side): { column: number; row: number } {
  const { files, ranks } = GAMES[game];
  const [file, rank] = [fileOf(square), rankOf(game, square)];
  return orientation === 'white' ? { column: file, row: ranks - 1 - rank } : { column: files - 1 - file, row: rank };
}

/** Every square, row by row as on the screen. */
export function screenRows(game: GameName, orientation: Side): string[][] {
  const { files, ranks } = GAMES[game];
  const rows = range(ranks).map((rank) => range(files).map((file) => squareAt(game, file, rank)));
  return orientation === 'white' ? rows.reverse() : rows.map((row) => row.reverse());
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
