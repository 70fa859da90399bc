import { expect, MAIN_JOB } from '../fixtures.ts';
import { test, untilStored } from './fixtures.ts';
import { writeNextVersion } from './next-version.ts';

test('a game goes on offline after a reload, and is reviewed', MAIN_JOB, async ({ page, visitor, host }) => {
  await visitor.open('/play');
  await visitor.type('e4');
  await expect(visitor.moves).toHaveCount(2);
  const played = await visitor.moves.allTextContents();
  await untilStored(page);

  await host.kill();
  await page.reload();
  await expect(visitor.moves).toHaveText(played);
  await visitor.type('Ke2');
  await expect(visitor.moves).toHaveCount(4);
  await visitor.press('Resign');
  await visitor.press('Resign');
  // This button comes late, and moves the others.
  await expect(visitor.button('Try level 2')).toBeVisible();
  await visitor.press('Review game');
  await expect(page.getByRole('log')).toContainText('The review is complete', { timeout: 60_000 });
  await expect(page.getByRole('row', { name: /^Accuracy/ })).toHaveText(/\d+%\d+%$/);

  await visitor.goto('/lab?');
  await expect(page.getByRole('heading', { name: 'How a program chooses a move' })).toBeVisible();
  await page.goto(`${host.url}?game=chess`);
  await visitor.expectPiece('e1', 'white king');
});

test('offline, a game whose network was never fetched says so and waits', async ({
  page,
  context,
  visitor,
  host,
  expectedErrors,
}) => {
  expectedErrors.push(/net::ERR_/);
  await visitor.open('/library');
  await untilStored(page);
  await host.kill();
  await context.setOffline(true);
  await visitor.open('/play', { game: 'xiangqi' });
  await visitor.type('C2=5');
  await expect(page.getByRole('alert')).toContainText(/could not be (fetched|downloaded)/);

  await host.start();
  await context.setOffline(false);
  await expect(visitor.moves).toHaveCount(2);
});

test('an update waits to be asked for, and the game goes on in every tab, offline too', async ({
  page,
  visitor,
  host,
}, testInfo) => {
  const script = page.locator('script[type=module]');
  await visitor.sitDown({ black: { type: 'engine', depth: 2 }, time_control: { initial: 600_000, increment: 0 } });
  await visitor.type('Nf3');
  await expect(visitor.moves).toHaveCount(2);
  await untilStored(page);
  const other = await visitor.newTab();
  await other.page.goto(page.url());
  await expect(other.moves).toHaveCount(2);

  host.folder = testInfo.outputPath('next');
  writeNextVersion(host.folder);
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await expect(page.getByText('A new version is ready.')).toBeVisible();
  await visitor.audit();
  await visitor.type('Nc3');
  await expect(visitor.moves).toHaveCount(4);
  await expect(script).not.toHaveAttribute('src', /Next/);
  const played = await visitor.moves.allTextContents();

  await host.kill();
  await visitor.press('Update');
  for (const tab of [visitor, other]) {
    await expect(tab.page.locator('script[type=module]')).toHaveAttribute('src', /Next/);
    await expect(tab.moves).toHaveText(played);
  }
  await visitor.type('Rb1');
  await expect(other.moves).toHaveCount(6);

  const networks = await page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return stores.flat().flatMap(({ url }) => (url.endsWith('.nnue') ? [url] : []));
  });
  expect(networks).toEqual([expect.stringMatching(/chess-\w+Next\.nnue$/)]);
});

test('the site is an app, which once installed plays both games offline', async ({ page, context, visitor, host }) => {
  await visitor.open('/library');
  await untilStored(page);
  const { url, errors, data } = await (await context.newCDPSession(page)).send('Page.getAppManifest');
  const manifest = JSON.parse(data ?? '') as { start_url: string; icons: { src: string; sizes: string }[] };
  expect([errors, new URL(manifest.start_url, url).href]).toEqual([[], host.url]);
  for (const { src, sizes } of manifest.icons) {
    const size = await page.evaluate(async (address) => {
      const { width, height } = await createImageBitmap(await (await fetch(address)).blob());
      return `${width}x${height}`;
    }, src);
    expect(size).toBe(sizes);
  }

  await page.evaluate(() => dispatchEvent(new Event('appinstalled')));
  const last = () => host.sent.at(-1)?.name ?? '';
  await expect.poll(last).toMatch(/networks\/xiangqi/);
  await expect.poll(() => page.evaluate(async (name) => Boolean(await caches.match(name)), last())).toBe(true);
  await host.kill();
  for (const game of ['chess', 'xiangqi']) {
    await visitor.open('/play', { game, side: 'black' });
    await expect(visitor.moves).toHaveCount(1);
  }
});

test('a table of endings is kept once a search has used it, on the first visit too', async ({
  page,
  visitor,
  host,
}) => {
  const bestLine = page.getByRole('region', { name: 'Engine' }).getByRole('listitem').first();
  const table = () => host.sent.find(({ name }) => name.includes('endings/'))?.name;
  await visitor.open('/editor', { fen: '8/8/8/4k3/8/8/4P3/4K3 w' });
  await untilStored(page);
  await visitor.press('Analyse');
  await expect(bestLine).toBeVisible();
  await expect.poll(table).toBeDefined();
  await expect.poll(() => page.evaluate(async (name = '') => Boolean(await caches.match(name)), table())).toBe(true);
});
