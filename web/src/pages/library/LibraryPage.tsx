import { transport } from '#transport';
import { LibraryBig } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { GameQuery } from '../../api/generated';
import { api } from '../../api/http';
import { keepInHistory, showInAddress, type Visit } from '../../app/router';
import { GAME_NAMES } from '../../game/games';
import { t } from '../../i18n';
import { Button } from '../../ui/Button';
import { DropZone, FileButton } from '../../ui/files';
import { useLoaded, useTimeout } from '../../ui/hooks';
import { InlineError } from '../../ui/Problem';
import { BackupButton } from './Backup';
import { Collections } from './Collections';
import { Filters } from './Filters';
import { Games } from './Games';
import { Heading } from './Heading';
import { startImport } from './importing';
import { ImportStatus } from './ImportStatus';
import { lastOffset } from './Pager';
import { PuzzleCard } from './PuzzleCard';
import { changes, patiently, shelves } from './requests';
import { isFiltered, PAGE_SIZE, queryIn, wholeSearch } from './search';
import { SearchLinks } from './SearchLinks';
import { sourcesOfEntries, sourcesOfFiles } from './sources';
import { text } from './texts';
import { Tree } from './tree';

const TYPING_PAUSE = 150;

export function LibraryPage({ visit }: { visit: Visit }): VNode {
  const [typed, setTyped] = useState(() => queryIn(visit.params));
  const [query, setQuery] = useState(typed);
  useTimeout(typed !== query, TYPING_PAUSE, () => setQuery(typed), [typed]);
  useLayoutEffect(() => showInAddress('/library', query), [query]);

  const collections = useLoaded(() => patiently(shelves.list), [changes.value]);
  const tree = useMemo(() => new Tree(collections.value?.collections ?? []), [collections.value]);
  const { value: found, error } = useLoaded(async () => {
    const page = { ...wholeSearch(query), offset: query.offset, limit: PAGE_SIZE };
    return { query, list: await patiently(() => api.games(page)) };
  }, [query, changes.value]);

  /** Any change but one of the offset leads to the first page. */
  const changed = (change: GameQuery): GameQuery => ({ ...typed, offset: undefined, ...change });
  function show(next: GameQuery): void {
    setTyped(next);
    setQuery(next);
  }

  function choose(id: number | null): void {
    if ((id ?? undefined) !== query.collection_id) keepInHistory();
    show(changed({ collection: undefined, collection_id: id ?? undefined }));
  }

  // The games of the last page may have been deleted or moved away.
  useEffect(() => {
    if (found?.query !== query || !query.offset || query.offset < found.list.total) return;
    show(changed({ offset: lastOffset(found.list.total) || undefined }));
  }, [found]);

  const { collection_id } = query;
  const isGone = collection_id !== undefined && collections.value !== undefined && !tree.get(collection_id);
  const importFiles = (files: Blob[]): void => startImport(sourcesOfFiles(files), collection_id);
  return (
    <div class="library">
      <Collections tree={tree} chosen={collection_id ?? null} onChoose={choose} />
      <div class="library-body">
        <div class="library-top">
          <Heading tree={tree} query={query} onChoose={choose} />
          <div class="button-row">
            <FileButton multiple label={t('library.import')} onFiles={importFiles} />
            <FileButton folder label={text('import.folder')} onFiles={importFiles} />
            {transport.local && <BackupButton local={transport.local} onRestored={() => show({})} />}
          </div>
        </div>
        <ImportStatus />
        <Filters query={typed} onChange={(change) => setTyped(changed(change))} />
        <SearchLinks query={query} first={found?.list.games[0]} />
        <div class="puzzle-cards">
          {GAME_NAMES.filter((game) => !collection_id && game === (query.game ?? game)).map((game) => (
            <PuzzleCard key={game} game={game} changes={changes.value} />
          ))}
        </div>
        <InlineError error={error && isGone ? text('collection.gone') : (error ?? collections.error)} />
        {found && (
          <Games
            list={found.list}
            outdated={found.query !== query}
            query={query}
            tree={tree}
            onChange={(change) => show(changed(change))}
          />
        )}
        {found?.list.total === 0 && <NoGames query={found.query} onSearch={show} />}
      </div>
      <DropZone onFiles={importFiles} onFolders={(entries) => startImport(sourcesOfEntries(entries), collection_id)} />
    </div>
  );
}

/** Says why the list is empty, and offers the searches that may have been meant. */
function NoGames({ query, onSearch }: { query: GameQuery; onSearch: (query: GameQuery) => void }): VNode {
  const { collection, collection_id, sort, reverse } = query;
  const isInCollection = collection !== undefined || collection_id !== undefined;
  return (
    <div class="empty">
      <LibraryBig aria-hidden="true" />
      {isFiltered(query) ? (
        <>
          <p>{t('library.noMatch')}</p>
          <div class="button-row">
            {isInCollection && (
              <Button
                label={text('search.everywhere')}
                onClick={() => onSearch({ ...query, collection: undefined, collection_id: undefined })}
              />
            )}
            <Button
              label={text('search.clear')}
              onClick={() => onSearch({ collection, collection_id, sort, reverse })}
            />
          </div>
        </>
      ) : (
        <p>{isInCollection ? text('collection.empty') : t('library.empty')}</p>
      )}
    </div>
  );
}
