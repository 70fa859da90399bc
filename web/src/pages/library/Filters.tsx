import { SlidersHorizontal } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GameQuery } from '../../api/generated';
import { GAME_NAMES, SIDES } from '../../game/games';
import { t } from '../../i18n';
import { Button } from '../../ui/Button';
import { Segmented, Select, TextField, Toggle } from '../../ui/fields';
import { resultName, sideLabel, sortName } from './names';
import { RESULTS, SORTS } from './search';
import { text } from './texts';

interface Props {
  query: GameQuery;
  onChange: (changes: GameQuery) => void;
}

export function Filters({ query, onChange }: Props): VNode {
  const { game, side, opening, result, from, to, fen } = query;
  const hiddenInUse = [side, opening, result, from, to, fen].filter(Boolean).length;
  const [expanded, setExpanded] = useState(hiddenInUse > 0);
  return (
    <div class="filters" role="search">
      <TextField
        label={text('search.words')}
        value={query.words ?? query.text ?? ''}
        onChange={(words) => onChange({ words, text: undefined })}
      />
      <TextField label={t('library.player')} value={query.player ?? ''} onChange={(player) => onChange({ player })} />
      <Segmented
        bare
        label={t('game.label')}
        value={game ?? 'all'}
        options={['all', ...GAME_NAMES]}
        name={(name) => t(name === 'all' ? 'library.all' : `game.${name}`)}
        onChange={(name) => onChange({ game: name === 'all' ? undefined : name })}
      />
      <Button
        icon={SlidersHorizontal}
        label={hiddenInUse > 0 ? `${t('library.filters')} (${hiddenInUse})` : t('library.filters')}
        pressed={expanded}
        onClick={() => setExpanded(!expanded)}
      />
      {expanded && <MoreFilters query={query} onChange={onChange} />}
    </div>
  );
}

function MoreFilters({ query, onChange }: Props): VNode {
  const { game, opening = '', from = '', to = '', fen = '' } = query;
  return (
    <div class="more-filters">
      <Select
        label={text('search.side')}
        value={query.side ?? 'either'}
        options={['either', ...SIDES]}
        name={(side) => (side === 'either' ? text('search.either') : sideLabel(game, side))}
        onChange={(side) => onChange({ side: side === 'either' ? undefined : side })}
      />
      <Select
        label={t('library.result')}
        value={query.result ?? 'all'}
        options={['all', ...RESULTS]}
        name={(result) => (result === 'all' ? t('library.all') : resultName(result))}
        onChange={(result) => onChange({ result: result === 'all' ? undefined : result })}
      />
      <TextField type="date" label={t('library.from')} value={from} onChange={(from) => onChange({ from })} />
      <TextField type="date" label={t('library.to')} value={to} onChange={(to) => onChange({ to })} />
      <TextField label={t('library.opening')} value={opening} onChange={(opening) => onChange({ opening })} />
      <TextField code label={t('library.position')} value={fen} onChange={(fen) => onChange({ fen })} />
      <Select
        label={text('sort.label')}
        value={SORTS.find((sort) => sort === query.sort) ?? 'usual'}
        options={['usual', ...SORTS]}
        name={(sort) => (sort === 'usual' ? text('sort.usual') : sortName(game, sort))}
        onChange={(sort) => onChange({ sort: sort === 'usual' ? undefined : sort })}
      />
      <Toggle
        label={text('sort.reverse')}
        value={query.reverse ?? false}
        onChange={(reverse) => onChange({ reverse })}
      />
      {fen && game !== 'chess' && (
        <Toggle
          label={text('search.mirrored')}
          value={query.mirrored ?? false}
          onChange={(mirrored) => onChange({ mirrored })}
        />
      )}
    </div>
  );
}
