import type { GameState } from '../../src/api/generated/index.ts';
import { expect, test, type Visitor } from '../fixtures.ts';

async function spent({ api }: Visitor): Promise<number> {
  return (await api.get<GameState>('/api/games/1')).black.spent;
}

test('neither a reload nor a second tab gives the time of a turn back', async ({ page, visitor }) => {
  await visitor.sitDown({ time_control: { initial: 600_000, increment: 0 } });
  await visitor.type('e4', 'e5', 'Nf3');
  await page.waitForTimeout(4000);
  const other = await visitor.newTab();
  for (const [tab, arrive] of [
    [visitor, () => page.reload()],
    [other, () => other.open('/play', { id: '1' })],
  ] as const) {
    const before = await spent(visitor);
    await arrive();
    await expect(tab.moves).toHaveCount(3);
    await expect.poll(() => spent(tab), { timeout: 2500 }).toBeGreaterThan(before);
  }
  await other.type('Nc6');
  const { reports, white } = await other.api.get<GameState>('/api/games/1');
  expect(reports[3]?.spent).toBeGreaterThan(4000);
  expect(white.spent).toBeLessThan(reports[3]?.spent ?? 0);
});

test('the clock stands while no tab shows the game', async ({ page, visitor }) => {
  await visitor.sitDown({ time_control: { initial: 600_000, increment: 0 } });
  await visitor.type('e4');
  await page.getByRole('navigation', { name: 'Pages' }).getByRole('link', { name: 'Library' }).click();
  await expect(page.getByRole('list', { name: 'Games' })).toBeVisible();
  const before = await spent(visitor);
  await page.waitForTimeout(4000);
  await page.goBack();
  await expect(visitor.moves).toHaveCount(1);
  await page.waitForTimeout(500);
  expect(await spent(visitor)).toBeLessThan(before + 4000);
});
