import type { GameName } from '../api/generated';
import { serverInfo } from '../api/socket';

/** How a review is asked for from Riverrook's own engine. */
export const OWN_ENGINE = 'riverrook';

/** The server's other engines that can analyse and review a game. */
export function advisersFor(game: GameName): string[] {
  return (serverInfo.value?.advisers ?? []).filter(({ games }) => games.includes(game)).map(({ name }) => name);
}
