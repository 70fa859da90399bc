import { readFile } from 'node:fs/promises';
import { expect, MAIN_JOB, test } from './fixtures.ts';

test('the engine shows its lines, and the address holds the position', MAIN_JOB, async ({ page, visitor }) => {
  await visitor.open('/analyse', { fen: '6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1' });
  const engine = page.getByRole('region', { name: 'Engine' });
  await expect(engine.getByRole('listitem').first()).toHaveText('#11.Ra8#');
  await expect(page.getByRole('meter')).toHaveAttribute('aria-valuenow', '100');
  await expect(page.locator('.cg-shapes line')).toHaveCount(3);
  await engine.getByRole('button', { name: 'Ra8#' }).first().click();
  await expect(visitor.status).toContainText('White wins Checkmate');
  await expect(page).toHaveURL(/moves=a1a8/);
});

test('variations are made, commented, promoted, deleted and kept over a reload', async ({ page, visitor }) => {
  await visitor.open('/analyse', { moves: 'e4 e5 Nf3' });
  await page.getByRole('switch', { name: 'Engine' }).uncheck();
  await visitor.moveList.focus();
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  await visitor.type('c5');
  await expect(visitor.moves).toHaveText(['e4', 'e5', '1…c5', 'Nf3']);

  await visitor.press('Comment');
  await page.getByRole('textbox', { name: 'Comment' }).fill('<b>sharp</b>');
  await visitor.press('Save');
  await visitor.press('Promote variation');
  const promoted = ['e4', 'c5', '1…e5', '2.Nf3'];
  await expect(visitor.moves).toHaveText(promoted);
  await visitor.press('Delete from here');
  await expect(visitor.moves).toHaveText(['e4', 'e5', 'Nf3']);
  await visitor.press('Undo');
  await expect(visitor.moves).toHaveText(promoted);

  await expect.poll(() => page.evaluate(() => JSON.stringify(history.state))).toMatch(/"path":\["e2e4","c7c5"\]/);
  await expect.poll(() => page.evaluate(() => JSON.stringify(history.state))).toMatch(/c7c5.*sharp.*e7e5/);
  await page.reload();
  await expect(visitor.moves).toHaveText(promoted);
  await expect(visitor.moveList).toContainText('<b>sharp</b>');
  await visitor.expectAccessible();

  await visitor.press('Share');
  await expect(page.getByLabel('PGN', { exact: true })).toHaveValue(
    /1\. e4 c5 \{ ?<b>sharp<\/b> ?\} \( ?1\.\.\. e5 2\. Nf3/,
  );
  const lichess = page.getByRole('link', { name: 'Open on lichess' });
  await expect(lichess).toHaveAttribute('href', 'https://lichess.org/analysis/pgn/e4_c5#2');
  const download = page.waitForEvent('download');
  await visitor.press('PNG');
  expect((await readFile(await (await download).path())).toString('latin1', 1, 4)).toBe('PNG');
});

test('records are pasted and dropped, and change their notation', async ({
  page,
  context,
  visitor,
  expectedErrors,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await visitor.open('/analyse');
  await page.getByRole('switch', { name: 'Engine' }).uncheck();
  await visitor.moveList.focus();
  await page.evaluate(() => navigator.clipboard.writeText('1. 炮二平五 马８进７ {屏风马} 2. 马二进三'));
  await page.keyboard.press('ControlOrMeta+V');
  await expect(visitor.moves).toHaveText(['C2=5', 'H8+7', 'H2+3']);

  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByLabel('Xiangqi notation').selectOption('vietnamese');
  await visitor.press('Close');
  await expect(visitor.moves).toHaveText(['P2-5', 'M8.7', 'M2.3']);
  await expect(visitor.moveList).toContainText('屏风马');

  expectedErrors.push(/status of 4/);
  await visitor.press('Open');
  await page.getByRole('dialog').getByRole('textbox').fill('not a game');
  await visitor.press('Open');
  await expect(page.getByRole('alert')).toContainText('could not be read');
  await visitor.press('Close');
  await expect(visitor.moves).toHaveCount(3);

  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(['[White "A"]\n\n1. d4 *\n\n[White "B"]\n\n1. c4 *\n'], 'two.pgn'));
    return data;
  });
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await expect(visitor.moves).toHaveText(['d4']);
  await visitor.press('Next game');
  await expect(visitor.moves).toHaveText(['c4']);
});
