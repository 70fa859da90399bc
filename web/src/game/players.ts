import type { Player } from '../api/generated';

/** An engine, or one of the lab's algorithms. */
export type Computer = Exclude<Player, { type: 'human' }>;

export function isComputer(player: Player | null): player is Computer {
  return player !== null && player.type !== 'human';
}
