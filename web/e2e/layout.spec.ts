import { expect, test } from './fixtures.ts';

test('the current move stays in view when the name of the opening wraps', async ({ page, visitor }) => {
  await visitor.open('/analyse', { moves: 'e4,e5,Nf3,Nc6,Bb5,a6,Ba4,Nf6,O-O,Be7,Re1,b5,Bb3,d6,c3,O-O,h3,Nb8,d4' });
  await visitor.type('Nbd7');
  await expect(page.locator('.opening')).toContainText('Zaitsev');
  await expect(visitor.moveList.locator('[aria-current]')).toBeInViewport({ ratio: 0.95 });
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 640 } });

  test('the training numbers every second day, and today', async ({ page, visitor }) => {
    await visitor.goto('/train');
    const unseen = 'rgba(0, 0, 0, 0)';
    await expect(page.locator('.days [aria-current=date] small')).not.toHaveCSS('color', unseen);
    await expect(page.locator('.days [aria-current=date] + li small')).toHaveCSS('color', unseen);
    await visitor.expectAccessible();
  });

  test('a scrolled dialog keeps its title beside its Close button', async ({ page, visitor }) => {
    await visitor.open('/play');
    await visitor.press('New game');
    await page.locator('dialog > form').evaluate((form) => form.scrollTo(0, form.scrollHeight));
    await expect(page.getByRole('heading', { name: 'New game' })).toBeInViewport({ ratio: 0.95 });
  });

  test('a review breaks no name within a word', async ({ page, visitor }) => {
    await visitor.api.post('/api/import', '[Black "Featherstonehaugh-Cholmondeley"]\n1. e4 *');
    await visitor.open('/review', { id: '1' });
    const lines = await page.getByRole('columnheader', { name: 'Featherstonehaugh' }).evaluate((cell) => {
      const word = new Range();
      word.setStart(cell.lastChild ?? cell, 0);
      word.setEnd(cell.lastChild ?? cell, 'Featherstonehaugh'.length);
      return new Set(Array.from(word.getClientRects(), ({ top }) => top)).size;
    });
    expect(lines).toBe(1);
  });
});
