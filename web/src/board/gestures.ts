import type { GameName } from '../api/generated';
import { readPlacement } from '../game/fen';
import { endsOf, fileOf } from '../game/squares';

/**
 * Groups legal moves by the two squares that a player picks to make them, such as `e7e8`.
 * Promotions share a gesture, and castling has a second one: the king put on its rook.
 */
export function gesturesOf(game: GameName, fen: string, legal: readonly string[]): Map<string, string[]> {
  const placement = readPlacement(game, fen);
  const gestures = new Map<string, string[]>();
  for (const move of legal) {
    const [from, to] = endsOf(move);
    gestures.set(from + to, [...(gestures.get(from + to) ?? []), move]);
    const step = fileOf(to) - fileOf(from);
    if (placement.get(from)?.role === 'k' && Math.abs(step) === 2 && !placement.has(to)) {
      gestures.set(`${from}${step > 0 ? 'h' : 'a'}${from.charAt(1)}`, [move]);
    }
  }
  return gestures;
}
