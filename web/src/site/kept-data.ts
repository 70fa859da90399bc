/** The engine's networks and tables of endings, which are kept for offline use once they have been fetched. */

/** `site` is the address of the site's folder. Several sites may share a host, and each has a cache of its own. */
export function openDataCache(site: string): Promise<Cache> {
  return caches.open(`riverrook-data ${site}`);
}

/**
 * Fetches a file of the site's `data` folder, unless it is kept already. The page calls this too, since on a first visit
 * it may need a network before the service worker has started.
 */
export async function fetchKept(site: string, path: string): Promise<Response> {
  const address = new URL(path, site);
  // Where storage is refused or full, the file is fetched each time.
  const cache = 'caches' in globalThis ? await openDataCache(site).catch(() => undefined) : undefined;
  const kept = await cache?.match(address);
  if (kept) return kept;
  const response = await fetch(address);
  if (isData(response)) cache?.put(address, response.clone()).catch(() => undefined);
  return response;
}

/** Some hosts answer a missing file with their front page. */
function isData(response: Response): boolean {
  return response.ok && !response.headers.get('content-type')?.startsWith('text/html');
}
