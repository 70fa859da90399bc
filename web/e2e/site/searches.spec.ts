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

test('an experiment that has to fetch the network lists each row once', async ({ page, visitor }) => {
  await visitor.goto('/lab?view=depth');
  await expect(visitor.button('CSV')).toBeVisible();
  await page.getByRole('checkbox', { name: /Riverrook/ }).check();
  await visitor.press('Run');
  await expect(page.getByRole('row', { name: /Riverrook/ })).toHaveCount(4);
  await expect(page.getByRole('row', { name: /Minimax/ })).toHaveCount(4);
});

test('without a table of endings a drill says what to do, and a game goes on', async ({
  page,
  context,
  visitor,
  expectedErrors,
}) => {
  expectedErrors.push(/net::ERR_/);
  const goesOn = page.getByText('the engine goes on without it');
  await context.route('**/endings/**', (route) => route.abort());
  await visitor.goto('/train');
  await visitor.press('Choose endings');
  await page.getByText('Mate with a rook').click();
  await visitor.press('Save');
  await page.getByRole('link', { name: /^Train: / }).click();
  await expect(page.getByRole('alert')).toContainText('go online once');
  await expect(goesOn).toHaveCount(0);

  await visitor.sitDown({ position: { fen: '8/8/8/4k3/8/8/8/KR6 b - - 0 1' }, white: { type: 'engine', depth: 4 } });
  await visitor.type('Kd5');
  await expect(visitor.moves).toHaveCount(2);
  await expect(goesOn).toBeVisible();
});
