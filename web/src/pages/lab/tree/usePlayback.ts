import { useLayoutEffect, useState } from 'preact/hooks';
import { stored } from '../../../app/stored';
import { useTimeout } from '../../../ui/hooks';
import type { Replay } from './replay';

export const SPEEDS = [0.5, 1, 2, 4, 16, 64];
export const pace = stored('lab.pace', { speed: 1 }, { speed: SPEEDS });

/** Milliseconds a step at speed 1: enough to read a sentence of a kind seen before. */
const STEP_TIME = 1600;

export interface Playback {
  /** The step on show, in each of the searches. */
  index: number;
  last: number;
  playing: boolean;
  seek: (index: number) => void;
  playOrPause: () => void;
}

/** Runs searches in step with each other. New ones start over, unless the old ones were shown to their end. */
export function usePlayback(replays: Replay[]): Playback {
  const last = Math.max(0, ...replays.map(({ steps }) => steps.length - 1));
  const [wanted, setWanted] = useState(0);
  const [started, setStarted] = useState(false);
  const index = Math.min(wanted, last);
  const playing = started && index < last;
  const goTo = (target: number): void => setWanted(target >= last ? Infinity : Math.max(0, target));

  useLayoutEffect(() => {
    setStarted(false);
    if (wanted < Infinity) setWanted(0);
  }, [replays]);

  useTimeout(playing, STEP_TIME / pace.value.speed, () => goTo(index + 1), [index]);

  return {
    index,
    last,
    playing,
    seek(target) {
      setStarted(false);
      goTo(target);
    },
    playOrPause() {
      if (!playing) goTo(index === last ? 0 : index + 1);
      setStarted(!playing);
    },
  };
}
