import type { LegalMove } from '../api/generated';
import { endsOf } from '../game/squares';

/**
 * Groups legal moves by the two squares that a player picks to make them, such as `e7e8`.
 * Promotions share a gesture, and a move with an alias has a second one.
 */
export function gesturesOf(legal: readonly LegalMove[]): Map<string, string[]> {
  const gestures = new Map<string, string[]>();
  for (const { move, alias } of legal) {
    const gesture = endsOf(move).join('');
    gestures.set(gesture, [...(gestures.get(gesture) ?? []), move]);
    if (alias) gestures.set(alias, [move]);
  }
  return gestures;
}
