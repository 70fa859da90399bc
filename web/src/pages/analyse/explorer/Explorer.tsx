import { SlidersHorizontal, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Collection, GameName, GameQuery, Side } from '../../../api/generated';
import { ApiError } from '../../../api/http';
import { t } from '../../../i18n';
import { errorText, sideName } from '../../../i18n/words';
import '../../../styles/explorer.css';
import { Button, IconButton } from '../../../ui/Button';
import { useLoaded } from '../../../ui/hooks';
import { report } from '../../../ui/notices';
import { resultName } from '../../library/names';
import { library } from '../requests';
import { readSearch } from '../searches';
import { ta } from '../texts';
import type { OpenStudy } from '../useStudy';
import { chooseGames, explorerChoice, showExplorer } from './choice';
import { FoundGames } from './FoundGames';
import { MoveTable } from './MoveTable';
import { SearchDialog } from './SearchDialog';
import { useExploration } from './useExploration';

function describe(game: GameName, query: GameQuery, collections: Collection[]): string {
  const { player, side, from, to, collection, collection_id, text, words, opening, result } = query;
  const path = collections.find(({ id }) => id === collection_id)?.path ?? ta('record.collection');
  const conditions = [
    player,
    side && sideName(game, side),
    collection_id === undefined ? collection : path,
    text,
    words,
    opening,
    result && resultName(result),
    (from ?? to) && `${from ?? '…'} – ${to ?? '…'}`,
  ];
  return conditions.filter(Boolean).join(' · ') || ta('explorer.whole');
}

/** What the library's games played from the position on the board. */
export function Explorer({ study, orientation }: { study: OpenStudy; orientation: Side }): VNode {
  const { game } = study.tree;
  const search = explorerChoice.value[game];
  const query = readSearch(search);
  const { exploration, error, retry } = useExploration(study, search);
  const [isChoosing, setChoosing] = useState(false);
  const { value: collections = [] } = useLoaded(library.collections, [isChoosing]);
  const body = useRef<HTMLDivElement>(null);

  function play(move: string): void {
    // The button is about to go, and would take the keyboard's focus with it.
    body.current?.focus({ preventScroll: true });
    study.play([move]).catch(report);
  }

  const lacksCollection = error instanceof ApiError && error.failure?.code === 'not-found';
  return (
    <>
      <div class="explorer-head">
        <h2>{describe(game, query, collections)}</h2>
        <IconButton icon={SlidersHorizontal} label={ta('explorer.choose')} onClick={() => setChoosing(true)} />
        <IconButton icon={X} label={t('common.close')} onClick={() => showExplorer(false)} />
      </div>
      <div ref={body} class="explorer-body" tabIndex={-1} aria-busy={!exploration && !error}>
        {error !== undefined && (
          <div class="explorer-note">
            <p class="warning" role="alert">
              {lacksCollection ? ta('explorer.lostCollection') : errorText(error, game)}
            </p>
            <div class="button-row">
              <Button label={t('common.retry')} onClick={retry} />
              {search && <Button label={ta('explorer.whole')} onClick={() => chooseGames(game, {})} />}
            </div>
          </div>
        )}
        {exploration?.games === 0 && <p class="explorer-note aside">{ta('explorer.none')}</p>}
        {exploration && exploration.games > 0 && (
          <>
            <MoveTable game={game} exploration={exploration} onPlay={play} />
            <FoundGames game={game} exploration={exploration} query={query} orientation={orientation} />
          </>
        )}
      </div>
      {isChoosing && (
        <SearchDialog game={game} query={query} collections={collections} onClose={() => setChoosing(false)} />
      )}
    </>
  );
}
