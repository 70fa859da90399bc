/** The page, as a worker sees it. */

import * as encodings from '#wasm/encodings.js';
import type { Page } from '#wasm/riverrook.js';
import files from 'virtual:data-files';
import type { Report } from '../messages';
import { isStopped } from './stopping';

export const networks = new Map<string, Uint8Array>();
const borrowers: ((file?: Uint8Array) => void)[] = [];
let crashed = false;
let hasEncodings = false;

export function report(message: Report): void {
  if (!crashed) postMessage(message);
  crashed ||= message.type === 'crashed';
}

export function hasCrashed(): boolean {
  return crashed;
}

/** Takes an error that nothing has caught. The page is the one to show it. */
export function crash(event: Event, cause: string): void {
  event.preventDefault();
  report({ type: 'crashed', cause });
}

export function lend(file?: Uint8Array): void {
  borrowers.shift()?.(file);
}

export function loadEncodings(module: WebAssembly.Module): void {
  if (!hasEncodings) encodings.initSync({ module });
  hasEncodings = true;
}

/** `site` is the address of the site's folder. */
export function pageAt(site: string): Page {
  return {
    borrow: () => {
      report({ type: 'borrow' });
      return new Promise((resolve) => borrowers.push(resolve));
    },
    giveBack: (file, wrote, changed) => report({ type: 'give-back', file, wrote, changed }),
    pause: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
    isStopped,
    data: (name) => (name.startsWith('networks/') ? network(name) : table(new URL(files[name]?.path ?? name, site))),
    encodings: () => (hasEncodings ? encodings : giveUp('the tables of text encodings could not be fetched')),
    wentWithout: () => report({ type: 'went-without' }),
    tell: (message) => report({ type: 'tell', message }),
    crashed: (cause) => report({ type: 'crashed', cause }),
  };
}

/** The module cannot wait for a download. So the page fetches the network, and gives the work to a new worker. */
function network(name: string): Uint8Array {
  return networks.get(name) ?? giveUp(`${name} has not been fetched`, name);
}

function giveUp(cause: string, network?: string): never {
  report({ type: 'crashed', cause, network });
  throw new Error(cause);
}

/** A table of endings is small, and is wanted in the middle of a search, which waits for it. */
function table(address: URL): Uint8Array {
  const request = new XMLHttpRequest();
  request.open('GET', address, false);
  request.responseType = 'arraybuffer';
  try {
    request.send();
  } catch {
    throw new Error('go online once to fetch it');
  }
  if (request.status !== 200) throw new Error(`the host answered ${request.status}`);
  return new Uint8Array(request.response as ArrayBuffer);
}
