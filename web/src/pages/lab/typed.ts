/** Reads what is typed into the position box. */

import type { GameName } from '../../api/generated';
import { ApiError } from '../../api/http';
import { GAME_NAMES, GAMES } from '../../game/games';
import { errorText } from '../../i18n/words';
import { text } from './texts';

/** `1.`, `1...` or bare dots, but not the start of `15.4`, which moves a xiangqi soldier. */
const MOVE_NUMBER = /^\d*[.…]+(?!\d$)/;

export function movesIn(typed: string): string[] {
  return typed
    .split(/[\s,]+/)
    .map((word) => word.replace(MOVE_NUMBER, ''))
    .filter(Boolean);
}

/** A FEN that fits neither board is taken for a slip in the game on show. */
export function gameFitting(fen: string, shown: GameName): GameName {
  return GAME_NAMES.find((game) => GAMES[game].ranks === fen.split('/').length) ?? shown;
}

/** The error in words, with the one of `moves` that the server's message quotes. */
export function refusalText(error: unknown, game: GameName, moves: string[]): string {
  const why = errorText(error, game);
  const move = error instanceof ApiError && moves.find((move) => error.message.includes(`"${move}"`));
  return move ? text('field.refused', { move, why }) : why;
}
