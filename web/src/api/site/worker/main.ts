/** The script of every worker: it runs an instance of `crates/wasm` for the page. */

import load, * as wasm from '#wasm/riverrook.js';
import type { Failure } from '../../generated';
import type { Job, Order, Result } from '../messages';
import { crash, hasCrashed, lend, loadEncodings, networks, pageAt, report } from './page';
import { obeySocketOrder } from './sockets';
import { watchTicket } from './stopping';

let started: Promise<void>;

addEventListener('message', ({ data: order }: MessageEvent<Order>) => {
  if (order.type === 'start')
    started = load({ module_or_path: order.module }).then(() => wasm.start(pageAt(order.site)));
  else void started.then(() => (hasCrashed() ? undefined : obey(order)));
});
addEventListener('error', (event) => crash(event, event.message));
addEventListener('unhandledrejection', (event) => crash(event, String(event.reason)));

async function obey(order: Exclude<Order, { type: 'start' }>): Promise<void> {
  if (order.type === 'network') networks.set(order.name, order.file);
  else if (order.type === 'lend') lend(order.file);
  else if (order.type === 'job')
    report({ type: 'done', id: order.id, result: await run(order.job, order.ticket).catch(refusal) });
  else obeySocketOrder(order);
}

function refusal(thrown: unknown): Result {
  // A file that was chosen may have gone since.
  if (thrown instanceof DOMException) return { failure: { code: 'bad-request', error: thrown.message } };
  if (typeof thrown !== 'string') throw thrown;
  return { failure: JSON.parse(thrown) as Failure };
}

async function run(job: Job, ticket?: string): Promise<Result> {
  if (ticket) watchTicket(ticket);
  switch (job.type) {
    case 'request':
      return answer(job);
    case 'back-up':
      return { body: await wasm.backUp() };
    case 'count-games':
      return { games: wasm.countGames(await bytesOf(job.file)) };
    case 'restore':
      return wasm.restore(await bytesOf(job.file)).then(() => ({}));
    case 'search':
      return wasm.search(job.wanted).then(() => ({}));
    case 'check':
      return wasm.check().then(() => ({}));
    case 'move-to-memory':
      return wasm.moveToMemory().then(() => ({}));
  }
}

async function answer({ work, method, address, body = '', encodings }: Job & { type: 'request' }): Promise<Result> {
  const [path = '', query = ''] = address.split(/\?(.*)/s);
  const belongsTo = wasm.workOf(method, path);
  if (belongsTo !== work) return { belongsTo };
  if (encodings) loadEncodings(encodings);
  const answer = await wasm.answer(method, path, query, await bytesOf(body));
  return { status: answer.status, mediaType: answer.mediaType, body: answer.intoBody() };
}

async function bytesOf(content: Blob | string): Promise<Uint8Array> {
  return typeof content === 'string' ? new TextEncoder().encode(content) : new Uint8Array(await content.arrayBuffer());
}
