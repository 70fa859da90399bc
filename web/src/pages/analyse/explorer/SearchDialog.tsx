import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Collection, GameName, GameQuery } from '../../../api/generated';
import { api } from '../../../api/http';
import { SIDES } from '../../../game/games';
import { t } from '../../../i18n';
import { sideName } from '../../../i18n/words';
import { Button } from '../../../ui/Button';
import { Dialog } from '../../../ui/Dialog';
import { Select, TextField } from '../../../ui/fields';
import { InlineError } from '../../../ui/Problem';
import { resultName } from '../../library/names';
import { RESULTS, wholeSearch } from '../../library/search';
import { CollectionField } from '../CollectionField';
import { ta } from '../texts';
import { chooseGames } from './choice';

interface Props {
  game: GameName;
  query: GameQuery;
  collections: Collection[];
  onClose: () => void;
}

/** Chooses the games that the explorer counts. */
export function SearchDialog({ game, query, collections, onClose }: Props): VNode {
  const [typed, setTyped] = useState(query);
  const [error, setError] = useState<unknown>(null);
  const change = (changes: GameQuery): void => setTyped({ ...typed, ...changes });
  const hasPlayer = Boolean(typed.player?.trim());

  function choose(chosen: GameQuery): void {
    chooseGames(game, chosen);
    onClose();
  }

  // The search is tried first, so that a fault shows beside its fields and is not remembered.
  function apply(): void {
    const chosen = wholeSearch(typed);
    api.games({ ...chosen, game, limit: 1 }).then(() => choose(chosen), setError);
  }

  const field = (name: 'player' | 'from' | 'to' | 'words' | 'opening', label: string, placeholder?: string): VNode => (
    <TextField
      label={label}
      placeholder={placeholder}
      value={typed[name] ?? ''}
      onChange={(value) => change({ [name]: value })}
    />
  );
  return (
    <Dialog title={ta('explorer.choose')} onClose={onClose} onSubmit={apply}>
      <div class="explorer-fields">
        {field('player', t('library.player'))}
        {hasPlayer ? (
          <Select
            label={ta('explorer.side')}
            value={typed.side ?? 'all'}
            options={['all', ...SIDES]}
            name={(side) => (side === 'all' ? t('library.all') : sideName(game, side))}
            onChange={(side) => change({ side: side === 'all' ? undefined : side })}
          />
        ) : (
          <div />
        )}
        {field('from', t('library.from'), '2024')}
        {field('to', t('library.to'), '2024-05-17')}
        {field('opening', t('library.opening'))}
        <Select
          label={t('library.result')}
          value={typed.result ?? 'all'}
          options={['all', ...RESULTS]}
          name={(result) => (result === 'all' ? t('library.all') : resultName(result))}
          onChange={(result) => change({ result: result === 'all' ? undefined : result })}
        />
      </div>
      <CollectionField
        collections={collections}
        none={typed.collection ?? t('library.all')}
        value={typed.collection_id}
        onChange={(id) => change({ collection_id: id, collection: undefined })}
      />
      {field('words', ta('explorer.text'))}
      <InlineError error={error} />
      <div class="dialog-buttons">
        <Button label={ta('explorer.whole')} onClick={() => choose({})} />
        <Button label={ta('explorer.apply')} look="primary" />
      </div>
    </Dialog>
  );
}
