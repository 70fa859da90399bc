import { SlidersHorizontal } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GameQuery, GameResult } from '../../api/generated';
import { formatResult } from '../../game/format';
import { GAME_NAMES } from '../../game/games';
import { t } from '../../i18n';
import { Button } from '../../ui/Button';
import { Segmented, Select, TextField } from '../../ui/fields';

const RESULTS: GameResult[] = ['1-0', '0-1', '1/2-1/2', '*'];

export function queryIn(params: URLSearchParams): GameQuery {
  const text = (name: string): string | undefined => params.get(name) ?? undefined;
  return {
    game: GAME_NAMES.find((name) => name === text('game')),
    result: RESULTS.find((result) => result === text('result')),
    player: text('player'),
    opening: text('opening'),
    from: text('from'),
    to: text('to'),
    fen: text('fen'),
  };
}

export function Filters({ query, onChange }: { query: GameQuery; onChange: (query: GameQuery) => void }): VNode {
  const { game, player, ...others } = query;
  const [expanded, setExpanded] = useState(Object.values(others).some(Boolean));
  const change = (changes: GameQuery): void => onChange({ ...query, ...changes });
  return (
    <div class={expanded ? 'filters expanded' : 'filters'} role="search">
      <Segmented
        label={t('game.label')}
        value={game ?? 'all'}
        options={['all', ...GAME_NAMES]}
        name={(name) => t(name === 'all' ? 'library.all' : `game.${name}`)}
        onChange={(name) => change({ game: name === 'all' ? undefined : name })}
      />
      <TextField label={t('library.player')} value={player ?? ''} onChange={(player) => change({ player })} />
      <Button
        icon={SlidersHorizontal}
        label={t('library.filters')}
        pressed={expanded}
        onClick={() => setExpanded(!expanded)}
      />
      <div class="more-filters">
        <TextField
          label={t('library.opening')}
          value={query.opening ?? ''}
          onChange={(opening) => change({ opening })}
        />
        <Select
          label={t('library.result')}
          value={query.result ?? 'all'}
          options={['all', ...RESULTS]}
          name={(result) => (result === 'all' ? t('library.all') : resultName(result))}
          onChange={(result) => change({ result: result === 'all' ? undefined : result })}
        />
        <TextField
          type="date"
          label={t('library.from')}
          value={query.from ?? ''}
          onChange={(from) => change({ from })}
        />
        <TextField type="date" label={t('library.to')} value={query.to ?? ''} onChange={(to) => change({ to })} />
        <TextField code label={t('library.position')} value={query.fen ?? ''} onChange={(fen) => change({ fen })} />
      </div>
    </div>
  );
}

export function resultName(result: GameResult): string {
  return result === '*' ? t('library.unfinished') : formatResult(result);
}
