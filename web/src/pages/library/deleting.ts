/** Deletions, each with an offer to undo it. */

import type { Collection, GameSummary } from '../../api/generated';
import { api } from '../../api/http';
import { t } from '../../i18n';
import { report, toast } from '../../ui/notices';
import { nameOfGame } from './names';
import { noteChange, patiently, shelves } from './requests';

/** Gives the games that it got through before any failure. */
async function changeEach(games: GameSummary[], change: (id: number) => Promise<unknown>): Promise<GameSummary[]> {
  const changed = [];
  try {
    for (const game of games) {
      await patiently(() => change(game.id));
      changed.push(game);
    }
  } catch (error) {
    report(error);
  }
  noteChange();
  return changed;
}

export async function deleteGames(games: GameSummary[]): Promise<void> {
  const deleted = await changeEach(games, api.deleteGame);
  const [first, second] = deleted;
  if (!first) return;
  const name = second ? t('library.gameCount', { count: deleted.length }) : nameOfGame(first);
  toast(t('common.deleted', { name }), { undo: () => void changeEach(deleted, api.restoreGame) });
}

export async function deleteCollection({ id, name }: Collection): Promise<void> {
  await shelves.delete(id);
  noteChange();
  toast(t('common.deleted', { name }), { undo: () => void shelves.restore(id).then(noteChange, report) });
}
