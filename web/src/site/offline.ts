/** Starts the service worker, and offers each new version of the site. */

import files from 'virtual:data-files';
import { serverInfo } from '../api/socket';
import { t } from '../i18n';
import { offer } from '../ui/notices';
import { fetchKept } from './kept-data';

const site = new URL('.', location.href).href;

async function startServiceWorker(): Promise<void> {
  const { Workbox } = await import('workbox-window');
  const worker = new Workbox(`${site}service-worker.js`);
  worker.addEventListener('waiting', () => {
    // The old version's files go when the new one takes over, so every tab follows the one that asked.
    worker.addEventListener('controlling', () => location.reload());
    offer(t('app.newVersion'), t('app.update'), () => worker.messageSkipWaiting());
  });
  await worker.register();
  // By itself the browser looks for a new version only when a page is loaded, which in an app is seldom.
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) worker.update().catch(tryAgainLater);
  });
}

/** An installed app should work offline at once, in both games. */
async function keepAllData(): Promise<void> {
  for (const { path } of Object.values(files)) await (await fetchKept(site, path)).blob();
}

function tryAgainLater(): void {
  // Offline, or storage is refused. The page works all the same, and the next start tries again.
}

/** The rest of the site is fetched only once the page can be used, so that it does not delay the first move. */
export function workOffline(): void {
  const stopWaiting = serverInfo.subscribe((info) => {
    if (!info || !('serviceWorker' in navigator)) return;
    queueMicrotask(() => stopWaiting());
    startServiceWorker().catch(tryAgainLater);
    if (matchMedia('(display-mode: standalone)').matches) keepAllData().catch(tryAgainLater);
    addEventListener('appinstalled', () => void keepAllData().catch(tryAgainLater));
  });
}
