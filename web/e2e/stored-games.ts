import type { Entry } from '../src/api/generated/index.ts';
import { test as base, type Visitor } from './fixtures.ts';

export const MARKUP = '<img src=x onerror=alert(1)> & <b>bold</b>';

/** With the engine off. */
export const test = base.extend({
  storageState: ({ server }, use) => {
    const localStorage = [{ name: 'riverrook.v1.settings', value: '{"engine":false}' }];
    return use({ cookies: [], origins: [{ origin: new URL(server.url).origin, localStorage }] });
  },
});

export function pgn(game: string, tags: Record<string, string>, moves: string): string {
  const pairs = Object.entries({ ...tags, ...(game === 'xiangqi' && { Variant: game }) });
  return `${pairs.map(([name, value]) => `[${name} "${value}"]\n`).join('')}\n${moves}\n\n`;
}

/** The games are numbered from 1, and those at the ids `collected` make up the first collection, in that order. */
export async function fillLibrary({ api }: Visitor, games: string[], collected: number[] = []): Promise<void> {
  await api.post('/api/import', games.join(''));
  const { id: to } = await api.post<{ id: number }>('/api/collections', { name: '<i>Mine', parent: null });
  await api.post('/api/collections/move', { games: collected, to });
}

export function entryOf({ api }: Visitor, id: number): Promise<Entry> {
  return api.get(`/api/games/${id}/entry`);
}
