/** Answers for the site's files from the browser's storage, so that it works offline. */

import files from 'virtual:data-files';
import { clientsClaim } from 'workbox-core';
import { precacheAndRoute, type PrecacheEntry } from 'workbox-precaching';
import { registerRoute } from 'workbox-routing';
import { fetchKept, openDataCache } from './kept-data';

/** The little that is used of a service worker's globals, whose types cannot be loaded beside the page's. */
declare const self: {
  __WB_MANIFEST: PrecacheEntry[];
  registration: ServiceWorkerRegistration;
  skipWaiting(): Promise<void>;
  addEventListener(
    type: 'install' | 'activate' | 'message',
    listener: (event: { data?: { type?: string }; waitUntil(work: Promise<unknown>): void }) => void,
  ): void;
};

const site = self.registration.scope;
const addresses = Object.values(files).map(({ path }) => site + path);

// The query is read by the page, and names no other file. Some hosts leave out the ending of a page's name.
precacheAndRoute(self.__WB_MANIFEST, {
  urlManipulation: ({ url }) =>
    ['', '.html', 'index.html'].map((ending) => new URL(url.origin + url.pathname + ending)),
});
registerRoute(
  ({ url }) => addresses.includes(url.href),
  ({ url }) => fetchKept(site, url.href),
);
clientsClaim();

self.addEventListener('install', (event) => event.waitUntil(renewData()));
self.addEventListener('activate', (event) => event.waitUntil(dropOldData()));
// A new version waits until every tab of the old one has closed, or until the user asks for it.
self.addEventListener('message', (event) => {
  if (event.data?.type === 'SKIP_WAITING') event.waitUntil(self.skipWaiting());
});

function withoutHash(address: string): string {
  return address.replace(/-\w+(\.\w+)$/, '$1');
}

/** Fetches this version of every file that was kept, so that what worked offline before an update does so after it. */
async function renewData(): Promise<void> {
  const cache = await openDataCache(site);
  const kept = (await cache.keys()).map(({ url }) => url);
  const used = kept.map(withoutHash);
  await cache.addAll(addresses.filter((address) => used.includes(withoutHash(address)) && !kept.includes(address)));
}

async function dropOldData(): Promise<void> {
  const cache = await openDataCache(site);
  for (const request of await cache.keys()) if (!addresses.includes(request.url)) await cache.delete(request);
}
