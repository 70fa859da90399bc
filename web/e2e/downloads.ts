import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';

/** Playwright does not hear of a file that a page makes in Firefox, so each of its workers watches a folder. */
export const FIREFOX_DOWNLOADS = join(import.meta.dirname, `../test-results/downloads-${process.pid}`);

/** The text of the file that `start` makes the browser save. */
export async function downloaded(page: Page, start: () => Promise<void>): Promise<string> {
  if (page.context().browser()?.browserType().name() !== 'firefox') {
    const [download] = await Promise.all([page.waitForEvent('download'), start()]);
    return readFileSync(await download.path(), 'utf8');
  }
  mkdirSync(FIREFOX_DOWNLOADS, { recursive: true });
  const before = readdirSync(FIREFOX_DOWNLOADS);
  await start();
  let text = '';
  await expect(() => {
    const [name = ''] = readdirSync(FIREFOX_DOWNLOADS).filter(
      (name) => !before.includes(name) && !name.endsWith('.part'),
    );
    text = readFileSync(join(FIREFOX_DOWNLOADS, name), 'utf8');
    expect(text).not.toBe('');
  }).toPass({ timeout: 15_000 });
  return text;
}
