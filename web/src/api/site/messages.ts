/** What the page and its workers say to each other. */

import type { Failure } from '../generated';

/** Each kind of work has workers of its own. */
export type Work = 'quick' | 'records' | 'search';

export type Job =
  /** A worker for other `work` than the request needs hands it back. Work on records may need `encodings`. */
  | {
      type: 'request';
      work: Work;
      method: string;
      address: string;
      body?: Blob | string;
      encodings?: WebAssembly.Module;
    }
  | { type: 'search'; wanted: string }
  | { type: 'check' | 'move-to-memory' | 'back-up' }
  | { type: 'count-games' | 'restore'; file: Blob };

export interface Result {
  failure?: Failure;
  belongsTo?: Work;
  status?: number;
  mediaType?: string;
  body?: Uint8Array<ArrayBuffer>;
  games?: number;
}

export type Order =
  | { type: 'start'; module: WebAssembly.Module; site: string }
  | { type: 'network'; name: string; file: Uint8Array }
  /** `worker/stopping.ts` explains the `ticket`. */
  | { type: 'job'; id: number; job: Job; ticket?: string }
  | { type: 'lend'; file?: Uint8Array }
  | SocketOrder;

export type SocketOrder =
  | { type: 'hear'; socket: number; message: string }
  | { type: 'search-ended'; socket: number; number: number }
  | { type: 'catch-up'; socket: number; revision: number; elapsed: number }
  | { type: 'hang-up'; socket: number }
  | { type: 'changed'; games: BigInt64Array };

export interface GivenBack {
  file?: Uint8Array;
  wrote: boolean;
  changed: BigInt64Array;
}

export type Report =
  | { type: 'done'; id: number; result: Result }
  | { type: 'borrow' }
  | ({ type: 'give-back' } & GivenBack)
  | { type: 'went-without' }
  /** The worker can do no more. With `network`, that is only because it lacked this file. */
  | { type: 'crashed'; cause: string; network?: string }
  | News;

export type News =
  /** Without a `socket`, it is from the worker's search. */
  | { type: 'tell'; socket?: number; message: string }
  /** The socket's last search is to end, and this one to begin. */
  | { type: 'wanted'; socket: number; search?: { number: number; wanted: string } };
