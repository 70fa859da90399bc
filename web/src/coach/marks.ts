import type { Mark } from '../api/generated';
import type { Arrow } from '../board/GameBoard';

/** What an explanation points at, to be drawn on the position after the move. */
export function arrowsOf(marks: readonly Mark[]): Arrow[] {
  return marks.map(({ from, to }) => ({ move: from + (to ?? ''), kind: 'losing' }));
}
