import { expect, SERVER_ONLY, test } from './fixtures.ts';

test('a whole game is played by keyboard, and read out', async ({ page, visitor }) => {
  const keys = async (sequence: string) => {
    for (const key of sequence.split(' '))
      await page.keyboard.press(key.length > 1 ? key : `Arrow${ARROWS[key] ?? ''}`);
  };
  const ARROWS: Record<string, string> = { '<': 'Left', '>': 'Right', '^': 'Up', v: 'Down' };
  const spoken = page.getByRole('log');
  await visitor.sitDown({});

  for (let tabs = 0; tabs < 12 && (await page.locator('[role=gridcell]:focus').count()) === 0; tabs++)
    await keys('Tab');
  await expect(visitor.square('e2')).toBeFocused();
  await keys('> Enter');
  await expect(spoken).toContainText('Selected: white pawn on f2.');
  await expect(spoken).toContainText(/It can go to f[34], f[34]\./);
  await keys('^ Enter');
  await expect(spoken).toContainText('white pawn from f2 to f3');
  await keys('< ^ ^ ^ ^ Space v v Space');
  await expect(visitor.moves).toHaveText(['f3', 'e5']);

  await page.keyboard.press('m');
  await page.keyboard.type('g4\n');
  await expect(visitor.moves).toHaveCount(3);
  await page.keyboard.type('d8h4\n');
  await expect(spoken).toContainText('black queen from d8 to h4, Check');
  await expect(visitor.status).toContainText('Black wins Checkmate');
  await keys('Escape Home >');
  await expect(visitor.moveList.locator('[aria-current]')).toHaveText('f3');

  const newGame = page.getByRole('button', { name: 'New game' });
  await newGame.press('Enter');
  await expect(page.getByRole('radio', { name: 'Chess', exact: true })).toBeFocused();
  await keys('Escape');
  await expect(newGame).toBeFocused();
});

test('the first load is under 300 KB', SERVER_ONLY, async ({ page, visitor }) => {
  test.skip(Boolean(process.env.RIVERROOK_PAGE), 'a page served from a folder is not compressed');
  await visitor.open('/play');
  const bytes = await page.evaluate(async () => {
    await document.fonts.ready;
    const loads = [...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')];
    return (loads as PerformanceResourceTiming[]).reduce((sum, load) => sum + load.transferSize, 0);
  });
  console.log(`first load: ${bytes} bytes`);
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(300_000);
});

for (const [locale, play, moves, firstMove] of [
  ['pl-PL', 'Graj', 'Posunięcia', 'C2=5'],
  ['th-TH', 'เล่น', 'รายการตาเดิน', 'C2=5'],
  ['vi-VN', 'Chơi', 'Các nước đi', 'P2-5'],
  ['zh-CN', '对弈', '着法列表', '炮二平五'],
] as const) {
  test.describe(locale, () => {
    test.use({ locale });
    test('the language and the notation follow the browser', async ({ page, visitor }) => {
      await visitor.open('/play', { game: 'xiangqi', moves: 'h2e2' });
      await expect(page).toHaveTitle(`${play} · Riverrook`);
      await expect(page.locator('html')).toHaveAttribute('lang', locale.slice(0, 2));
      await expect(page.getByRole('list', { name: moves }).getByRole('button')).toHaveText([firstMove]);
    });
  });
}

test('settings take effect at once and are remembered', async ({ page, visitor }) => {
  const king = () =>
    page
      .locator('piece.white.k-piece')
      .first()
      .evaluate((piece) => getComputedStyle(piece).backgroundImage);
  await visitor.open('/play', { game: 'xiangqi' });
  const character = await king();
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByLabel('Dark').check();
  await page.getByLabel('Pictures').check();
  await page.getByLabel('Language').selectOption('pl');
  await expect(page.getByRole('dialog', { name: 'Ustawienia' })).toContainText('model językowy');
  await visitor.expectAccessible();
  await page.reload();
  await visitor.expectPiece('e0', 'generał czerwonych');
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  expect(await king()).not.toBe(character);
});

test.describe('on a phone, in the dark', () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: 'dark' });

  test('a move is tapped, and every page fits', async ({ page, visitor }) => {
    await visitor.open('/play', { game: 'xiangqi' });
    await visitor.tap('h2', 'e2');
    await expect(visitor.moves).toHaveCount(2);
    await visitor.expectAccessible();
    for (const name of ['Analyse', 'Set up', 'Watch', 'Library']) {
      await page.getByRole('navigation', { name: 'Pages' }).getByRole('link', { name }).tap();
      await expect(page).toHaveTitle(`${name} · Riverrook`);
      await expect(page.locator('.panel, .game-card')).toBeVisible();
      await visitor.expectAccessible();
    }
  });
});
