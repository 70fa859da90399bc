import { ChartColumn, Compass, Download, Dumbbell } from 'lucide-preact';
import type { VNode } from 'preact';
import type { GameQuery, GameSummary } from '../../api/generated';
import { url } from '../../api/http';
import { pageUrl } from '../../app/router';
import { t } from '../../i18n';
import { Button } from '../../ui/Button';
import { conditions, packed, wholeSearch } from './search';
import { text } from './texts';

/** Where the games of a search can be taken. The `first` of them decides which game's board is explored. */
export function SearchLinks({ query, first }: { query: GameQuery; first?: GameSummary }): VNode {
  const { collection_id, fen } = query;
  const games = conditions(query);
  return (
    <div class="search-links">
      <Button
        icon={Compass}
        label={text('search.explore')}
        disabled={!first}
        href={pageUrl('/analyse', { game: first?.game, fen, explore: packed(games) })}
      />
      <Button icon={ChartColumn} label={text('search.report')} disabled={!first} href={pageUrl('/report', games)} />
      <Button
        icon={Dumbbell}
        label={text(collection_id ? 'search.trainThis' : 'search.train')}
        href={pageUrl('/train', { collection_id })}
      />
      <Button
        icon={Download}
        label={t('library.export')}
        disabled={!first}
        href={url('/api/export', wholeSearch(query))}
        download="riverrook.pgn"
      />
    </div>
  );
}
