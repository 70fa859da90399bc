import type { Page } from '@playwright/test';
import { expect, SERVER_ONLY } from './fixtures.ts';
import { fillLibrary, MARKUP, pgn, test } from './stored-games.ts';

const CHESS = [
  pgn('chess', { White: 'Me', Black: 'A', Date: '2023.01.01' }, '1. d4 Nf6 2. c4 e6 3. Nc3 1-0'),
  pgn('chess', { White: 'B', Black: 'Me', Date: '2024.03.01' }, '1. c4 e6 2. d4 Nf6 3. Nf3 0-1'),
  pgn('chess', { White: 'C', Black: 'Me', Date: '2022.03.01' }, '1. d4 d5 1/2-1/2'),
  pgn('chess', { Title: MARKUP }, '1. d4 e6 2. c4 Nf6 3. Nc3 Bb4 *'),
];

function explorerOn(page: Page) {
  const explorer = page.getByRole('region', { name: 'Explorer' });
  const games = explorer.getByRole('listitem').getByRole('link');
  return { explorer, games, counts: explorer.locator('tbody tr > :not(:last-child)') };
}

test('the explorer counts moves by any order, plays them and opens the games', async ({ page, visitor }) => {
  const { explorer, games, counts } = explorerOn(page);
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await fillLibrary(visitor, CHESS);
  await visitor.open('/analyse');
  expect(fetched.filter((address) => /explorer/i.test(address))).toEqual([]);
  await visitor.press('Explorer');
  await expect(counts).toHaveText(['d4', '3', 'c4', '1']);
  await expect(explorer.getByRole('img').first()).toHaveAccessibleName('White wins: 1, Draw: 1, Black wins: 0');
  for (const name of ['d4', 'Nf6', 'c4', 'e6'])
    await explorer.getByRole('button', { name, exact: true }).press('Enter');
  await expect(counts).toHaveText(['Nc3', '2', 'Nf3', '1']);
  await expect(games.locator('b')).toHaveText([MARKUP, 'B – Me', 'Me – A']);
  await visitor.expectAccessible();

  await games.nth(1).click();
  await expect(visitor.moves).toHaveText(['c4', 'e6', 'd4', 'Nf6', 'Nf3']);
  await expect(page).toHaveURL(/id=2&ply=4/);
  await expect(page.locator('.record-bar')).toHaveText('2 of 3');
  await visitor.press('Previous game');
  await expect(page).toHaveURL(/id=4&ply=4/);
  await explorer.getByRole('link', { name: 'Show in the library' }).click();
  await expect(page.getByRole('main')).toContainText('3 games');
});

test('the explorer keeps to a search, which is remembered or preset', async ({ page, visitor, expectedErrors }) => {
  expectedErrors.push(/status of 40[04]/);
  const { explorer, counts } = explorerOn(page);
  const dialog = page.getByRole('dialog');
  await fillLibrary(visitor, CHESS, [1, 3]);
  await visitor.open('/analyse', { game: 'chess', explore: 'player=me&side=black' });
  await expect(explorer.locator('tfoot td').first()).toHaveText('2');
  await visitor.press('Choose the games');
  await dialog.getByLabel('From').fill('soon');
  await visitor.press('Apply');
  await expect(dialog.getByRole('alert')).toContainText('soon');
  await visitor.expectAccessible();
  await dialog.getByLabel('From').fill('2024');
  await visitor.press('Apply');
  await expect(counts).toHaveText(['c4', '1']);
  await visitor.open('/analyse');
  await expect(explorer.getByRole('heading').first()).toHaveText('me · Black · 2024 – …');
  await expect(counts).toHaveText(['c4', '1']);

  await visitor.press('Choose the games');
  await dialog.getByLabel('Player').fill('');
  await dialog.getByLabel('From').fill('');
  await dialog.getByLabel('Collection').selectOption('<i>Mine');
  await visitor.press('Apply');
  await expect(explorer.getByRole('heading').first()).toHaveText('<i>Mine');
  await expect(counts).toHaveText(['d4', '2']);
  await visitor.api.send('DELETE', '/api/collections/1');
  await page.reload();
  await expect(explorer.getByRole('alert')).toHaveText('The chosen collection no longer exists.');
  await visitor.press('Whole library');
  await expect(explorer.locator('tfoot td').first()).toHaveText('2');
});

test('a late answer is not shown, and quick steps ask little', SERVER_ONLY, async ({ page, visitor }) => {
  const { explorer, counts } = explorerOn(page);
  await fillLibrary(visitor, CHESS);
  await visitor.open('/analyse', { id: '4', ply: '0', explore: '' });
  await expect(counts).toHaveText(['d4', '3', 'c4', '1']);

  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route('/api/explorer*', (route) => released.then(() => route.continue()), { times: 1 });
  const asking = page.waitForRequest('/api/explorer*');
  await page.keyboard.press('ArrowRight');
  const held = await asking;
  await expect(counts).toHaveCount(0);
  await page.keyboard.press('ArrowRight');
  await expect(counts).toHaveText(['c4', '1']);
  release();
  await (await held.response())?.finished();
  await page.evaluate(() => new Promise(requestAnimationFrame));
  expect(await counts.allTextContents()).toEqual(['c4', '1']);

  // The page's clock stands still, so that a busy machine cannot slow the steps.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 10_000);
  let requests = 0;
  page.on('request', (request) => (requests += Number(request.url().includes('/api/explorer'))));
  for (let step = 0; step < 4; step++) {
    await page.keyboard.press('ArrowRight');
    await page.clock.runFor(50);
  }
  await page.clock.resume();
  await expect(explorer.locator('tfoot td').first()).toHaveText('1');
  expect(requests).toBeLessThanOrEqual(2);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 375, height: 740 } });

  test('a mirrored xiangqi game counts, and opens at the matching move', async ({ page, visitor }) => {
    const { explorer, games, counts } = explorerOn(page);
    await fillLibrary(visitor, [
      pgn('xiangqi', { Red: 'A', Black: 'B' }, '1. C2=5 H8+7 2. H2+3 R9=8 1-0'),
      pgn('xiangqi', { Title: MARKUP }, '1. C8=5 H2+3 2. H8+7 R1=2 0-1'),
    ]);
    await visitor.open('/analyse', { game: 'xiangqi', moves: 'h2e2 h9g7', explore: '' });
    await expect(counts).toHaveText(['H2+3', '2']);
    await expect(explorer.getByRole('img').first()).toHaveAccessibleName('Red wins: 1, Draw: 0, Black wins: 1');
    await visitor.expectAccessible();
    await games.first().click();
    await expect(page.locator('.record-caption b')).toHaveText(MARKUP);
    await expect(visitor.moveList.locator('[aria-current]')).toHaveText('H2+3');
    await expect(page).toHaveURL(/id=2&ply=2/);
    await expect(counts).toHaveText(['H8+7', '2']);
  });
});
