/** The review of all games of a search, which goes on from page to page and after a reload. */

import { computed, effect, untracked } from '@preact/signals';
import type { Backlog, BacklogRequest, GameQuery, StepAnswer } from '../api/generated';
import { ApiError, ask, isPassing, PASSING_PAUSE } from '../api/http';
import { t } from '../i18n';
import { report, toast } from '../ui/notices';
import { stored } from './stored';

/** After so many games have failed in a row, the next would too. */
const MOST_FAILURES = 3;
const IDLE = { search: '', done: 0, games: 0 };

/** `search` is JSON, and empty while nothing is being reviewed. */
export const reviewing = stored('reviewing', IDLE);

/** Without a player it is the games played here, as in the report. */
export function startReviewing(search: GameQuery): void {
  reviewing.value = { ...IDLE, search: JSON.stringify(search) };
}

export function stopReviewing(): void {
  reviewing.value = IDLE;
}

/** Repeats a request while the server is busy or out of reach. */
async function patiently<Answer>(address: string, body: object, signal: AbortSignal): Promise<Answer> {
  for (;;) {
    try {
      return await ask<Answer>('POST', address, body, signal);
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof ApiError) || (error.failure && !isPassing(error.failure))) throw error;
      await new Promise((resolve) => setTimeout(resolve, PASSING_PAUSE));
    }
  }
}

async function reviewGame(id: number, search: GameQuery, signal: AbortSignal): Promise<void> {
  let step: StepAnswer;
  do step = await patiently(`/api/backlog/${id}`, { search }, signal);
  while (!step.done);
}

async function reviewAll(search: GameQuery, signal: AbortSignal): Promise<void> {
  const request: BacklogRequest = { search, played_here: !search.player };
  const tried = new Set<number>();
  let failures = 0;
  for (;;) {
    const { games, done, waiting } = await patiently<Backlog>('/api/backlog', request, signal);
    const untried = waiting.filter((id) => !tried.has(id));
    if (untried.length === 0) return;
    for (const [index, id] of untried.entries()) {
      signal.throwIfAborted();
      reviewing.value = { ...reviewing.peek(), games, done: done + index };
      tried.add(id);
      try {
        await reviewGame(id, search, signal);
        failures = 0;
      } catch (error) {
        signal.throwIfAborted();
        // A game that has been deleted meanwhile is no failure.
        if (error instanceof ApiError && error.failure?.code === 'not-found') continue;
        if (++failures === MOST_FAILURES) throw error;
        report(error);
      }
    }
  }
}

async function run(search: string, signal: AbortSignal): Promise<void> {
  const work = async (): Promise<void> => {
    await reviewAll(JSON.parse(search) as GameQuery, signal);
    if (!signal.aborted) toast(t('reviewing.done'));
  };
  try {
    // One tab does the work, and another takes over when it closes. Only a secure page has locks.
    await (isSecureContext ? navigator.locks.request('reviewing', { signal }, work) : work());
  } catch (error) {
    if (!signal.aborted) report(error);
  }
  if (!signal.aborted) stopReviewing();
}

export function keepReviewing(): void {
  const search = computed(() => reviewing.value.search);
  effect(() => {
    const [wanted, stopper] = [search.value, new AbortController()];
    if (wanted) untracked(() => void run(wanted, stopper.signal));
    return () => stopper.abort();
  });
}
