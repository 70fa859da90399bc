import { PAGE_PATHS } from '../../src/app/paths.ts';
import { expect, MAIN_JOB, test } from '../fixtures.ts';

test(
  'the front page opens Play, at the game or position in its address',
  MAIN_JOB,
  async ({ page, visitor, server }) => {
    await page.goto(`${server.url}?game=xiangqi`);
    await visitor.expectPiece('e0', 'red king');
    await page.goto(`${server.url}index.html?fen=6k1/5ppp/8/8/8/8/8/R3K3+w`);
    await visitor.type('Ra8');
    await expect(visitor.status).toContainText('White wins');
    await page.reload();
    await expect(visitor.moves).toHaveText(['Ra8#']);
  },
);

test('every page has a file, and links only to files', async ({ page, visitor, server }) => {
  const links = new Set<string>();
  const titles = new Set<string>();
  for (const path of PAGE_PATHS) {
    await visitor.goto(path);
    await expect(page.locator('main > :not(.unseen, .toasts, .offers, .starting)').first()).toBeVisible();
    titles.add(await page.title());
    const found = await page.locator('a').evaluateAll((all: HTMLAnchorElement[]) => all.map((link) => link.href));
    for (const link of found) links.add(link.replace(/\?.*/, ''));
  }
  expect(titles.size).toBe(PAGE_PATHS.length);
  for (const link of links) {
    expect(link).toContain(server.url);
    await expect(await page.request.get(link)).toBeOK();
  }
});

for (const [lack, script] of Object.entries({
  WebAssembly: 'delete window.WebAssembly',
  'vector instructions': 'WebAssembly.validate = () => false',
  'recent style rules': 'CSS.supports = () => false',
})) {
  test(`a browser without ${lack} gets a sentence`, async ({ page, server }) => {
    await page.addInitScript(script);
    await page.goto(server.url, { waitUntil: 'commit' });
    await page.waitForFunction(() => document.readyState === 'complete');
    await expect(page.locator('body')).toHaveText(/^This browser is too old .* later one\.$/, { useInnerText: true });
  });
}

test('a newcomer who is sent the address of a game in progress gets a game', async ({ page, visitor }) => {
  await visitor.open('/play', { game: 'xiangqi', id: '7' });
  await visitor.type('C2=5');
  await expect(page).toHaveURL(/game=xiangqi&id=1$/);
});
