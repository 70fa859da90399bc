/** The large things that workers need: the compiled application, the tables of encodings, and each game's network. */

import encodingsAddress from '#wasm/encodings.bin?url';
import applicationAddress from '#wasm/riverrook.bin?url';
import { signal } from '@preact/signals';
import files from 'virtual:data-files';
import { XzReadableStream } from 'xz-decompress';
import { fetchKept } from '../../site/kept-data';

const RETRY_PAUSE = 3000;

export const site = new URL('.', document.baseURI).href;
export const networks = new Map<string, Uint8Array>();
export const fetching = signal<number | 'offline' | null>(null);

const attempts = new Map<string, Promise<void>>();
let waiters = 0;
let encodings: Promise<WebAssembly.Module | undefined> | undefined;

export function compileApplication(): Promise<WebAssembly.Module> {
  return compile(applicationAddress);
}

/** Most work needs no such tables, so a failure gives nothing, and the next call tries again. */
export function compileEncodings(): Promise<WebAssembly.Module | undefined> {
  return (encodings ??= compile(encodingsAddress).catch(() => (encodings = undefined)));
}

/** A module is stored as xz, since many hosts would not compress it. */
async function compile(address: string): Promise<WebAssembly.Module> {
  const { body } = await fetch(address);
  const unpacked = body && new XzReadableStream(body);
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { 'content-type': 'application/wasm' } }));
}

/** Tries until the network is among `networks`, or nobody wants it any longer. */
export async function fetchNetwork(name: string, signal?: AbortSignal): Promise<void> {
  waiters++;
  fetching.value ??= 0;
  while (!networks.has(name) && !signal?.aborted) {
    const attempt = attempts.get(name) ?? tryToFetch(name).finally(() => attempts.delete(name));
    attempts.set(name, attempt);
    await attempt;
  }
  if (--waiters === 0) fetching.value = null;
}

async function tryToFetch(name: string): Promise<void> {
  const { path, size } = files[name] ?? { path: name, size: 0 };
  try {
    const file = new Uint8Array(size);
    const { body } = await fetchKept(site, path);
    const reader = body?.pipeThrough(new DecompressionStream('gzip')).getReader();
    let filled = 0;
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      file.set(part.value, filled);
      filled += part.value.length;
      fetching.value = filled / size;
    }
    if (filled !== size) throw new Error(`${path} has the wrong size`);
    networks.set(name, file);
  } catch {
    fetching.value = 'offline';
    await new Promise((resolve) => setTimeout(resolve, RETRY_PAUSE));
  }
}
