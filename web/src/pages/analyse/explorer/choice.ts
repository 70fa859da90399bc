/** Whether the explorer is shown, and for each game the search whose games it counts. */

import type { GameName, GameQuery } from '../../../api/generated';
import { stored } from '../../../app/stored';
import { readSearch, writeSearch } from '../searches';

export const explorerChoice = stored<{ shown: boolean } & Record<GameName, string>>('explorer', {
  shown: false,
  chess: '',
  xiangqi: '',
});

export function showExplorer(shown: boolean): void {
  explorerChoice.value = { ...explorerChoice.value, shown };
  // On a phone it opens under the board, which may have been scrolled away.
  if (shown) scrollTo(0, 0);
}

/** The game and the position are the board's, and the order does not matter. */
export function chooseGames(board: GameName, { game, fen, mirrored, sort, reverse, ...conditions }: GameQuery): void {
  explorerChoice.value = { ...explorerChoice.value, shown: true, [board]: writeSearch(conditions) };
}

export function presetExplorer(game: GameName, search: string): void {
  chooseGames(game, readSearch(search));
}
