import { expect, test } from './fixtures.ts';

const TYPO = '[White "Typist"]\n1. e4 e5 2. Nf3 {mine} Nf5 3. d4 {a} *';
const SENTENCE = 'The game is cut short at move 2... Nf5: that move is illegal.';

test('unread text outlasts a new comment, and its warning goes when it does', async ({ page, visitor }) => {
  const fault = page.getByRole('note');
  const box = page.getByRole('textbox', { name: 'Comment' });
  await visitor.api.post('/api/import', TYPO);
  await visitor.open('/analyse', { id: '1' });
  await visitor.press('Comment');
  await expect(box).toHaveValue('mine');
  await box.fill('other');
  await visitor.press('Save');
  await expect(visitor.moveList).toContainText('other Not read: 2... Nf5 3. d4 {a}');

  await visitor.press('Delete from here');
  await expect(fault).toHaveCount(0);
  await visitor.press('Undo');
  await expect(fault).toHaveText(SENTENCE);

  await visitor.press('Discard the unread text');
  await expect(fault).toHaveCount(0);
  await expect(visitor.moveList.locator('.comment')).toHaveText('other');
  await visitor.press('Undo');
  await expect(fault).toHaveText(SENTENCE);
});

test('playing on from a game that was cut short says so', async ({ page, visitor }) => {
  await visitor.api.post('/api/import', TYPO);
  for (const path of ['/play', '/watch']) {
    await visitor.open(path, { id: '1' });
    await expect(page.getByRole('note')).toHaveText(SENTENCE);
  }
});

test('a paste reports a refused game, and claims no loss where there is none', async ({ page, visitor }) => {
  const pastes = [
    ['4k3/8/8/8/8/8/8/R3K3 w - - 0 1\n4k3/8/8/8/8/8/R3K3 w - - 0 1', /^Not everything could be opened: .*line 2/],
    ['1. e4 e5 [Diagram "x"] 2. Nf3', /^The record of this game has faults: .*kept as a comment/],
  ] as const;
  await visitor.open('/analyse');
  for (const [text, notice] of pastes) {
    await visitor.press('Open');
    await page.getByRole('dialog').getByRole('textbox').fill(text);
    await visitor.press('Open');
    await expect(page.locator('.toast')).toHaveText(notice);
    await visitor.press('Close');
  }
});
