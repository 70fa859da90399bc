import { signal } from '@preact/signals';
import { ArrowDownNarrowWide, ArrowDownWideNarrow, Dices } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../../i18n';
import { Button } from '../../../ui/Button';
import { Segmented } from '../../../ui/fields';
import { useLoaded } from '../../../ui/hooks';
import { InlineError } from '../../../ui/Problem';
import { labApi } from '../api';
import { text } from '../texts';
import { Narration, Tally } from '../tree/Narration';
import { type Replay, stepAt } from '../tree/replay';
import { Transport } from '../tree/Transport';
import { usePlayback } from '../tree/usePlayback';
import { FIRST_TOY, randomToy, sortedToy, toyReplayOf } from './toy';
import { ToyTree } from './ToyTree';

const ALGORITHMS = ['minimax', 'alphabeta'] as const;
const TERMS = ['root', 'leaf', 'depth', 'branching'] as const;
const NO_REPLAYS: Replay[] = [];
const MOST_LEAVES = 27;

/** Outside the view, so that the visitor's leaves are still there after a look at another. */
const edited = signal(FIRST_TOY);
const chosen = signal<(typeof ALGORITHMS)[number]>('minimax');

export function BasicsView(): VNode {
  const [toy, algorithm] = [edited.value, chosen.value];
  const { branching, depth, leaves } = toy;
  const { value, error } = useLoaded(
    async () => [toyReplayOf(await labApi.toyTree({ algorithm, branching, leaves }), toy)],
    [toy, algorithm],
  );
  const replays = value ?? NO_REPLAYS;
  const playback = usePlayback(replays);
  const [replay] = replays;
  const step = replay && stepAt(replay, playback.index);
  const [pointed, setPointed] = useState<(typeof TERMS)[number]>();

  const reshape = (branching: number, depth: number): void => void (edited.value = randomToy(branching, depth));

  return (
    <>
      <div class="lab-main">
        <div class="card viewer" data-term={pointed}>
          <div class="pane-head">
            <Segmented
              bare
              label={text('field.algorithm')}
              value={algorithm}
              options={ALGORITHMS}
              name={(name) => t(`algorithm.${name}`)}
              onChange={(name) => (chosen.value = name)}
            />
            {step && <Tally replay={replay} step={step} />}
          </div>
          <InlineError error={error} />
          {step && (
            <>
              <ToyTree
                replay={replay}
                step={step}
                leaves={leaves}
                onLeaf={(place, leaf) => (edited.value = { ...toy, leaves: leaves.with(place, leaf) })}
              />
              <Narration replay={replay} step={step} playing={playback.playing} />
            </>
          )}
          <Transport replays={replays} playback={playback} />
        </div>
        <div class="card toy-fields">
          <Segmented
            label={text('term.branching')}
            value={String(branching)}
            options={['2', '3', '4']}
            name={String}
            onChange={(option) => reshape(Number(option), option === '2' ? 3 : 2)}
          />
          <Segmented
            label={t('setup.depth')}
            value={String(depth)}
            options={['1', '2', '3', '4'].filter((option) => branching ** Number(option) <= MOST_LEAVES)}
            name={String}
            onChange={(option) => reshape(branching, Number(option))}
          />
          <div class="button-row">
            <Button icon={Dices} label={text('basics.shuffle')} onClick={() => reshape(branching, depth)} />
            <Button
              icon={ArrowDownWideNarrow}
              label={text('basics.best')}
              onClick={() => (edited.value = sortedToy(toy, 'best'))}
            />
            <Button
              icon={ArrowDownNarrowWide}
              label={text('basics.worst')}
              onClick={() => (edited.value = sortedToy(toy, 'worst'))}
            />
          </div>
        </div>
      </div>
      <dl class="card terms">
        {TERMS.map((term) => (
          <div
            key={term}
            class="pointable"
            onPointerEnter={() => setPointed(term)}
            onPointerLeave={() => setPointed(undefined)}
          >
            <dt>{term === 'depth' ? t('setup.depth') : text(`term.${term}`)}</dt>
            <dd>{text(`meaning.${term}`, { branching, depth, leaves: leaves.length })}</dd>
          </div>
        ))}
        {algorithm === 'alphabeta' ? (
          (['alpha', 'beta', 'cutOff'] as const).map((term) => (
            <div key={term} class={{ alpha: 'max', beta: 'min', cutOff: 'cutOff' }[term]}>
              <dt>{text(`term.${term}`)}</dt>
              <dd>{text(`meaning.${term}`)}</dd>
            </div>
          ))
        ) : (
          <div>
            <dt>{t('algorithm.minimax')}</dt>
            <dd>{text('meaning.minimax')}</dd>
          </div>
        )}
      </dl>
    </>
  );
}
