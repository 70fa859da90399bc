/** Reads what is typed into the position box. */

import type { GameName } from '../../api/generated';
import { ApiError } from '../../api/http';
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

/** The error in words, after the move that was refused, since the box may hold several. */
export function entryErrorText(error: unknown, game: GameName): string {
  const why = errorText(error, game);
  const move = error instanceof ApiError && error.failure?.move;
  return move ? text('field.refused', { move, why }) : why;
}
