import { expect, MAIN_JOB, test } from '../fixtures.ts';

test('a stopped search gives its worker to the next', async ({ page, visitor }) => {
  const depth = page.getByText(/^Depth \d+/);
  await visitor.open('/analyse');
  await expect(depth).toBeVisible();
  let ended = 0;
  page.workers().forEach((worker) => worker.on('close', () => ended++));
  for (const move of ['e4', 'c5', 'Nf3', 'd6']) {
    await visitor.type(move);
    await expect(depth).toBeVisible();
    // Longer than a worker has to stop by itself.
    await page.waitForTimeout(1200);
  }
  expect(ended).toBe(0);
  expect(page.workers().length).toBeLessThanOrEqual(4);
});

test('a move that is taken back while the engine thinks gets no answer', MAIN_JOB, async ({ page, visitor }) => {
  await visitor.sitDown({ black: { type: 'engine', movetime: 2000 } });
  await visitor.type('e4');
  await expect(visitor.moves).toHaveCount(2);
  await visitor.type('Ke2');
  await visitor.press('Take back');
  await expect(visitor.moves).toHaveCount(2);
  await page.waitForTimeout(2500);
  await expect(visitor.moves).toHaveCount(2);
});

test('the network’s download is shown, and is not charged to the engine’s clock', async ({ page, visitor }) => {
  const release = await visitor.holdEngine();
  await visitor.sitDown({ black: { type: 'engine', depth: 1 }, time_control: { initial: 2000, increment: 0 } });
  await visitor.type('e4');
  await expect(page.getByRole('progressbar', { name: /network/ })).toBeVisible();
  await visitor.audit();
  await page.waitForTimeout(2500);
  release();
  await expect(visitor.moves).toHaveCount(2);
  await expect(page.getByRole('progressbar', { name: /network/ })).toHaveCount(0);
});
