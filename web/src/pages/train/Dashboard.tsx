import { Crown, FolderPlus, Play } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { DeckProgress, Enrolment } from '../../api/generated';
import { pageUrl, showInAddress } from '../../app/router';
import { tc } from '../../coach/texts';
import { formatNumber, t } from '../../i18n';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/fields';
import { useDocumentEvent, useLoaded } from '../../ui/hooks';
import { report, toast } from '../../ui/notices';
import { Pending } from '../../ui/Problem';
import { Days } from './Days';
import { deckName, Decks } from './Decks';
import { EndingsOffer, GamesOffer } from './Offers';
import { training } from './requests';
import { tt } from './texts';

const NEW_PER_DAY = [0, 5, 10, 20, 30, 50, 100];

function offerIn(params: URLSearchParams): Enrolment | undefined {
  const [game_id, collection_id] = ['game_id', 'collection_id'].map((name) => Number(params.get(name)) || undefined);
  return (game_id ?? collection_id) ? { game_id, collection_id } : undefined;
}

/** What is due today, the progress, and the decks. */
export function Dashboard({ params }: { params: URLSearchParams }): VNode {
  const [offer, setOffer] = useState<Enrolment | 'endings' | undefined>(offerIn(params));
  const [changes, setChanges] = useState(0);
  const refresh = (): void => setChanges((count) => count + 1);
  const { value, error } = useLoaded(() => training.overview(), [changes]);
  // Each request reads some more of a large deck.
  useEffect(() => {
    if (value?.unread) refresh();
  }, [value]);
  // The tab may have been left open overnight.
  useDocumentEvent('visibilitychange', () => document.hidden || refresh());
  if (!value) return <Pending error={error} />;

  const { due, done, streak, decks, unread, over_limit, new_per_day } = value;
  const figures = { due, new: value.new, done, streak };
  const hasUnseen = decks.some(({ seen, total }) => seen < total);

  function closeOffer(): void {
    setOffer(undefined);
    showInAddress('/train', {});
    refresh();
  }

  async function remove(deck: DeckProgress): Promise<void> {
    if (deck.id === null) return;
    await training.remove(deck.id);
    const undo = (): void => void training.enrol(deck.source).then(refresh, report);
    toast(tt('deck.removed', { name: deckName(deck) }), { undo });
    refresh();
  }

  return (
    <div class="train">
      <section>
        <h2>{tt('today.title')}</h2>
        <dl class="train-figures">
          {(['due', 'new', 'done', 'streak'] as const).map((name) => (
            <div key={name}>
              <dt>{tt(`today.${name}`)}</dt> <dd>{formatNumber(figures[name])}</dd>
            </div>
          ))}
        </dl>
        <div class="train-start">
          {due > 0 ? (
            <Button look="primary" icon={Play} label={tt('today.start')} href={pageUrl('/train', { start: 1 })} />
          ) : (
            <>
              <p role="status">{tt(decks.length > 0 ? 'today.nothingDue' : 'today.nothingYet')}</p>
              {hasUnseen && <Button label={tt('today.more')} href={pageUrl('/train', { start: 1, more: true })} />}
            </>
          )}
        </div>
        <Days training={value} />
      </section>
      <section>
        <h2>{tt('deck.label')}</h2>
        {decks.length > 0 && <Decks decks={decks} onRemove={(deck) => void remove(deck).catch(report)} />}
        {unread > 0 && <p role="status">{tt('deck.reading', { number: formatNumber(unread) })}</p>}
        {over_limit && <p class="inline-error" role="alert">{`${t('error.storage-limit')} (${over_limit})`}</p>}
        {decks[0]?.kind !== 'mistake' && <p class="train-aside">{tc('puzzles.source')}</p>}
        <div class="button-row">
          <Button icon={FolderPlus} label={tt('offer.collection')} onClick={() => setOffer({})} />
          <Button icon={Crown} label={tt('offer.endings')} onClick={() => setOffer('endings')} />
        </div>
        <Select
          label={tt('today.limit')}
          value={new_per_day}
          options={[...new Set([...NEW_PER_DAY, new_per_day])].sort((a, b) => a - b)}
          name={formatNumber}
          onChange={(new_per_day) => void training.configure({ new_per_day }).then(refresh, report)}
        />
      </section>
      {offer === 'endings' && <EndingsOffer overview={value} onClose={closeOffer} />}
      {typeof offer === 'object' && <GamesOffer source={offer} onClose={closeOffer} />}
    </div>
  );
}
