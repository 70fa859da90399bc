import type { Page } from '@playwright/test';
import type { Entry } from '../src/api/generated/index.ts';
import { test as base } from './fixtures.ts';

export const MARKUP = '<img src=x onerror=alert(1)> & <b>bold</b>';

/** With the engine off. */
export const test = base.extend({
  storageState: ({ server }, use) => {
    const localStorage = [{ name: 'riverrook.v1.settings', value: '{"engine":false}' }];
    return use({ cookies: [], origins: [{ origin: server.url, localStorage }] });
  },
});

export function pgn(game: string, tags: Record<string, string>, moves: string): string {
  const pairs = Object.entries({ ...tags, ...(game === 'xiangqi' && { Variant: game }) });
  return `${pairs.map(([name, value]) => `[${name} "${value}"]\n`).join('')}\n${moves}\n\n`;
}

/** The games are numbered from 1, and those at the ids `collected` make up the first collection, in that order. */
export async function fillLibrary(page: Page, games: string[], collected: number[] = []): Promise<void> {
  await page.request.post('/api/import', { data: Buffer.from(games.join('')), failOnStatusCode: true });
  const made = await page.request.post('/api/collections', { data: { name: '<i>Mine', parent: null } });
  const { id: to } = (await made.json()) as { id: number };
  await page.request.post('/api/collections/move', { data: { games: collected, to }, failOnStatusCode: true });
}

export async function entryOf(page: Page, id: number): Promise<Entry> {
  return (await (await page.request.get(`/api/games/${id}/entry`)).json()) as Entry;
}
