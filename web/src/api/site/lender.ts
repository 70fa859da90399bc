/** Lends the library to one worker at a time, among all tabs. */

import { signal } from '@preact/signals';
import type { Unkept } from '../transport';
import type { GivenBack } from './messages';

/** Tabs of different versions share the library, so this name of its lock and its channel must never change. */
const NAME = 'riverrook-library';

export const unkept = signal<Unkept | null>(null);
/** The library's file, once it is not in the browser's storage. An empty one is a new library. */
let memory: Uint8Array | undefined;
let queue = Promise.resolve();
let hasAskedToPersist = false;

const otherTabs = new BroadcastChannel(NAME);
type Change = BigInt64Array | 'restored';
let listener: (change: Change) => void = () => undefined;
otherTabs.onmessage = ({ data }: MessageEvent<Change>) => memory ?? listener(data);

/** Hears the ids of games that any tab has changed, and of a restore by another tab. */
export function onChange(listen: (change: Change) => void): void {
  listener = listen;
}

export function announceRestore(): void {
  if (!memory) otherTabs.postMessage('restored');
}

export function startInMemory(reason: Unkept): void {
  memory ??= new Uint8Array();
  unkept.value ??= reason;
}

/** `borrow` is called in its turn, and the loan lasts until it resolves. */
export function lend(borrow: (file?: Uint8Array) => Promise<GivenBack | undefined>, fromStorage: boolean): void {
  queue = queue.then(async () => {
    const given = await (memory && !fromStorage ? borrow(memory) : borrowStored(borrow));
    if (given) takeBack(given);
  });
}

async function borrowStored(
  borrow: (file?: Uint8Array) => Promise<GivenBack | undefined>,
): Promise<GivenBack | undefined> {
  try {
    return await navigator.locks.request(NAME, () => borrow());
  } catch {
    // There are no locks where storage is blocked, or on a host without HTTPS.
    startInMemory('refused');
    return borrow(memory);
  }
}

function takeBack({ file, wrote, changed }: GivenBack): void {
  memory = file ?? memory;
  if (changed.length > 0) listener(changed);
  if (memory) {
    if (wrote) addEventListener('beforeunload', askToStay);
    return;
  }
  if (changed.length > 0) otherTabs.postMessage(changed);
  if (wrote) askToPersist();
}

/** A library in memory ends with its page, which a reload for an update would do unasked. */
export function askToStay(event: Event): void {
  event.preventDefault();
}

/** Firefox puts the question to the visitor, so it waits until they have done something. */
function askToPersist(): void {
  if (hasAskedToPersist || !(navigator.userActivation as UserActivation | undefined)?.hasBeenActive) return;
  hasAskedToPersist = true;
  navigator.storage.persist().catch(() => undefined);
}
