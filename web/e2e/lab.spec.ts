import { readFile } from 'node:fs/promises';
import type { Locator, Page } from '@playwright/test';
import { expect, MAIN_JOB, test } from './fixtures.ts';

const tally = (scope: Page | Locator) => scope.locator('.tally dd');
const row = (page: Page, depth: number, algorithm: string) =>
  page.getByRole('row', { name: new RegExp(`^${depth} ${algorithm} `) }).getByRole('cell');

test('the small tree is stepped through a cut-off of each kind, and edited', async ({ page, visitor }) => {
  const leaf = (name: string) => page.getByRole('spinbutton', { name: `Leaf ${name}` });
  const root = page.getByRole('img', { name: /^Root/ });
  await visitor.goto('/lab');
  await visitor.press('Last step');
  await expect(root).toHaveAccessibleName('Root, 7, searched');
  await expect(tally(page)).toHaveText(['15 / 15', '8 / 8']);

  await page.getByRole('radio', { name: 'Alpha-beta' }).check();
  await expect(tally(page)).toHaveText(['11 / 11', '5 / 5', '2 / 2']);
  await visitor.press('First step');
  await visitor.press('Next cut-off');
  await page.keyboard.press('ArrowLeft');
  await expect(visitor.status).toHaveText(/^8 backs up from A2a.* raises α to 8\.$/);
  await expect(leaf('A2b')).toHaveAccessibleName(/not reached yet/);
  await page.keyboard.press('ArrowRight');
  await expect(visitor.status).toHaveText(
    /^Cut-off: MAX gets 8 or more after A2.* β = 7 with A1 .* 1 move is skipped\.$/,
  );
  await expect(page.getByRole('img', { name: 'α = 8, β = 7' })).toBeVisible();
  await expect(leaf('A2b')).toHaveAccessibleName(/cut off/);
  await visitor.expectAccessible();
  await page.keyboard.press('c');
  await expect(visitor.status).toHaveText(/^Cut-off: MIN gets 3 or less after B.* α = 7 with A /);
  await expect(leaf('B2a')).toHaveAccessibleName(/cut off/);

  await page.getByLabel('Speed').selectOption('64');
  await visitor.press('Play');
  await expect(visitor.status).toContainText('MAX chooses A, worth 7');
  await leaf('B1a').fill('20');
  await expect(root).toHaveAccessibleName('Root, 9, searched');
  await expect(leaf('B1a')).toBeFocused();

  // Knuth and Moore: 3² + 3¹ − 1 leaves.
  await page.getByRole('group', { name: 'Branching factor' }).getByLabel('3').check();
  await page.getByRole('group', { name: 'Depth' }).getByLabel('3').check();
  await visitor.press('Best moves first');
  await expect(tally(page).nth(1)).toHaveText('11 / 11');
});

test('a real search is stepped through a cut-off, and counts what the experiment counts', async ({ page, visitor }) => {
  await visitor.goto('/lab?moves=e4');
  await visitor.press('Next cut-off');
  await expect(visitor.status).toHaveText(/^Cut-off: MAX .* moves are skipped\.$/);
  const skipped = Number(/(\d+) moves/.exec(await visitor.status.innerText())?.[1]);
  await expect(page.getByRole('treeitem', { name: /cut off$/ })).toHaveCount(skipped);
  await visitor.expectAccessible();

  await page.getByLabel('Compare two algorithms').check();
  await expect(page.getByRole('tree')).toHaveCount(2);
  await visitor.press('Last step');
  await expect(visitor.status).toHaveText([/worth 40\.$/, /worth 40\.$/]);
  await expect(tally(page.locator('.search-pane').last())).toHaveText(['621 / 621', '600 / 600']);
  const counts = await tally(page.locator('.search-pane').first()).locator('b').allInnerTexts();
  expect(counts[1]).toBe('133');

  await visitor.press('Depth');
  await expect(row(page, 2, 'Alpha-beta').nth(3)).toBeVisible();
  const [, , score, nodes, leaves, , cutoffs] = await row(page, 2, 'Alpha-beta').allInnerTexts();
  expect([score, nodes, leaves, cutoffs]).toEqual(['40', ...counts]);
});

test('every algorithm’s steps add up to its own counts', async ({ page, visitor }) => {
  const algorithm = page.getByLabel('Algorithm', { exact: true });
  await visitor.goto('/lab?fen=7k/8/8/3p4/4P3/8/8/K7+w');
  await page.getByRole('slider', { name: 'Depth' }).fill('3');
  await expect(page.locator('[aria-busy=false]')).toContainText('search to depth 4');
  await visitor.press('Last step');
  for (const name of await algorithm.getByRole('option').allInnerTexts()) {
    await algorithm.selectOption(name);
    await expect(page.getByRole('tree', { name, exact: true })).toBeAttached();
    for (const count of await tally(page).allInnerTexts()) expect(count, name).toMatch(/^(\S+) \/ \1$/);
  }
});

test('nodes are selected, folded and unfolded, by mouse and by keyboard', async ({ page, visitor }) => {
  const level = (level: number) => page.getByRole('treeitem', { level });
  const selected = page.getByRole('treeitem', { selected: true });
  await visitor.goto('/lab?view=tree&game=xiangqi');
  await expect(level(2)).toHaveCount(44);
  await visitor.press('Last step');
  await level(2).filter({ hasText: 'C2=5' }).click();
  await expect(page.getByRole('img', { name: /^Board: .*1C2C4\/9\/RNBAKABNR b/ })).toBeVisible();
  await expect(level(3)).toHaveCount(45);
  await selected.click();
  await expect(selected).toHaveAttribute('aria-expanded', 'false');
  await expect(level(3)).toHaveCount(0);

  await page.keyboard.press('Enter');
  await page.keyboard.press('ArrowDown');
  await expect(selected).toHaveAttribute('aria-level', '3');
  await expect(selected).toBeFocused();
  await page.keyboard.press('ArrowUp');
  await visitor.press('Search from here');
  await expect(page).toHaveURL(/moves=h2e2$/);
  await expect(level(2)).toHaveCount(45);

  await page.getByLabel('Position', { exact: true }).selectOption('endgame');
  await page.getByLabel('Algorithm', { exact: true }).selectOption('minimax');
  await expect(tally(page)).toHaveCount(2);
  await visitor.press('Unfold all');
  await expect(page.getByRole('treeitem')).toHaveCount(Number(await tally(page).first().locator('b').innerText()));

  await page.getByLabel('Position', { exact: true }).selectOption('start');
  await page.getByRole('slider', { name: 'Depth' }).press('ArrowRight');
  await expect(page.getByRole('note')).toHaveText(/81,631 nodes, and at most 20,000 are drawn.* depth 2\./);
  await expect(tally(page)).toHaveText(['81,631 / 81,631', '79,666 / 79,666']);
});

test('the experiment charts its rows, skips what is too long and keeps them when stopped', async ({
  page,
  visitor,
}) => {
  const chart = page.getByRole('img', { name: 'Leaves visited, log scale' });
  await visitor.goto('/lab?view=depth');
  await expect(visitor.status).toHaveText('At depth 4, alpha-beta needed 4.5% of the leaves of minimax.');
  await expect(row(page, 4, 'Alpha-beta').nth(4)).toHaveText('8,855');
  await expect(chart.locator('[data-series=minimax] title').nth(2)).toHaveText('Minimax, Depth 3: 8,902');
  await expect(chart.locator('[data-series=best-case] polyline')).toHaveAttribute('points', /^(\S+ ){3}\S+$/);
  await visitor.expectAccessible();

  const download = page.waitForEvent('download');
  await visitor.press('CSV');
  expect(await readFile(await (await download).path(), 'utf8')).toMatch(/^minimax,tables,3,\w{4},50,,9323,8902,421,/m);

  await page.getByLabel('Up to depth').press('End');
  await visitor.press('Run');
  await expect(page.getByRole('progressbar')).toBeVisible();
  await expect(row(page, 4, 'Minimax').first()).toBeVisible();
  await visitor.press('Stop');
  await expect(visitor.status).toContainText('Stopped');
  await expect(row(page, 4, 'Minimax').nth(4)).toHaveText('197,281');

  await page.getByLabel('Skip searches longer than').press('Home');
  for (const name of ['Alpha-beta', 'Iterative deepening'])
    await page.getByRole('checkbox', { name, exact: true }).uncheck();
  await visitor.press('Run');
  await expect(page.getByRole('cell', { name: /^Skipped: it would take about/ }).first()).toBeVisible();
});

test('the evaluation follows the board, and takes tables of one’s own', async ({ page, visitor, expectedErrors }) => {
  expectedErrors.push(/400/);
  await visitor.goto('/lab?view=evaluation');
  await expect(visitor.status).toHaveText('0 centipawns for White');
  await visitor.click('e2', 'e4');
  await expect(visitor.status).toHaveText('+40 centipawns for White');
  await expect(page.getByRole('row', { name: 'white pawn e4' }).getByRole('cell')).toHaveText(['100', '+20', '+120']);
  await page.getByRole('radio', { name: 'Black', exact: true }).check();
  await page.getByRole('radio', { name: 'black pawn' }).check();
  await expect(page.getByRole('cell', { name: 'e7: −20' })).toBeVisible();
  await expect(page.getByRole('cell', { name: 'e2: +50' })).toBeVisible();
  await visitor.expectAccessible();

  await page.getByLabel('FEN, or moves to play').fill('d5 exd5');
  await page.keyboard.press('Enter');
  await expect(visitor.status).toContainText('+125');
  await visitor.press('Edit the tables');
  const file = page.getByRole('dialog').getByRole('textbox');
  const standard = await file.inputValue();
  await file.fill(`\n\nnonsense\n${standard}`);
  await visitor.press('Save');
  await expect(page.getByRole('alert')).toContainText('line 3');
  expect(await page.evaluate(() => String(getSelection()))).toBe('nonsense');
  const own = standard.replace(/^pawn\W+100/m, (line) => line.replace('100', '1000'));
  const buffer = Buffer.from(`\ufeff${own.replaceAll('\n', '\r\n')}`, 'utf16le');
  await page.locator('input[type=file]').setInputFiles({ name: 'own.txt', mimeType: 'text/plain', buffer });
  await expect(file).toHaveValue(own);
  await visitor.press('Save');
  await expect(visitor.status).toContainText('+1,025');
  await page.reload();
  await expect(visitor.status).toContainText('+1,025');
});

test('the evaluation says when its tables or its number do not count', async ({ page, visitor }) => {
  await visitor.goto('/lab?view=evaluation&moves=f3+e5+g4+Qh4');
  await expect(page.getByRole('note')).toHaveText(/^Checkmate\. The game is over/);
  await expect(page.getByRole('columnheader', { name: 'Bonus' })).toHaveCount(2);
  await expect(page.locator('.heat .occupied')).toHaveCount(2);
  await page.getByLabel('Evaluation', { exact: true }).selectOption('material');
  await expect(page.getByText('does not use these tables')).toBeVisible();
  await expect(page.locator('.heat .occupied')).toHaveCount(0);
});

test('the position box takes numbered moves and a FEN of either game', async ({ page, visitor, expectedErrors }) => {
  expectedErrors.push(/status of 4/);
  const box = page.getByLabel('FEN, or moves to play');
  async function enter(typed: string): Promise<void> {
    await box.fill(typed);
    await box.press('Enter');
  }
  await visitor.goto('/lab?view=evaluation');
  await enter('1. e4 e5 2. Nf6');
  await expect(page.getByRole('alert')).toHaveText(/^“Nf6”: That is not a legal move\./);
  await enter('1. e4 e5 2. Nf3');
  await expect(page).toHaveURL(/moves=e2e4\+e7e5\+g1f3$/);
  await enter('4k4/4a4/9/4p4/4P4/9/9/9/9/3K5 w');
  await expect(page).toHaveURL(/view=evaluation&game=xiangqi&fen=4k4/);
  await expect(page.getByRole('row', { name: /^red pawn e5 / })).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('row', { name: 'white knight f3' })).toBeVisible();
});

test('labels leave the fold arrows and the file numbers free', async ({ page, visitor }) => {
  const edge = (of: Locator, side: 'top' | 'bottom') =>
    of.evaluate((element, side) => element.getBoundingClientRect()[side], side);
  await visitor.goto('/lab?view=tree');
  await visitor.press('Last step');
  const arrow = page.getByRole('treeitem', { level: 2, expanded: false }).first().locator('svg');
  expect(await edge(arrow, 'bottom')).toBeLessThanOrEqual(await edge(page.locator('.chooser.min'), 'top'));

  await visitor.goto('/lab?view=evaluation&game=xiangqi');
  const tag = page.locator('.share-tags .max', { hasText: '+885' }).first();
  const squareBottom = await edge(visitor.square('a0'), 'bottom');
  expect(await edge(tag, 'bottom')).toBeLessThanOrEqual(squareBottom + 2);
});

test('the pages without a tab light the one that they belong to', async ({ page, visitor }) => {
  for (const [path, tab] of Object.entries({ '/puzzles': 'Train', '/review': 'Library' })) {
    await visitor.goto(path);
    await expect(page.getByRole('banner').locator('[aria-current=page]')).toHaveText(tab);
  }
});

test('a match ends in a score with its error, and its players can be played', MAIN_JOB, async ({ page, visitor }) => {
  await visitor.goto('/lab');
  await visitor.press('Match');
  for (const slider of await page.getByLabel('Half-moves ahead').all()) await slider.press('Home');
  await visitor.press('Start match');
  await expect(visitor.status).toHaveText(/is stronger|Too close/);
  await expect(page.getByRole('figure')).toContainText(/\d ± \d+ Elo/);
  const games = await page.locator('.outcomes dd').allInnerTexts();
  expect(games.reduce((sum, count) => sum + Number(count), 0)).toBe(40);
  await visitor.expectAccessible();

  await visitor.press('Play against B');
  await expect(page.locator('.player').first()).toContainText('Ordered alpha-beta Material · Depth 1');
  await visitor.type('e4');
  await expect(visitor.moves).toHaveCount(2);
});

test('nothing of the lab is fetched until it is opened', async ({ page, visitor }) => {
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await visitor.open('/play');
  expect(fetched.join()).not.toContain('LabPage');
  await page.getByRole('link', { name: 'Lab' }).click();
  await expect(page.getByRole('heading', { name: 'How a program chooses a move' })).toBeVisible();
  expect(fetched.join()).toContain('LabPage');
});

test.describe('on a phone, in the dark, in Polish', () => {
  test.use({
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    isMobile: true,
    colorScheme: 'dark',
    locale: 'pl',
  });

  test('every view of the lab fits', async ({ page, visitor }) => {
    const ready = ['.node', '[role=treeitem]', '.results', '.share-tags', '.scoreboard', '.line-up'];
    await visitor.goto('/lab?view=basics&fen=4k4/4a4/9/4p4/4P4/9/9/9/9/3K5+w');
    for (const [place, content] of ready.entries()) {
      await page.getByRole('navigation', { name: 'Lekcje' }).getByRole('button').nth(place).tap();
      await expect(page.locator(content).first()).toBeVisible();
      await visitor.expectAccessible();
    }
  });

  test('the results show their leaves without scrolling sideways', async ({ page, visitor }) => {
    await visitor.goto('/lab?view=depth');
    const box = await page.getByRole('cell', { name: /^197\s281$/ }).boundingBox();
    expect(box && box.x + box.width).toBeLessThan(354);
  });
});
