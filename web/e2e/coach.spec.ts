import { readFile } from 'node:fs/promises';
import type { Review } from '../src/api/generated/index.ts';
import { expect as expectSoon, SERVER_ONLY, MAIN_JOB, test } from './fixtures.ts';

/** A review searches every position, which takes a while on a busy machine. */
const expect = expectSoon.configure({ timeout: 60_000 });

const ENGINE = { type: 'engine', depth: 2 };
/** Black leaves the queen to be taken, and White does not take it. */
const QUEEN_MISSED = ['e4', 'e5', 'Nf3', 'Qh4', 'Ng1', 'Bc5'];
/** Two chariots face each other on the second rank, and the first to take wins one. */
const CHARIOTS = 'rnbakabn1/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/3r4R/RNBAKABN1 w';

test(
  'a game is lost and reviewed, and its mistake is retried and met again as a puzzle',
  MAIN_JOB,
  async ({ page, visitor }) => {
    await visitor.sitDown({ position: { moves: QUEEN_MISSED }, black: ENGINE });
    await visitor.type('Nc3');
    await expect(visitor.status).toContainText('Black wins Checkmate');
    await visitor.press('Review game');
    await expect(visitor.moves.nth(6)).toHaveText('Nc3??');
    await expect(page.getByRole('progressbar')).toHaveCount(0);
    await expect(page.getByRole('row', { name: /^Accuracy/ })).toHaveText(/\d+%\d+%$/);

    await visitor.press('Blunders, White: 2');
    await expect(visitor.status).toContainText(/3\. Ng1 is a blunder.*Nxh4/);
    await page.keyboard.press('n');
    await expect(visitor.moveList.locator('[aria-current]')).not.toHaveText('Ng1??');
    await visitor.moves.nth(6).click();
    await expect(visitor.status).toContainText('Qxf2#');
    await visitor.expectAccessible();
    await page.getByRole('group', { name: 'Refutation' }).getByRole('button', { name: 'Play it' }).click();
    await visitor.expectPiece('f2', 'black queen');
    await visitor.press('Back to the game');
    await visitor.expectPiece('f2', 'white pawn');

    await visitor.press('Practise');
    await expect(visitor.status).toContainText('3. Ng1 was played here');
    await visitor.click('a2', 'a3');
    await expect(visitor.status).toContainText('a3 is not the answer');
    await expect(page.getByRole('main')).not.toContainText('Nxh4');
    await visitor.expectAccessible();
    await visitor.press('Try again');
    await visitor.drag('f3', 'h4');
    await expect(visitor.status).toContainText('Nxh4 is right');
    await visitor.press('Next');
    await expect(visitor.status).toContainText('4. Nc3 was played here');
    await visitor.press('Skip');
    await expect(page.getByText('Mistakes put right: 1 of 2.')).toBeVisible();

    await visitor.open('/library');
    await page.getByRole('link', { name: 'Puzzles · Chess 2 to solve' }).click();
    await expect(visitor.status).toContainText('3. Ng1 was played here');
    await visitor.press('Hint');
    await visitor.click('f3', 'h4');
    await expect(visitor.status).toContainText('will come back');
    await visitor.press('Next');
    await expect(visitor.status).toContainText('4. Nc3 was played here');
    await visitor.click('d1', 'e2');
    await expect(visitor.status).toContainText('Qe2 is right');
    await visitor.press('Next');
    await expect(visitor.status).toContainText('3. Ng1 was played here');
    await visitor.click('f3', 'h4');
    await expect(visitor.status).toContainText('with no help');
    await visitor.press('Next');
    await expect(visitor.status).toContainText('Every puzzle is solved');
  },
);

test('a retry takes any move that is as good as the best', async ({ page, visitor }) => {
  await visitor.sitDown({ position: { fen: '6k1/5ppp/8/7q/8/8/5PPP/RR4K1 w', moves: ['h3'] } });
  await visitor.open('/review', { id: '1', retry: '1' });
  for (const mate of ['Ra8', 'Rb8']) {
    await expect(visitor.status).toContainText('1. h3 was played here');
    await visitor.enter(mate);
    await expect(visitor.status).toContainText(`${mate}# is right`);
    await page.reload();
  }
});

test('a review fills in, stops, keeps what it has, and goes on', SERVER_ONLY, async ({ page, visitor }) => {
  // The server's answers are cut short, so that the test does not depend on its speed.
  let shown = 2;
  let requests = 0;
  await page.route(/\/review\?.*language/, async (route) => {
    requests++;
    const review = (await (await route.fetch()).json()) as Review;
    await route.fulfill({ json: { ...review, moves: review.moves.slice(0, shown), done: review.done && shown >= 6 } });
  });
  await visitor.open('/analyse', { moves: QUEEN_MISSED.join(' ') });
  await visitor.press('Review');
  await expect(page.getByRole('progressbar')).toHaveAccessibleName('Reviewing… 33%');
  shown = 5;
  await expect(visitor.moves.nth(4)).toHaveText('Ng1??');
  await visitor.press('Stop');
  await expect(page.getByRole('progressbar')).toHaveAccessibleName('Stopped at 83%');
  await visitor.moves.last().click();
  await expect(visitor.status).toContainText('not been reviewed yet');
  await visitor.expectAccessible();
  const asked = requests;
  await page.waitForTimeout(300);
  expect(requests).toBe(asked);

  shown = 6;
  await visitor.press('Continue');
  await expect(page.getByRole('log')).toContainText('The review is complete');
  const download = page.waitForEvent('download');
  await visitor.press('PGN');
  expect(await readFile(await (await download).path(), 'utf8')).toMatch(/Ng1(\?\?| \$4)/);
});

test('hints come in steps, and the guard offers to take back a blunder', async ({ page, visitor }) => {
  const [rings, arrows] = [page.locator('.cg-shapes circle'), page.locator('.cg-shapes line')];
  const guard = page.getByRole('region', { name: 'Warn me of blunders' });
  await visitor.sitDown({ position: { moves: QUEEN_MISSED.slice(0, 4) }, black: ENGINE });
  await visitor.press('Hint');
  await expect(visitor.status).toContainText('1/3');
  await expect(visitor.status).not.toContainText('f3');
  await visitor.press('Hint');
  await expect(visitor.status).toContainText('knight on f3');
  await expect(rings).toHaveCount(1);
  await visitor.press('Hint');
  await expect(visitor.status).toContainText('Try Nxh4');
  await expect(arrows).toHaveCount(1);

  await page.getByRole('switch', { name: 'Warn me of blunders' }).check();
  await visitor.type('Nxh4');
  await expect(visitor.moves).toHaveCount(6);
  await expect(guard).toHaveCount(0);

  await visitor.sitDown({ position: { moves: ['f3', 'e5'] }, black: ENGINE });
  await visitor.click('g2', 'g4');
  await expect(guard).toContainText(/g4 is a blunder.*Qh4#/);
  await page.reload();
  await expect(guard).toContainText(/g4 is a blunder.*Qh4#/);
  await visitor.expectAccessible();
  await guard.getByRole('button', { name: 'Qh4#' }).click();
  await visitor.expectPiece('h4', 'black queen');
  await visitor.press('Take it back');
  await expect(visitor.moves).toHaveText(['f3', 'e5']);
  await visitor.expectPiece('h4', null);
  await visitor.click('g2', 'g4');
  await visitor.press('Keep my move');
  await expect(visitor.status).toContainText('Black wins Checkmate');
});

test('a piece thrown away in a lost game is stopped by the guard, and shown in the review', async ({
  page,
  visitor,
}) => {
  const guard = page.getByRole('region', { name: 'Warn me of blunders' });
  await visitor.sitDown({ position: { moves: 'e4 e6 Qh5 Nc6 Qxf7+ Kxf7 c3 Bd6'.split(' ') }, black: ENGINE });
  await page.getByRole('switch', { name: 'Warn me of blunders' }).check();
  await visitor.type('Ba6');
  await expect(guard).toContainText(/Ba6 gives a piece away.*bxa6/);
  await visitor.press('Keep my move');
  await expect(visitor.moves).toHaveCount(10);

  await visitor.open('/review', { id: new URL(page.url()).searchParams.get('id') ?? '', ply: '9' });
  await expect(page.getByText('Ba6 gives a piece away')).toBeVisible();
  await expect(visitor.moves.nth(8)).toHaveText('Ba6');
});

test('a game with no moves, or no game at all, gets a message', async ({ page, visitor, expectedErrors }) => {
  expectedErrors.push(/status of 404/);
  await visitor.sitDown({});
  await visitor.open('/review', { id: '1', retry: '7' });
  await expect(visitor.status).toContainText('no moves to review');
  await visitor.goto('/review?id=99');
  await expect(page.getByRole('alert')).toContainText('no such game');
  await visitor.goto('/puzzles');
  await expect(visitor.status).toContainText('Review a game');
});

test.describe('in Chinese, on a phone, in the dark', () => {
  test.use({
    locale: 'zh-CN',
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    isMobile: true,
    colorScheme: 'dark',
  });

  test('a game of xiangqi is reviewed from the library, and its puzzle solved', async ({ page, visitor }) => {
    await visitor.sitDown({ position: { fen: CHARIOTS, moves: ['a3a4', 'd1i1'] }, black: ENGINE });
    await visitor.open('/library');
    await visitor.press('复盘本局');
    await expect(page.getByRole('button', { name: '兵九进一??' })).toBeVisible();
    await expect(page.getByRole('progressbar')).toHaveCount(0);
    await visitor.press('败着, 红方: 1');
    await expect(visitor.status).toContainText(/兵九进一 是败着.*车一平六/);
    await visitor.expectAccessible();

    await visitor.press('习题');
    await visitor.press('答案');
    await visitor.expectPiece('d1', '红车');
    await visitor.expectAccessible();
    await visitor.press('下一题');
    await expect(visitor.status).toContainText('实战走了');
    await visitor.tap('i1', 'd1');
    await expect(visitor.status).toContainText('车一平六 正确');
  });
});
