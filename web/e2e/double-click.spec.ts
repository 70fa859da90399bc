import { expect, test } from './fixtures.ts';

const DEVICES = {
  mouse: {},
  finger: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
};

for (const [device, options] of Object.entries(DEVICES)) {
  test.describe(`a double click by ${device}`, () => {
    test.use(options);

    test('acts once in a game, and not on what it brings up', async ({ page, visitor }) => {
      const dialog = page.getByRole('dialog');
      await visitor.sitDown({ position: { moves: ['e4', 'e5', 'Nf3', 'Nc6'] } });
      await visitor.doubleClick(visitor.button('Take back'), () => expect(visitor.moves).toHaveCount(3));
      await expect(visitor.moves).toHaveCount(3);
      await visitor.doubleClick(visitor.button('Hint'), () => expect(visitor.status).toContainText('1/3'));
      await expect(visitor.status).toContainText('1/3');

      for (const name of ['Resign', 'New game']) {
        await visitor.doubleClick(visitor.button(name), () => expect(dialog).toBeVisible());
        await expect(dialog).toBeVisible();
        if (name === 'Resign') await visitor.press('Cancel');
      }
      await expect(dialog.getByRole('radio', { name: '3', exact: true })).toBeChecked();
      await visitor.doubleClick(visitor.button('Start game'), () => expect(visitor.moves).toHaveCount(0));
      await expect(page).toHaveURL(/\/play(.html)?\?game=chess&id=2$/);
    });

    test('drops only the second press of each pair', async ({ visitor }) => {
      await visitor.sitDown({ position: { moves: ['e4', 'e5', 'Nf3', 'Nc6'] } });
      const pauses = [3, 3, 2, 2, 1].map((count) => () => expect(visitor.moves).toHaveCount(count));
      await visitor.pressQuickly(visitor.button('Take back'), pauses);
      await expect(visitor.moves).toHaveCount(1);
    });

    test('deletes one game, and the notice names it', async ({ page, visitor }) => {
      const games = page.getByRole('list', { name: 'Games' }).getByRole('listitem');
      const pgn = ['d4', 'c4', 'e4'].map((move) => `[White "Player of ${move}"]\n[Black "B"]\n\n1. ${move} *\n\n`);
      await visitor.api.post('/api/import', pgn.join(''));
      await visitor.open('/library');
      await visitor.doubleClick(visitor.button('Delete').first(), () => expect(games).toHaveCount(2));
      await expect(games).toHaveCount(2);
      await expect(page.locator('.toast')).toHaveText([/^Deleted: Player of e4 – B · 1 move/]);
    });

    test('places one piece, and chooses no promotion', async ({ page, visitor }) => {
      await visitor.open('/editor');
      const queen = visitor.button('white queen');
      await visitor.doubleClick(queen, () => expect(queen).toHaveAttribute('aria-pressed', 'true'));
      await visitor.doubleClick('e4', () => visitor.expectPiece('e4', 'white queen'));
      await visitor.expectPiece('e4', 'white queen');

      const picker = page.getByRole('dialog', { name: 'Promote to' });
      await visitor.sitDown({ position: { fen: '4k3/6P1/8/8/8/8/8/4K3 w' } });
      await visitor.click('g7');
      await visitor.doubleClick('g8', () => expect(picker).toBeVisible());
      await expect(picker).toBeVisible();
    });

    test('takes two steps through a game, and picks a piece up and puts it down', async ({ page, visitor }) => {
      const current = visitor.moveList.locator('[aria-current]');
      const selected = page.locator('square.selected');
      await visitor.sitDown({ position: { moves: ['e4', 'e5', 'Nf3', 'Nc6'] } });
      await visitor.doubleClick('d2', () => expect(selected).toHaveCount(1));
      await expect(selected).toHaveCount(0);
      await visitor.doubleClick(visitor.button('Step back'), () => expect(current).toHaveText('Nf3'));
      await expect(current).toHaveText('e5');
    });
  });
}

test('a double click selects a word in a text field', async ({ page, visitor }) => {
  await visitor.open('/library');
  const player = page.getByLabel('Player');
  await player.fill('first second');
  await player.dblclick({ position: { x: 20, y: 15 } });
  await page.keyboard.type('other');
  await expect(player).toHaveValue('other second');
});
