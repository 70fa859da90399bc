import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Algorithm } from '../../../api/generated';
import { notationOf } from '../../../app/settings';
import { stored } from '../../../app/stored';
import { t } from '../../../i18n';
import { ALGORITHMS } from '../../../live/textbook';
import { Select, Slider, Toggle } from '../../../ui/fields';
import { useLoaded } from '../../../ui/hooks';
import { InlineError } from '../../../ui/Problem';
import { labApi } from '../api';
import { chosenEvaluation, EvaluationField } from '../evaluation/choice';
import type { LabPosition } from '../position';
import { PositionFields } from '../PositionFields';
import { text } from '../texts';
import { NodeCard } from './NodeCard';
import { type Branch, lineTo, type Replay, replayOf, stepAt, subjectOf } from './replay';
import { SearchPane } from './SearchPane';
import { Transport } from './Transport';
import { usePlayback } from './usePlayback';

const DEPTHS = [1, 2, 3, 4, 5, 6];
const NO_REPLAYS: Replay[] = [];

const choice = stored<{ first: Algorithm; second: Algorithm; compare: boolean; depth: number }>(
  'lab.tree',
  { first: 'alphabeta', second: 'minimax', compare: false, depth: 2 },
  { first: ALGORITHMS, second: ALGORITHMS, depth: DEPTHS },
);

function change(changes: Partial<typeof choice.value>): void {
  choice.value = { ...choice.value, ...changes };
}

export function TreeView({ start }: { start: LabPosition }): VNode {
  const { game } = start.position;
  const { first, second, compare, depth } = choice.value;
  const algorithms = compare ? [first, second] : [first];
  const evaluation = chosenEvaluation(game);
  const notation = notationOf(game);

  const inputs = [start.position, algorithms.join(), depth, evaluation.eval, evaluation.tables, notation];
  // A search that nobody waits for any more is stopped.
  const wanted = useMemo(() => new AbortController(), inputs);
  useLayoutEffect(() => () => wanted.abort(), [wanted]);
  const { value, error, current } = useLoaded(async () => {
    const replays = [];
    for (const algorithm of algorithms) {
      const request = { position: start.spec, algorithm, depth, ...evaluation };
      replays.push(replayOf(await labApi.tree(request, notation, wanted.signal)));
    }
    return replays;
  }, inputs);

  const replays = value ?? NO_REPLAYS;
  const playback = usePlayback(replays);
  const [selected, setSelected] = useState<Branch>();
  useLayoutEffect(() => setSelected(undefined), [replays, playback.index]);
  const panes = replays.flatMap((replay) => {
    const step = stepAt(replay, playback.index);
    return step ? { replay, step } : [];
  });
  const followed = panes.find(({ step }) => step.index === playback.index);
  const shown = selected ?? (followed && subjectOf(followed.step));

  function select(branch: Branch): void {
    if (playback.playing) playback.playOrPause();
    setSelected(branch);
  }

  const algorithmField = (slot: 'first' | 'second'): VNode => (
    <Select
      bare
      label={text(slot === 'first' ? 'field.algorithm' : 'tree.second')}
      value={choice.value[slot]}
      options={ALGORITHMS}
      name={(name) => t(`algorithm.${name}`)}
      onChange={(name) => change({ [slot]: name })}
    />
  );

  return (
    <>
      <div class="card viewer" aria-busy={!current}>
        {panes.length === 0 && <div class="pane-head">{algorithmField('first')}</div>}
        <InlineError error={error} />
        <div class="panes">
          {panes.map(({ replay, step }, place) => (
            <SearchPane
              key={place}
              game={game}
              replay={replay}
              step={step}
              playback={playback}
              selected={
                selected && lineTo(selected).some((branch) => replay.roots.includes(branch)) ? selected : undefined
              }
              onSelect={select}
            >
              {algorithmField(place === 0 ? 'first' : 'second')}
            </SearchPane>
          ))}
        </div>
        <Transport replays={replays} playback={playback} />
      </div>
      <div class="lab-side">
        <div class="card fields">
          <Toggle label={text('tree.compare')} value={compare} onChange={(compare) => change({ compare })} />
          <Slider
            label={t('setup.depth')}
            value={depth}
            options={DEPTHS}
            name={String}
            onChange={(depth) => change({ depth })}
          />
        </div>
        {shown && <NodeCard start={start} branch={shown} index={playback.index} stale={!current} />}
        <div class="card fields">
          <EvaluationField game={game} />
          <PositionFields start={start} />
        </div>
      </div>
    </>
  );
}
