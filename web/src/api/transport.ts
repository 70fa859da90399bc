/** How the page reaches the application. The build chooses `#transport`: `server.ts`, or `site/index.ts`. */

import type { ReadonlySignal } from '@preact/signals';
import type { ClientMessage, Failure, ServerMessage } from './generated';

export interface Transport {
  /** Gives a successful answer, or rejects with an `ApiError`. A `body` that is no file is sent as JSON. */
  request: (method: string, address: string, body?: object, signal?: AbortSignal) => Promise<Response>;
  openSocket: (listener: SocketListener) => Socket;
  /** Only where the application runs in the browser. */
  local?: Local;
}

export interface SocketListener {
  onOpen: () => void;
  onMessage: (message: ServerMessage) => void;
  /** The socket is lost. It is not called for one that the page closes. */
  onLost: () => void;
}

export interface Socket {
  /** Does nothing unless the socket is open. */
  send: (message: ClientMessage) => void;
  close: () => void;
}

/** Why games are kept only for as long as the tab. */
export type Unkept = 'refused' | 'full' | 'unreadable';

export interface Local {
  unkept: ReadonlySignal<Unkept | null>;
  /** The share of a network that has arrived, while work waits for it. */
  fetching: ReadonlySignal<number | 'offline' | null>;
  /** Counts the searches that went without a table of endings, since it could not be fetched. */
  missedTables: ReadonlySignal<number>;
  backUp: () => Promise<Blob>;
  /** Rejects unless the file is a sound library. */
  countGames: (backup: Blob) => Promise<number>;
  restore: (backup: Blob) => Promise<void>;
}

/** A refusal by the application. Without a `failure`, it could not be reached. */
export class ApiError extends Error {
  constructor(readonly failure?: Failure) {
    super(failure?.error ?? 'the server cannot be reached');
  }
}
