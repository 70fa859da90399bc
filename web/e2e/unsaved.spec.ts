import { expect, test, Visitor } from './fixtures.ts';

// No test here needs the engine.
test.use({
  storageState: ({ server }, use) => {
    const localStorage = [{ name: 'riverrook.v1.settings', value: '{"engine":false}' }];
    return use({ cookies: [], origins: [{ origin: new URL(server.url).origin, localStorage }] });
  },
});

async function typeComment(visitor: Visitor, comment: string): Promise<void> {
  await visitor.press('Comment');
  await visitor.page.getByRole('textbox', { name: 'Comment' }).fill(comment);
}

test('a comment outlives a click beside its dialog, a reload and a change of notation', async ({ page, visitor }) => {
  await visitor.open('/analyse', { moves: 'e4 e5' });
  await typeComment(visitor, 'first thought');
  await page.mouse.click(5, 300);
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(visitor.moveList).toContainText('first thought');
  await visitor.press('Undo');
  await expect(visitor.moveList).not.toContainText('first thought');

  await typeComment(visitor, 'a {brace} too');
  await page.reload();
  await expect(visitor.moveList).toContainText('a {brace} too');
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByLabel('Chess notation').selectOption('coordinate');
  await expect(visitor.moves).toHaveText(['e2e4', 'e7e5']);
  await expect(visitor.moveList).toContainText('a {brace} too');
});

test('an analysis is kept when another is opened and when the tab closes, until it is saved', async ({
  page,
  visitor,
}) => {
  await visitor.open('/analyse', { moves: 'e4 e5' });
  await typeComment(visitor, 'my idea');
  await visitor.press('Save');
  await visitor.press('Open');
  await page.getByRole('dialog').getByRole('textbox').fill('1. d4');
  await visitor.press('Close');
  await visitor.press('Open');
  await visitor.press('Open');
  await expect(visitor.moves).toHaveText(['d4']);
  await expect(page.locator('.toast')).toHaveText([/^1\. e4 e5 is unsaved/]);
  await page.close();

  const later = await visitor.newTab();
  const drafts = later.page.getByRole('region', { name: 'Unsaved analyses' });
  await later.open('/analyse');
  await expect(drafts.getByRole('listitem')).toHaveCount(1);
  await later.expectAccessible();
  await later.press('Delete');
  await later.press('Undo');
  await drafts.getByRole('button', { name: '1. e4 e5' }).click();
  await expect(later.moveList).toContainText('my idea');
  await later.press('Save');
  await expect(later.page.getByText('Saved to the library: 1. e4 e5')).toBeVisible();
  await later.open('/analyse');
  await expect(drafts).toHaveCount(0);
});

test('a comment added to a game of the library is saved, though its moves are there', async ({ page, visitor }) => {
  await visitor.api.post('/api/import', '[White "A"]\n[Black "B"]\n\n1. e4 e5 *\n');
  await visitor.open('/analyse', { id: '1' });
  await typeComment(visitor, 'my idea');
  await visitor.press('Save');
  await visitor.press('Save');
  await expect(page.getByText('Saved to the library: A – B')).toBeVisible();
  expect(await visitor.api.send('GET', '/api/export')).toContain('my idea');
});

test('a browser that cannot keep an analysis says so, and asks before the tab closes', async ({ page, visitor }) => {
  await visitor.open('/analyse', { moves: 'e4' });
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await typeComment(visitor, 'my idea');
  await visitor.press('Save');
  await expect(page.getByRole('alert')).toContainText('cannot keep the analysis');
  const question = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  expect((await question).type()).toBe('beforeunload');
  await (await question).accept();
});

test('a cleared board comes back, and so do tables that were typed and not saved', async ({ page, visitor }) => {
  await visitor.open('/editor', { fen: '4k3/8/8/8/3Q4/8/8/4K3 w - - 0 1' });
  await visitor.press('Clear');
  await visitor.expectPiece('d4', null);
  await page.goBack();
  await visitor.expectPiece('d4', 'white queen');

  const tables = page.getByRole('dialog').getByRole('textbox');
  await visitor.open('/lab', { view: 'evaluation' });
  await visitor.press('Edit the tables');
  await tables.fill('half done');
  await page.reload();
  await visitor.press('Edit the tables');
  await expect(tables).toHaveValue('half done');
});
