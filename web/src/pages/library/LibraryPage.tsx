import { Download, LibraryBig } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { GameList, GameQuery, GameSummary } from '../../api/generated';
import { api, url } from '../../api/http';
import { showInAddress, type Visit } from '../../app/router';
import { GAME_NAMES } from '../../game/games';
import { t } from '../../i18n';
import { Button } from '../../ui/Button';
import { DropZone, FileButton } from '../../ui/files';
import { useLoaded, useSettled } from '../../ui/hooks';
import { report, toast } from '../../ui/notices';
import { InlineError } from '../../ui/Problem';
import { Filters, queryIn } from './Filters';
import { GameCard, nameOfGame } from './GameCard';
import { useImport } from './importing';
import { PuzzleCard } from './PuzzleCard';

/** Fills rows of one, two, three or four cards. */
const PAGE_SIZE = 24;
const TYPING_PAUSE = 150;

export function LibraryPage({ visit }: { visit: Visit }): VNode {
  const [typed, setTyped] = useState(() => queryIn(visit.params));
  const query = useSettled(typed, TYPING_PAUSE);
  useEffect(() => showInAddress('/library', query), [query]);

  const [imports, setImports] = useState(0);
  const [importReport, startImport] = useImport(() => setImports((count) => count + 1));
  const { value: firstPage, error } = useLoaded(() => api.games({ ...query, limit: PAGE_SIZE }), [query, imports]);

  return (
    <div class="library">
      <Filters query={typed} onChange={setTyped} />
      <div class="library-body">
        <div class="button-row">
          <FileButton multiple label={t('library.import')} onFiles={startImport} />
          <Button
            icon={Download}
            label={t('library.export')}
            disabled={!firstPage?.games.length}
            href={url('/api/export', query)}
            download="riverrook.pgn"
          />
        </div>
        {importReport}
        <InlineError error={error} />
        {firstPage && <Games firstPage={firstPage} query={query} />}
      </div>
      <DropZone onFiles={startImport} />
    </div>
  );
}

function Games({ firstPage, query }: { firstPage: GameList; query: GameQuery }): VNode {
  const [list, setList] = useState(firstPage);
  const [deleted, setDeleted] = useState<number[]>([]);
  useLayoutEffect(() => {
    setList(firstPage);
    setDeleted([]);
  }, [firstPage]);

  async function showMore(before: number): Promise<void> {
    const page = await api.games({ ...query, before, limit: PAGE_SIZE });
    setList((shown) =>
      shown === list ? { ...shown, games: [...shown.games, ...page.games], next: page.next } : shown,
    );
  }

  async function remove(summary: GameSummary): Promise<void> {
    const { id } = summary;
    await api.deleteGame(id);
    setDeleted((ids) => [...ids, id]);
    const unhide = (): void => setDeleted((ids) => ids.filter((other) => other !== id));
    toast(t('common.deleted', { name: nameOfGame(summary) }), {
      undo: () => void api.restoreGame(id).then(unhide, report),
    });
  }

  const games = list.games.filter(({ id }) => !deleted.includes(id));
  const { next } = list;
  return (
    <>
      <p class="game-count" role="status">
        {t('library.gameCount', { count: list.total - deleted.length })}
      </p>
      <div class="puzzle-cards">
        {GAME_NAMES.filter((game) => game === (query.game ?? game)).map((game) => (
          <PuzzleCard key={game} game={game} changes={deleted.length} />
        ))}
      </div>
      {games.length === 0 && next === null && (
        <div class="empty">
          <LibraryBig aria-hidden="true" />
          <p>{t(Object.values(query).some(Boolean) ? 'library.noMatch' : 'library.empty')}</p>
        </div>
      )}
      <ul class="game-cards" aria-label={t('library.games')}>
        {games.map((summary) => (
          <GameCard key={summary.id} summary={summary} onDelete={() => void remove(summary).catch(report)} />
        ))}
      </ul>
      {next !== null && <Button label={t('library.more')} onClick={() => void showMore(next).catch(report)} />}
    </>
  );
}
