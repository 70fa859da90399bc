import type { Page } from '@playwright/test';
import { FileServer } from '../file-server.ts';
import { test as base } from '../fixtures.ts';

/** For tests of the site alone, with its service worker. */
export const test = base.extend<{ host: FileServer }>({
  serviceWorkers: 'allow',
  host: ({ server }, use) => {
    if (!(server instanceof FileServer)) throw new Error('this is a test of the site');
    return use(server);
  },
});

/** Waits until the service worker has stored the site's files, and answers for the page. */
export async function untilStored(page: Page): Promise<void> {
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
}
