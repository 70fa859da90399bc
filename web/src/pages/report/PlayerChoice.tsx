import type { VNode } from 'preact';
import type { GameQuery } from '../../api/generated';
import { url } from '../../api/http';
import { pageUrl } from '../../app/router';
import { GAME_NAMES } from '../../game/games';
import { formatNumber, t } from '../../i18n';
import { Button } from '../../ui/Button';
import { Segmented, TextField } from '../../ui/fields';
import { useLoaded } from '../../ui/hooks';
import { reports } from './requests';
import { tr } from './texts';

/** Whom the report is about, with the commonest names of the search to choose from. */
export function PlayerChoice({ query, onChange }: { query: GameQuery; onChange: (query: GameQuery) => void }): VNode {
  const { player = '', side, ...games } = query;
  const { game, ...conditions } = games;
  const { value: players } = useLoaded(() => reports.players(games), [url('', games)]);
  const choices = [
    ...(players?.played_here ? [{ name: '', games: players.played_here }] : []),
    ...(players?.names ?? []),
  ];
  const isNarrowed = [side, ...Object.values(conditions)].some(Boolean);
  return (
    <div class="player-choice" role="search">
      <TextField label={t('library.player')} value={player} onChange={(name) => onChange({ ...query, player: name })} />
      <Segmented
        label={t('game.label')}
        value={game ?? 'all'}
        options={['all', ...GAME_NAMES]}
        name={(name) => t(name === 'all' ? 'library.all' : `game.${name}`)}
        onChange={(name) => onChange({ ...query, game: name === 'all' ? undefined : name })}
      />
      {choices.length > 0 && (
        <div class="button-row" role="group" aria-label={tr('report.names')}>
          {choices.map(({ name, games: count }) => (
            <Button
              key={name}
              label={`${name || tr('report.playedHere')} (${formatNumber(count)})`}
              pressed={name === player}
              onClick={() => onChange({ ...query, player: name })}
            />
          ))}
        </div>
      )}
      {isNarrowed && (
        <p class="aside">
          {tr('report.narrowed')} <a href={pageUrl('/library', query)}>{tr('report.showSearch')}</a>
        </p>
      )}
    </div>
  );
}
