/** Long work on the socket, which runs one thing at a time. */

import { signal } from '@preact/signals';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { ClientMessage, ServerMessage } from '../../api/generated';
import { ApiError } from '../../api/http';
import { connection, nextSearchId, send, useMessages } from '../../api/socket';

type Kind = 'experiment' | 'match';
export type Request<K extends Kind> = Omit<Extract<ClientMessage, { type: K }>, 'id' | 'type'>;
export type Update<K extends Kind> = Extract<ServerMessage, { type: K }>;

export interface Run<K extends Kind> {
  /** The latest that was started. */
  request?: Request<K>;
  /** All that has come of it, which stays when it is stopped. */
  updates: Update<K>[];
  error?: ApiError;
  running: boolean;
  start: (request: Request<K>) => void;
  stop: () => void;
}

/** The id of what is running, or 0. */
export const runningId = signal(0);

function isLast(update: Update<Kind>): boolean {
  return update.type === 'match' ? update.done : update.event === 'done';
}

/** Only the latest word on progress is worth keeping. */
function isProgress(update: Update<Kind>): boolean {
  return update.type === 'match' || update.event === 'running';
}

/** A run is stopped and forgotten when its `subject` changes. */
export function useRun<K extends Kind>(type: K, subject: unknown): Run<K> {
  type State = Pick<Run<K>, 'request' | 'updates' | 'error'> & { id: number; subject: unknown };
  const [latest, setLatest] = useState<State>();
  const state = latest?.subject === subject ? latest : undefined;
  const running = state?.id === runningId.value;

  function stop(): void {
    if (latest?.id !== runningId.peek()) return;
    send({ type: 'stop' });
    runningId.value = 0;
  }

  function start(request: Request<K>): void {
    const id = nextSearchId();
    const open = connection.peek() === 'open';
    setLatest({ id, subject, request, updates: [], error: open ? undefined : new ApiError() });
    runningId.value = open ? id : 0;
    send({ ...(request as object), type, id } as ClientMessage);
  }

  useLayoutEffect(() => stop, [latest?.id, subject, connection.value === 'lost']);

  useMessages((message) => {
    if (state?.id !== runningId.peek()) return;
    if (message.type === 'error') {
      setLatest((run) => run && { ...run, error: new ApiError(message) });
      runningId.value = 0;
    } else if (message.type === type && 'id' in message && message.id === state.id) {
      const update = message as Update<K>;
      setLatest((run) => run && { ...run, updates: [...run.updates.filter((old) => !isProgress(old)), update] });
      if (isLast(update)) runningId.value = 0;
    }
  });

  return { updates: [], ...state, running, start, stop };
}
