import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Exploration } from '../../../api/generated';
import { notationOf } from '../../../app/settings';
import { useLoaded } from '../../../ui/hooks';
import { library } from '../requests';
import { readSearch } from '../searches';
import type { OpenStudy } from '../useStudy';

/** Steps that follow each other sooner than this, in milliseconds, are on the way to another position. */
const PAUSE = 250;

/** Follows a single change of `value` at once, and a run of them when it is over. */
function useUnhurried<T>(value: T): T {
  const [taken, setTaken] = useState(value);
  const changedAt = useRef(-Infinity);
  useLayoutEffect(() => {
    if (value === taken) return;
    const isInRun = performance.now() - changedAt.current < PAUSE;
    changedAt.current = performance.now();
    const timer = setTimeout(() => setTaken(value), isInRun ? PAUSE : 0);
    return () => clearTimeout(timer);
  }, [value]);
  return taken;
}

export interface Explored {
  /** Neither is there until the server has answered for the position on the board. */
  exploration?: Exploration;
  error?: unknown;
  retry: () => void;
}

export function useExploration(
  { tree: { game, chess960 }, node: { fen }, stored }: OpenStudy,
  search: string,
): Explored {
  const [attempts, setAttempts] = useState(0);
  const notation = notationOf(game);
  const wanted = useMemo(
    () => ({ request: { position: { game, chess960, fen }, search: readSearch(search) }, notation }),
    // A save changes the library, and so the counts.
    [game, chess960, fen, search, notation, stored, attempts],
  );
  const asked = useUnhurried(wanted);
  const { value, error, current } = useLoaded(() => library.explore(asked.request, asked.notation), [asked]);
  const retry = (): void => setAttempts(attempts + 1);
  return current && asked === wanted ? { exploration: value, error, retry } : { retry };
}
