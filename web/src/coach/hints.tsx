/** Hints, which come in three steps: the idea, the piece, the move. */

import { Lightbulb } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Hint } from '../api/generated';
import type { Arrow } from '../board/GameBoard';
import { t } from '../i18n';
import { report } from '../ui/notices';
import { coach, type GamePosition } from './requests';

const STEPS = 3;

export interface Hints {
  /** What has been revealed, for the panel and for the board. */
  note?: VNode;
  arrows: Arrow[];
  /** There is a step left to reveal. */
  more: boolean;
  reveal: () => void;
  /** The whole hint, without revealing it. */
  fetch: () => Promise<Hint>;
}

interface Asked {
  occasion: unknown;
  answer: Promise<Hint>;
  hint?: Hint;
  step: number;
}

/** The hints lapse when `occasion` changes. Those from a `source` other than the coach have no idea to begin with. */
export function useHints(position: GamePosition, occasion: unknown, source?: () => Promise<Hint>): Hints {
  const first = source ? 2 : 1;
  const [latest, setLatest] = useState<Asked>();
  const asked = latest?.occasion === occasion ? latest : undefined;
  const { hint, step = 0 } = asked ?? {};
  const fetch = (): Promise<Hint> => asked?.answer ?? source?.() ?? coach.hint(position);

  function reveal(): void {
    const answer = fetch();
    const update = (change: (old: Asked) => Asked | undefined): void =>
      setLatest((old) => (old?.answer === answer ? change(old) : old));
    setLatest({ occasion, answer, hint, step: hint ? step + 1 : first });
    answer.then(
      (hint) => update((old) => ({ ...old, hint })),
      (error: unknown) => {
        update(() => undefined);
        report(error);
      },
    );
  }

  return {
    note: asked && <HintNote hint={hint} step={step} first={first} />,
    arrows: hint && step > 1 ? [{ move: step === STEPS ? hint.move : hint.square, kind: 'hint' }] : [],
    more: step < STEPS,
    reveal,
    fetch,
  };
}

function HintNote({ hint, step, first }: Pick<Asked, 'hint' | 'step'> & { first: number }): VNode {
  const steps = hint && [hint.idea, hint.piece, t('play.hintIs', { move: hint.text })];
  return (
    <p class="hint">
      <Lightbulb aria-hidden="true" />
      <span>{steps?.[step - 1] ?? t('play.thinking')}</span>
      {hint && <small>{`${step - first + 1}/${STEPS - first + 1}`}</small>}
    </p>
  );
}
