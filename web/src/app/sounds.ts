/** Quiet sounds, synthesised so that there is nothing to download. */

import { settings } from './settings';

interface Tone {
  hertz: number;
  /** In seconds. */
  start: number;
  length: number;
  volume: number;
}

/** Wood on wood: a few partials that die away fast. */
const knock = (hertz: number, start = 0): Tone[] => [
  { hertz, start, length: 0.09, volume: 0.22 },
  { hertz: hertz * 2.76, start, length: 0.045, volume: 0.1 },
  { hertz: hertz * 5.4, start, length: 0.02, volume: 0.06 },
];
const chime = (hertz: number, start = 0): Tone => ({ hertz, start, length: 0.5, volume: 0.05 });

const SOUNDS = {
  move: knock(260),
  capture: [...knock(390), ...knock(230, 0.05)],
  check: [...knock(260), chime(880, 0.03)],
  end: [chime(523, 0.15), chime(659, 0.27), chime(784, 0.39)],
  lowTime: [chime(988), chime(988, 0.16)],
};

let context: AudioContext | undefined;

export function playSound(name: keyof typeof SOUNDS): void {
  // Browsers refuse audio until the visitor has touched the page.
  const untouched = 'userActivation' in navigator && !navigator.userActivation.hasBeenActive;
  if (!settings.peek().sound || untouched) return;
  context ??= new AudioContext();
  if (context.state === 'suspended') void context.resume();
  for (const { hertz, start, length, volume } of SOUNDS[name]) {
    const time = context.currentTime + start;
    const oscillator = new OscillatorNode(context, { frequency: hertz });
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, time).linearRampToValueAtTime(volume, time + 0.002);
    envelope.gain.exponentialRampToValueAtTime(0.0001, time + length);
    oscillator.connect(envelope).connect(context.destination);
    oscillator.start(time);
    oscillator.stop(time + length);
  }
}
