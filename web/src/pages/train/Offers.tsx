/** The dialogs that add decks. */

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Enrolment, GameRecord, Training } from '../../api/generated';
import { api } from '../../api/http';
import { pageUrl, shownGame } from '../../app/router';
import { GAME_NAMES, GAMES, SIDES } from '../../game/games';
import { t } from '../../i18n';
import { sideName } from '../../i18n/words';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Segmented, Select, Toggle } from '../../ui/fields';
import { useLoaded } from '../../ui/hooks';
import { InlineError } from '../../ui/Problem';
import { training } from './requests';
import { endingTitle, tt } from './texts';

/** The game, or a collection's first. */
async function sampleOf({ game_id, collection_id }: Enrolment): Promise<GameRecord | undefined> {
  const id = game_id ?? (collection_id && (await api.games({ collection_id, limit: 1 })).games[0]?.id);
  return id ? training.record(id) : undefined;
}

/** Offers a game or a collection as problems or as a repertoire. If `source` names neither, a collection is chosen. */
export function GamesOffer({ source, onClose }: { source: Enrolment; onClose: () => void }): VNode {
  const { game_id } = source;
  const listed = useLoaded(training.collections, []);
  const collections = listed.value?.collections ?? [];
  const [chosen, setChosen] = useState(source.collection_id);
  const collection_id = game_id ? undefined : (chosen ?? collections[0]?.id);
  const sample = useLoaded(() => sampleOf({ game_id, collection_id }), [collection_id]);
  const game = sample.value?.game ?? shownGame.value;
  const [wish, setWish] = useState<'problem' | 'repertoire'>();
  const kind = wish ?? (sample.value?.start_fen === GAMES[game].startFen ? 'repertoire' : 'problem');
  const [side, setSide] = useState<(typeof SIDES)[number]>('white');
  const [error, setError] = useState<unknown>();

  const isReady = Boolean(game_id ?? collection_id) && sample.current;
  const add = (): void => {
    const enrolment = { game_id, collection_id, side: kind === 'repertoire' ? side : undefined };
    if (isReady) training.enrol(enrolment).then(onClose, setError);
  };
  return (
    <Dialog title={tt(game_id ? 'offer.game' : 'offer.collection')} onClose={onClose} onSubmit={add}>
      {collection_id && (
        <Select
          label={tt('offer.which')}
          value={collection_id}
          options={collections.map(({ id }) => id)}
          name={(id) => collections.find((other) => other.id === id)?.path ?? ''}
          onChange={setChosen}
        />
      )}
      {listed.value && !game_id && !collection_id && (
        <p>
          {tt('offer.noCollection')} <a href={pageUrl('/library')}>{t('nav.library')}</a>
        </p>
      )}
      <Segmented
        label={tt('offer.as')}
        value={kind}
        options={['problem', 'repertoire'] as const}
        name={(option) => tt(`kind.${option}`)}
        onChange={setWish}
      />
      <p>{tt(`offer.${kind}`)}</p>
      {kind === 'repertoire' && (
        <Segmented
          label={tt('offer.side')}
          value={side}
          options={SIDES}
          name={(it) => sideName(game, it)}
          onChange={setSide}
        />
      )}
      <InlineError error={error ?? sample.error ?? listed.error} />
      <div class="dialog-buttons">
        <Button label={t('common.cancel')} onClick={onClose} />
        <Button label={tt('offer.add')} look="primary" disabled={!isReady} />
      </div>
    </Dialog>
  );
}

export function EndingsOffer({
  overview: { endings, decks },
  onClose,
}: {
  overview: Training;
  onClose: () => void;
}): VNode {
  const [game, setGame] = useState(shownGame.value);
  const [changes, setChanges] = useState<Partial<Record<string, boolean>>>({});
  const [error, setError] = useState<unknown>();
  const deckOf = (name: string): number | undefined =>
    decks.find(({ source }) => source.ending === name)?.id ?? undefined;

  async function save(): Promise<void> {
    for (const { name } of endings) {
      const deck = deckOf(name);
      if (changes[name] === true) await training.enrol({ ending: name });
      else if (changes[name] === false && deck) await training.remove(deck);
    }
  }

  return (
    <Dialog title={tt('kind.ending')} onClose={onClose} onSubmit={() => void save().then(onClose, setError)}>
      <Segmented
        bare
        label={t('game.label')}
        value={game}
        options={GAME_NAMES}
        name={(it) => t(`game.${it}`)}
        onChange={setGame}
      />
      {endings
        .filter((ending) => ending.game === game)
        .map((ending) => (
          <Toggle
            key={ending.name}
            label={endingTitle(ending)}
            value={changes[ending.name] ?? deckOf(ending.name) !== undefined}
            onChange={(on) => setChanges({ ...changes, [ending.name]: on })}
          />
        ))}
      <InlineError error={error} />
      <div class="dialog-buttons">
        <Button label={t('common.cancel')} onClick={onClose} />
        <Button label={t('common.save')} look="primary" />
      </div>
    </Dialog>
  );
}
