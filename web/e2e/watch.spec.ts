import { expect, SERVER_ONLY, test } from './fixtures.ts';
import { BINARY } from './server.ts';

test.use({ serverFlags: { flags: ['--engine', `command=${BINARY},name=Guest`] } });

for (const game of ['chess', 'xiangqi']) {
  test(`two engines are stepped, started and paused in ${game}`, async ({ page, visitor, onSite }) => {
    const [guest, name] = onSite ? ['Textbook algorithm', /alpha-beta/i] : ['Guest', 'Guest'];
    await visitor.open('/watch', { game });
    await page.getByLabel('Wait between moves').press('ArrowLeft');
    await visitor.press('Step');
    await expect(visitor.moves).toHaveCount(1);
    await page.waitForTimeout(500);
    await expect(visitor.moves).toHaveCount(1);
    await visitor.press('Start');
    await expect(visitor.moves.nth(1)).toBeVisible();

    await visitor.press('New game');
    await page.getByRole('dialog').getByRole('group', { name: 'Black' }).getByLabel('Engine').selectOption(guest);
    await visitor.press('Start game');
    await expect(page.locator('.player').first()).toContainText(name);
    await expect(visitor.moves.nth(3)).toBeVisible();
    await visitor.press('Pause');
    for (const series of await page.locator('polyline').all()) await expect(series).toHaveAttribute('points', /\d \d/);
    await expect(page.locator('polyline')).toHaveCount(2);

    const played = await visitor.moves.count();
    await page.waitForTimeout(600);
    await page.reload();
    await expect(visitor.moves.first()).toBeVisible();
    // One move may have been on its way at the pause.
    expect([played, played + 1]).toContain(await visitor.moves.count());
  });
}

test('a move that falls due just as the page is left is not asked for', SERVER_ONLY, async ({ page, visitor }) => {
  const sent: string[] = [];
  page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => sent.push(String(payload))));
  await visitor.open('/watch');
  await page.getByRole('link', { name: 'Play', exact: true }).evaluate((link: HTMLElement) => {
    const later = window.setTimeout.bind(window);
    const leaveFirst = (action: () => void, delay: number) => {
      if (delay === 500) later(() => link.click(), delay);
      return later(action, delay);
    };
    Object.assign(window, { setTimeout: leaveFirst });
  });
  await visitor.press('Start');
  await expect(page).toHaveURL(/play\?.*id=/);
  const unfollow = '{"type":"follow","id":null}';
  await expect.poll(() => sent.at(-1)).toMatch(/"follow","id":\d/);
  expect(sent.slice(sent.lastIndexOf(unfollow))).toEqual([unfollow, sent.at(-1)]);
});

test('textbook algorithms are chosen as players', async ({ page, visitor }) => {
  const fields = (side: string, label: string) =>
    page.getByRole('dialog').getByRole('group', { name: side }).getByLabel(label, { exact: true });
  await visitor.open('/watch', { game: 'xiangqi' });
  await visitor.press('New game');
  for (const side of ['Red', 'Black']) await fields(side, 'Engine').selectOption('Textbook algorithm');
  await fields('Red', 'Algorithm').selectOption('Random');
  await fields('Black', 'Algorithm').selectOption('Quiescence');
  await fields('Black', 'Evaluation').selectOption('Network');
  await fields('Black', 'Half-moves ahead').press('Home');
  await visitor.expectAccessible();
  await visitor.press('Start game');
  await expect(page.locator('.player-about p')).toHaveText(['Quiescence Network · Depth 1', 'Random']);
  await expect(visitor.moves.nth(1)).toBeVisible();
});
