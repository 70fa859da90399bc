import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type { GameList, GameState, ImportReport } from '../../src/api/generated/index.ts';
import { expect, MAIN_JOB, test, type Visitor } from '../fixtures.ts';
import { BINARY } from '../server.ts';
import { entryOf, pgn } from '../stored-games.ts';

const RELEASED = join(import.meta.dirname, '../../../tests/releases/c5c61a1/library');
const MOVES = '1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O *';

function games(count: number, name = 'Player'): string {
  return Array.from({ length: count }, (_, index) => pgn('chess', { White: `${name} ${index}` }, MOVES)).join('');
}

async function total({ api }: Visitor): Promise<number> {
  return (await api.get<GameList>('/api/games?limit=1')).total;
}

async function choose(visitor: Visitor, button: string, content: string | Buffer): Promise<void> {
  const chooser = visitor.page.waitForEvent('filechooser');
  await visitor.press(button);
  await (
    await chooser
  ).setFiles({ name: 'chosen', mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
}

async function download(visitor: Visitor, button: string): Promise<Buffer> {
  const started = visitor.page.waitForEvent('download');
  await visitor.press(button);
  return readFileSync(await (await started).path());
}

function installedList(data: string): GameList {
  return JSON.parse(
    execFileSync(BINARY, ['library', 'list', '--json', '--data', data], { encoding: 'utf8' }),
  ) as GameList;
}

/** Goes to the library without a reload, which would lose one that is in memory. */
async function expectToExport(visitor: Visitor, text: string): Promise<void> {
  await visitor.page.getByRole('navigation', { name: 'Pages' }).getByRole('link', { name: 'Library' }).click();
  await expect(visitor.page.getByRole('list', { name: 'Games' })).toBeVisible();
  expect((await download(visitor, 'Export')).toString()).toContain(text);
}

async function limitStorage(page: Page, spareBytes: number): Promise<void> {
  const [browser, origin] = [await page.context().newCDPSession(page), new URL(page.url()).origin];
  const { usage } = await browser.send('Storage.getUsageAndQuota', { origin });
  await browser.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: usage + spareBytes });
}

test('a move outlasts its tab, and the browser is asked to keep it', async ({ page, visitor }) => {
  let asked = 0;
  await page.exposeFunction('notePersist', () => ++asked);
  await page.addInitScript('navigator.storage.persist = window.notePersist');
  await visitor.sitDown({});
  await visitor.type('d4');
  await expect.poll(() => asked).toBeGreaterThan(0);
  await visitor.api.post('/api/games/1/actions', { revision: 1, action: { type: 'move', move: 'f5' } });
  const next = await visitor.newTab();
  await page.close();
  await next.open('/play', { id: '1' });
  await expect(next.moves).toHaveText(['d4', 'f5']);
});

test('two tabs show each other’s moves, and neither overwrites the other', MAIN_JOB, async ({ page, visitor }) => {
  await visitor.sitDown({});
  const other = await visitor.newTab();
  await other.open('/play', { id: '1' });
  await other.type('e4');
  await expect(visitor.moves).toHaveText(['e4']);

  const { revision } = await visitor.api.get<GameState>('/api/games/1');
  const answer = (tab: Visitor, move: string) =>
    tab.api.post('/api/games/1/actions', { revision, action: { type: 'move', move } }).then(() => move);
  const answers = await Promise.allSettled([answer(visitor, 'c5'), answer(other, 'e5')]);
  const taken = answers.flatMap((outcome) => (outcome.status === 'fulfilled' ? outcome.value : []));
  expect(taken).toHaveLength(1);
  for (const tab of [visitor, other]) await expect(tab.moves).toHaveText(['e4', ...taken]);

  await Promise.all([
    visitor.api.post('/api/import', games(1100)),
    other.api.post('/api/import', games(1100, 'Other')),
  ]);
  await page.close();
  expect(await total(other)).toBe(2201);
});

test('play goes on during an import, and closing its tab loses nothing', MAIN_JOB, async ({ visitor }) => {
  const [count, importer] = [20_000, await visitor.newTab()];
  await visitor.sitDown({});
  await importer.open('/library');
  await choose(importer, 'Import', games(count));
  await expect.poll(() => total(visitor)).toBeGreaterThan(1);
  await visitor.type('c4');
  const before = await total(visitor);
  await importer.page.close();

  await visitor.page.reload();
  await expect(visitor.moves).toHaveText(['c4']);
  await expect(visitor.page.getByRole('alert')).toHaveCount(0);
  const kept = await total(visitor);
  expect(kept).toBeGreaterThanOrEqual(before);
  expect(kept).toBeLessThan(count);
  const again = await visitor.api.post<ImportReport>('/api/import', games(kept));
  expect([again.duplicates, again.imported]).toEqual([kept - 1, 1]);
});

test('a library goes from the installed program to the site and back', async ({ page, visitor }, { outputDir }) => {
  const [released, other] = [readFileSync(join(RELEASED, 'library.sqlite')), await visitor.newTab()];
  await visitor.api.post('/api/import', games(2, 'Replaced'));
  await other.open('/library');
  await visitor.open('/library');
  await visitor.press('Backup');
  await visitor.audit();
  const question = page.getByRole('dialog', { name: 'Replace the library?' });

  await choose(visitor, 'Restore a backup', released);
  await expect(question).toContainText('Games here now: 2.');
  await question.getByRole('button', { name: 'Cancel' }).click();
  expect(await total(visitor)).toBe(2);

  await choose(visitor, 'Restore a backup', released);
  await question.getByRole('button', { name: 'Replace' }).click();
  await expect(page.getByText('The backup has been restored.')).toBeVisible();
  const restored = await visitor.api.get<GameList>('/api/games');
  expect(restored.total).toBeGreaterThan(2);
  for (const tab of [visitor, other])
    await expect(tab.page.getByRole('list', { name: 'Games' }).getByRole('listitem')).toHaveCount(restored.total);

  await visitor.api.post('/api/import', games(1, 'Added'));
  await visitor.press('Backup');
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(join(outputDir, 'library.sqlite'), await download(visitor, 'Save a backup'));
  expect(installedList(outputDir).games).toEqual((await visitor.api.get<GameList>('/api/games')).games);
});

test('changes to a game are not saved over the one that has its id after a restore', async ({ page, visitor }) => {
  await visitor.api.post('/api/import', games(1, 'Restored'));
  await visitor.open('/library');
  await visitor.press('Backup');
  const first = await download(visitor, 'Save a backup');
  await visitor.api.post('/api/import', pgn('chess', { White: 'Kept' }, '1. c4 *'));
  const second = await download(visitor, 'Save a backup');
  const restore = async (backup: Buffer) => {
    await choose(visitor, 'Restore a backup', backup);
    await page.getByRole('button', { name: 'Replace' }).click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
  };
  await restore(first);
  await visitor.api.post('/api/import', pgn('chess', { White: 'Edited' }, '1. d4 *'));
  await visitor.open('/analyse', { id: '2' });
  await visitor.type('f5');

  await visitor.open('/library');
  await visitor.press('Backup');
  await restore(second);
  await page.goBack();
  await expect(visitor.moves).toHaveText(['d4', 'f5']);
  await visitor.press('Save');
  await expect(page.getByRole('dialog', { name: 'This game is no longer in the library' })).toBeVisible();
  expect((await entryOf(visitor, 2)).summary.white).toBe('Kept');
});

test('a restore of a file that is no whole library changes nothing', async ({ page, visitor }) => {
  await visitor.api.post('/api/import', games(3));
  await visitor.open('/library');
  await visitor.press('Backup');
  const before = await download(visitor, 'Save a backup');
  for (const file of [games(5), '', before.subarray(0, before.length / 2), Buffer.from(before).fill(255, 20_000)]) {
    await choose(visitor, 'Restore a backup', file);
    await expect(page.getByRole('alert')).toContainText(/This file cannot be restored.*chosen is/);
    expect((await download(visitor, 'Save a backup')).equals(before)).toBe(true);
  }
});

for (const [what, script] of [
  ['files', "navigator.storage.getDirectory = () => Promise.reject(new DOMException('refused', 'SecurityError'));"],
  ['locks', "Object.defineProperty(navigator, 'locks', {});"],
] as const) {
  test(`a browser that refuses ${what} says so, and still plays and exports`, async ({ page, context, visitor }) => {
    // Unlike a page's first script, this reaches the workers too.
    await context.route('**/assets/*.js', async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `try { ${script} } catch {}\n${await response.text()}` });
    });
    await visitor.open('/play');
    await expect(page.getByRole('alert')).toContainText('will not be kept');
    await visitor.audit();
    await visitor.type('b3');
    await expect(visitor.moves).toHaveCount(2);
    await expectToExport(visitor, '1. b3');

    const question = page.waitForEvent('dialog');
    await page.close({ runBeforeUnload: true });
    expect((await question).type()).toBe('beforeunload');
    await (await question).dismiss();
  });
}

test('with its storage full the site says so, plays on and exports, and keeps what it had', async ({
  page,
  visitor,
}) => {
  await visitor.sitDown({ black: { type: 'engine', depth: 1 } });
  await visitor.type('g3');
  await expect(visitor.moves).toHaveCount(2);
  await limitStorage(page, 200_000);
  await expect(visitor.api.post('/api/import', games(600))).rejects.toThrow('is full');
  expect(await total(visitor)).toBe(1);

  await limitStorage(page, 0);
  await visitor.type('Bg2');
  await expect(visitor.moves).toHaveCount(4);
  await expect(page.getByRole('alert')).toContainText('storage is full. New games will not be kept');
  await expectToExport(visitor, '2. Bg2');

  await visitor.open('/play', { id: '1' });
  await expect(visitor.moves).toHaveCount(2);
});

test('a damaged library is left as it is until a restore replaces it', async ({ page, visitor }) => {
  await visitor.api.post('/api/import', games(3));
  await visitor.open('/library');
  await visitor.press('Backup');
  const sound = await download(visitor, 'Save a backup');
  await page.evaluate(() =>
    navigator.locks.request('riverrook-library', async () => {
      const folders = [await navigator.storage.getDirectory()];
      for (const folder of folders) {
        for await (const entry of (folder as unknown as { values: () => AsyncIterable<FileSystemHandle> }).values()) {
          if (entry instanceof FileSystemDirectoryHandle) folders.push(entry);
          if (!(entry instanceof FileSystemFileHandle) || (await entry.getFile()).size < 60_000) continue;
          const file = await entry.createWritable({ keepExistingData: true });
          await file.write({ type: 'write', position: 20_000, data: new Uint8Array(40_000).fill(255) });
          await file.close();
        }
      }
    }),
  );

  await page.reload();
  await expect(page.getByRole('alert')).toContainText('The stored library is damaged');
  await visitor.press('Backup');
  expect(await download(visitor, 'Save a backup')).toHaveLength(sound.length);
  await choose(visitor, 'Restore a backup', sound);
  await page.getByRole('button', { name: 'Replace' }).click();
  await expect(page.getByRole('list', { name: 'Games' }).getByRole('listitem')).toHaveCount(3);
  await expect(page.getByRole('alert')).toHaveCount(0);
});
