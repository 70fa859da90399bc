/** The coach's routes, which answer in the reader's language and notation. */

import type {
  Attempt,
  AttemptResult,
  GameName,
  Hint,
  PositionSpec,
  Puzzle,
  PuzzleList,
  Review,
  Verdict,
} from '../api/generated';
import { ask, type Params, send, url } from '../api/http';
import { notationOf } from '../app/settings';
import { shownLanguage } from '../i18n';
import { today } from './today';

export type GamePosition = PositionSpec & { game: GameName };

/** Changes whenever the coach would put the same answer differently. */
export function wordingOf(game: GameName): string {
  return `${shownLanguage.value} ${notationOf(game)}`;
}

export function worded(path: string, game: GameName, params?: Params): string {
  return url(path, { ...params, language: shownLanguage.value, notation: notationOf(game) });
}

export const coach = {
  hint: (position: GamePosition): Promise<Hint> => ask('POST', worded('/api/coach/hint', position.game), position),
  judge: (position: GamePosition, move: string): Promise<Verdict> =>
    ask('POST', worded('/api/coach/judge', position.game), { position, move }),

  savedReview: (id: number, game: GameName): Promise<Review> => ask('GET', worded(`/api/games/${id}/review`, game)),
  reviewFurther: (id: number, game: GameName, engine?: string): Promise<Review> =>
    ask('POST', worded(`/api/games/${id}/review`, game, { engine })),
  reviewFile: (id: number, game: GameName, format: 'pgn' | 'html'): string =>
    worded(`/api/games/${id}/review/export`, game, { format }),

  puzzles: (game: GameName, limit?: number): Promise<PuzzleList> =>
    ask('GET', worded('/api/puzzles', game, { game, limit })),
  tryPuzzle: ({ id, game }: Puzzle, move: string, helped: boolean): Promise<AttemptResult & { verdict: Verdict }> =>
    ask('POST', worded(`/api/puzzles/${id}/attempts`, game), { move, helped, today: today() } satisfies Attempt),
  giveUpPuzzle: ({ id }: Puzzle): Promise<Response> =>
    send('POST', `/api/puzzles/${id}/attempts`, { move: null, today: today() } satisfies Attempt),
  deletePuzzle: ({ id }: Puzzle): Promise<Response> => send('DELETE', `/api/puzzles/${id}`),
};
