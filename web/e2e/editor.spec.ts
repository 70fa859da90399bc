import { expect, test } from './fixtures.ts';

test('a chess position is set up, with its faults shown, and played', async ({ page, visitor }) => {
  const spare = (name: string) => page.getByRole('button', { name, exact: true });
  await visitor.open('/editor');
  await visitor.drag('h1', page.getByLabel('FEN'));
  await expect(page.getByLabel('FEN')).toHaveValue(/RNBQKBN1 w Qkq/);
  await visitor.press('Clear');
  await expect(visitor.status).toContainText('White has no king');
  await expect(page.getByRole('button', { name: 'Play' })).toBeDisabled();

  await visitor.drag(spare('white king'), 'g6');
  await visitor.drag(spare('black king'), 'g8');
  await spare('white pawn').click();
  await visitor.click('a1');
  await expect(visitor.status).toContainText('cannot stand on a1');
  await visitor.expectAccessible();
  await visitor.drag(spare('white rook'), 'a1');
  await expect(page.getByLabel('FEN')).toHaveValue('6k1/8/6K1/8/8/8/8/R7 w - - 0 1');

  await visitor.press('Play');
  await expect(visitor.moveBox).toBeVisible();
  await visitor.drag('a1', 'a8');
  await expect(visitor.status).toContainText('White wins Checkmate');
});

test('a xiangqi position is typed, mended and analysed', async ({ page, visitor }) => {
  await visitor.open('/editor');
  await page.getByLabel('FEN').fill('4k4/9/9/9/9/9/9/9/R8/4K4 w');
  await expect(visitor.status).toContainText('kings face each other');
  await visitor.drag('e9', 'd9');
  await expect(visitor.status).toContainText('can be played');
  await visitor.press('Analyse');
  await expect(page.getByRole('region', { name: 'Engine' })).toContainText('#1');
  await visitor.expectPiece('d9', 'black king');
});
