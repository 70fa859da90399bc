import type { VNode } from 'preact';
import type { Exploration, ExploredGame, GameName, GameQuery, Side } from '../../../api/generated';
import { url } from '../../../api/http';
import { formatResult } from '../../../game/format';
import { SIDES } from '../../../game/games';
import { t } from '../../../i18n';
import { sideName } from '../../../i18n/words';
import { writeSearch } from '../searches';
import { ta } from '../texts';

interface Props {
  game: GameName;
  exploration: Exploration;
  query: GameQuery;
  orientation: Side;
}

function nameOf(found: ExploredGame): string {
  if (found.title && !found.white && !found.black) return found.title;
  return SIDES.map((side) => found[side] || sideName(found.game, side)).join(' – ');
}

/** Each is opened from the search for this position, and so at it. */
export function FoundGames({ game, exploration: { latest, fen }, query, orientation }: Props): VNode {
  const all = { fen, mirrored: true, game, ...query };
  const address = { game, search: writeSearch(all), side: orientation === 'black' && orientation };
  return (
    <>
      <ul class="explored-games" aria-label={t('library.games')}>
        {latest.map((found) => (
          <li key={found.id}>
            <a href={url('/analyse', { id: found.id, ...address })}>
              <b>{nameOf(found)}</b>{' '}
              <span class="aside">
                {[found.text, found.result !== '*' && formatResult(found.result), found.date]
                  .filter(Boolean)
                  .join(' · ')}
              </span>
            </a>
          </li>
        ))}
      </ul>
      <p class="explorer-note">
        <a href={url('/library', all)}>{ta('explorer.all')}</a>
      </p>
    </>
  );
}
