import type { Notation, Position, PositionSpec } from '../api/generated';
import { api } from '../api/http';
import { language, notationOf } from '../app/settings';
import type { Language } from '../i18n/languages';

/** The languages that have letters of their own for the chess pieces, as the server names them. */
const LETTERS: Partial<Record<Language, string>> = { pl: 'polish', vi: 'vietnamese' };

/** Plays moves as the reader would type them, in their notation and their language. Rejects if one is refused. */
export function positionAfter(
  spec: Required<PositionSpec>,
  typed: string[],
  notation: Notation = notationOf(spec.game),
): Promise<Position> {
  return api.position({ ...spec, moves: [...spec.moves, ...typed] }, notation, LETTERS[language.value]);
}
