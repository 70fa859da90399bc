import type { VNode } from 'preact';
import type { Exploration, GameName, GameQuery, Side } from '../../../api/generated';
import { pageUrl } from '../../../app/router';
import { formatResult } from '../../../game/format';
import { t } from '../../../i18n';
import { formatDate, headline } from '../../library/names';
import { writeSearch } from '../searches';
import { ta } from '../texts';

interface Props {
  game: GameName;
  exploration: Exploration;
  query: GameQuery;
  orientation: Side;
}

/** Each is opened from the search for this position, and so at it. */
export function FoundGames({ game, exploration: { latest, fen }, query, orientation }: Props): VNode {
  const all = { ...query, fen, mirrored: true, game };
  const address = { game, search: writeSearch(all), side: orientation === 'black' && orientation };
  return (
    <>
      <ul class="explored-games" aria-label={t('library.games')}>
        {latest.map((found) => (
          <li key={found.id}>
            <a href={pageUrl('/analyse', { id: found.id, ...address })}>
              <b>{headline(found)}</b>{' '}
              <span class="aside">
                {[found.text, found.result !== '*' && formatResult(found.result), found.date && formatDate(found.date)]
                  .filter(Boolean)
                  .join(' · ')}
              </span>
            </a>
          </li>
        ))}
      </ul>
      <p class="explorer-note">
        <a href={pageUrl('/library', all)}>{ta('explorer.all')}</a>
      </p>
    </>
  );
}
