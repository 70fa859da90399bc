import { readFile } from 'node:fs/promises';
import { expect, SERVER_ONLY, test, type Visitor } from './fixtures.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
const game = (white: string, black: string, month: number, moves: string) =>
  `[White "${white}"]\n[Black "${black}"]\n[Date "2025.0${month}.01"]\n\n${moves}\n\n`;
const GAMES = [
  game(MARKUP, 'Club Player', 1, '1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0'),
  game('Rival', 'Club Player', 2, '1. e4 e5 2. Qh5 d6 3. Bc4 Nd7 4. Qxf7# 1-0'),
  game('Club Player', 'Rival', 3, '1. e4 f6 2. d4 g5 3. Qh5# 1-0'),
].join('');

async function openReport(visitor: Visitor): Promise<void> {
  const { page } = visitor;
  await visitor.open('/library');
  await page
    .locator('input[type=file]')
    .first()
    .setInputFiles({ name: 'club.pgn', mimeType: 'text/plain', buffer: Buffer.from(GAMES) });
  await expect(page.getByText(MARKUP).first()).toBeVisible();
  await visitor.goto('/report');
  await visitor.press('Club Player (3)');
  await expect(page.locator('.totals')).toHaveText(/Games3\s+Wins1\s+Draws0\s+Losses2\s+Score33%\s+Accuracy–/);
}

test(
  'a review of many games stops, and goes on over other pages and a reload',
  SERVER_ONLY,
  async ({ page, visitor }) => {
    await openReport(visitor);
    // The oldest game is reviewed last, and is held back so that there is time to stop.
    await page.route('/api/backlog/1', () => {});
    await visitor.press('Review the games (3)');
    await expect(page.getByText('Reviewed 2 of 3')).toBeVisible({ timeout: 60_000 });
    await visitor.press('Stop');
    await visitor.press('Review the games (1)');
    await page.getByRole('link', { name: 'Analyse', exact: true }).click();
    const sign = page.getByRole('link', { name: 'Reviewed 2 of 3' });
    await expect(sign).toBeVisible();
    await visitor.expectAccessible();
    await sign.click();
    await page.unroute('/api/backlog/1');
    await page.reload();
    await expect(page.getByText('The review of the games has ended.')).toBeVisible({ timeout: 60_000 });
    await expect(sign).toBeHidden();
  },
);

test('a club player reviews their games, reads the report, practises and saves it', async ({ page, visitor }) => {
  await openReport(visitor);
  await visitor.press('Review the games (3)');
  await expect(page.getByText('The review of the games has ended.')).toBeVisible({ timeout: 60_000 });

  const mates = page.locator('.figure', { hasText: 'Allowing mate' });
  await expect(mates.locator('b')).toHaveText('2');
  await mates.locator('summary').click();
  await expect(mates.getByRole('listitem')).toContainText(['3... Nd7??', MARKUP]);
  await visitor.expectAccessible();
  await mates.getByRole('link', { name: '3... Nf6??' }).click();
  await expect(page.getByText('Nf6 is a blunder').first()).toBeVisible();
  await page.goBack();
  await expect(mates.getByRole('listitem')).toHaveCount(2);

  const download = page.waitForEvent('download');
  await visitor.press('Save as HTML');
  const file = await readFile(await (await download).path(), 'utf8');
  await visitor.press('Practise: Allowing mate');
  await expect(page).toHaveURL(/\/train(.html)?\?puzzles=\d+(,|%2C)\d+$/);
  await expect(page.getByText(/was played here/).first()).toBeVisible();

  // The review of a game now knows whose games these are.
  await visitor.open('/review', { id: '3' });
  await expect(page.getByRole('table', { name: 'Summary' })).toContainText('%');
  await expect(page.getByRole('button', { name: 'Practise', exact: true })).toBeDisabled();
  await visitor.open('/review', { id: '1' });
  await expect(page.getByRole('gridcell').first()).toHaveAccessibleName(/^h1/);

  await page.goto('about:blank');
  await page.setContent(file);
  await mates.locator('summary').click();
  await expect(mates.getByRole('listitem')).toContainText(['3... Nd7??', MARKUP]);
  await expect(page.locator('img, script, link, a')).toHaveCount(0);
  await visitor.expectAccessible();
});
