import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Pause, Play, Scissors } from 'lucide-preact';
import type { VNode } from 'preact';
import { formatNumber, t } from '../../../i18n';
import { Button, IconButton } from '../../../ui/Button';
import { Select } from '../../../ui/fields';
import { useShortcuts } from '../../../ui/hooks';
import { text } from '../texts';
import { isCutOff, type Replay, type Step } from './replay';
import { pace, type Playback, SPEEDS } from './usePlayback';

/** The buttons stick to the foot of the window, where on a small screen they may hide the step that they show. */
function uncoverSentence(transport: HTMLElement): void {
  const sentence = transport.parentElement?.querySelector('.narration');
  const hidden = (sentence?.getBoundingClientRect().bottom ?? 0) - transport.getBoundingClientRect().top;
  if (hidden > 1) scrollBy(0, hidden);
}

/** The buttons and keys that walk through a search. */
export function Transport({ replays, playback }: { replays: Replay[]; playback: Playback }): VNode {
  const { index, last, playing, seek, playOrPause } = playback;
  const savesWork = (step: Step): boolean => isCutOff(step) && Boolean(step.branch.node?.skipped.length);
  const nextCut = Math.min(
    ...replays.map(({ steps }) => steps.find((step) => step.index > index && savesWork(step))?.index ?? Infinity),
  );
  const first = (): void => seek(0);
  const previous = (): void => seek(index - 1);
  const next = (): void => seek(index + 1);
  const end = (): void => seek(last);
  const cut = (): void => seek(nextCut < Infinity ? nextCut : index);
  useShortcuts({ Home: first, ArrowLeft: previous, ArrowRight: next, End: end, c: cut, p: playOrPause });

  const place = text('replay.place', { step: index + 1, steps: last + 1 });
  return (
    <div class="transport" onClick={({ currentTarget }) => uncoverSentence(currentTarget)}>
      <div class="transport-steps">
        <IconButton icon={ChevronFirst} label={text('replay.first')} disabled={index === 0} onClick={first} />
        <IconButton
          repeatable
          icon={ChevronLeft}
          label={t('moves.previous')}
          disabled={index === 0}
          onClick={previous}
        />
        <Button
          look="primary"
          icon={playing ? Pause : Play}
          label={playing ? t('watch.pause') : text('replay.play')}
          onClick={playOrPause}
        />
        <IconButton repeatable icon={ChevronRight} label={t('moves.next')} disabled={index === last} onClick={next} />
        <IconButton icon={ChevronLast} label={text('replay.last')} disabled={index === last} onClick={end} />
      </div>
      <Button repeatable icon={Scissors} label={text('replay.nextCut')} disabled={nextCut === Infinity} onClick={cut} />
      <input
        type="range"
        max={last}
        value={index}
        aria-label={text('replay.step')}
        aria-valuetext={place}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <span class="aside" aria-hidden="true">
        {place}
      </span>
      <Select
        bare
        label={text('replay.speed')}
        value={pace.value.speed}
        options={SPEEDS}
        name={(speed) => `${formatNumber(speed)}×`}
        onChange={(speed) => (pace.value = { speed })}
      />
    </div>
  );
}
