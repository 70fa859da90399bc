import { expect, SERVER_ONLY, type Visitor } from './fixtures.ts';
import { entryOf, fillLibrary, MARKUP, pgn, test } from './stored-games.ts';

async function comment(visitor: Visitor, text: string): Promise<void> {
  await visitor.press('Comment');
  await visitor.page.getByRole('textbox', { name: 'Comment' }).fill(text);
  await visitor.press('Save');
}

async function save(visitor: Visitor): Promise<void> {
  await visitor.press('Save');
  await expect(visitor.page.locator('.unsaved')).toHaveCount(0);
}

const OPENINGS = [
  { game: 'chess', first: 'White', moves: ['e4', 'e5', 'Nf3'] },
  { game: 'xiangqi', first: 'Red', moves: ['C2=5', 'H8+7', 'H2+3'] },
] as const;

for (const { game, first, moves } of OPENINGS) {
  const line = `1. ${moves[0]} ${moves[1]} *`;

  test(`${game}: a game is saved over, tagged, brought back and copied`, async ({ page, visitor }) => {
    const caption = page.locator('.record-caption');
    const dialog = page.getByRole('dialog');
    await fillLibrary(visitor, [pgn(game, { Title: MARKUP, Annotator: 'A' }, line)]);
    await visitor.open('/analyse', { id: '1' });
    await expect(caption).toHaveText(MARKUP);
    await expect(page.getByRole('link', { name: 'Train this game' })).toHaveAttribute(
      'href',
      /\/train(.html)?\?game_id=1$/,
    );
    await visitor.type(moves[2]);
    await page.reload();
    await expect(page.locator('.unsaved')).toBeVisible();
    await save(visitor);
    await expect(page.locator('.toast')).toHaveText(`Saved to the library: ${MARKUP}`);
    expect((await entryOf(visitor, 1)).summary.plies).toBe(3);

    await visitor.press('Edit tags');
    await dialog.getByLabel(first).fill('<b>One');
    await dialog.getByLabel('Date').fill('2024-05');
    await dialog.getByLabel('Result').selectOption('1-0');
    await visitor.press('Add a tag');
    await expect(dialog.getByLabel('Tag', { exact: true }).last()).toBeFocused();
    await dialog.getByLabel('Value').last().fill('"B"');
    await dialog.getByLabel('Tag', { exact: true }).last().fill('Annotator');
    await expect(dialog.getByRole('alert')).toHaveText('The name Annotator is already in use.');
    await visitor.expectAccessible();
    await dialog.getByLabel('Tag', { exact: true }).last().fill('Source');
    await visitor.press('Done');
    await expect(caption).toHaveText(`Unsaved<b>One – ?1–0 · ${MARKUP} · 2024.05`);
    await save(visitor);
    const tagged = await entryOf(visitor, 1);
    expect(tagged.summary).toMatchObject({ white: '<b>One', date: '2024-05', result: '1-0', title: MARKUP });
    expect(Object.fromEntries(tagged.record.tags)).toMatchObject({ Annotator: 'A', Source: '"B"' });

    await visitor.press('Earlier versions');
    await expect(dialog.getByRole('listitem')).toHaveText([/^Version 2/, /^Version 1/]);
    await dialog.getByRole('button', { name: 'Bring back' }).last().click();
    await expect(visitor.moves).toHaveCount(2);
    await expect(caption).toHaveText(MARKUP);
    await visitor.press('Undo');
    await expect(visitor.moves).toHaveCount(3);

    await visitor.press('Save as');
    await dialog.getByLabel('Title').fill('<u>Copy');
    await dialog.getByLabel('Collection').selectOption('<i>Mine');
    await visitor.press('Save');
    await expect(page).toHaveURL(/id=2/);
    await comment(visitor, 'a {brace}');
    await save(visitor);
    await expect(page.getByRole('alert')).toContainText('Saved, but not all of it: braces in comments');
    const [original, copy] = [await entryOf(visitor, 1), await entryOf(visitor, 2)];
    expect(copy.summary).toMatchObject({ title: '<u>Copy', collection: '<i>Mine' });
    expect(copy.record.nodes[2]?.comment).toContain('brace');
    expect(original.record).toEqual(tagged.record);
  });

  test(`${game}: a search and a collection are stepped through, and changes wait`, async ({ page, visitor }) => {
    const name = page.locator('.record-caption b');
    const bar = page.locator('.record-bar');
    const titles = ['Lesson a', 'Other', 'Lesson b', 'Lesson c'];
    await fillLibrary(
      visitor,
      titles.map((Title) => pgn(game, { Title }, line)),
      [4, 2],
    );
    await visitor.open('/analyse', { id: '1', ply: '1', search: 'text=lesson&sort=title' });
    await expect(visitor.moveList.locator('[aria-current]')).toHaveText(moves[0]);
    await expect(bar).toHaveText('1 of 3');
    // A move that the game has is no change.
    await visitor.enter(moves[1]);
    await expect(page).toHaveURL(/ply=2/);
    await expect(page.locator('.unsaved')).toHaveCount(0);

    await visitor.type(moves[2]);
    await visitor.moveList.focus();
    await page.keyboard.type('nn');
    await expect(name).toHaveText('Lesson c');
    await page.reload();
    await expect(bar).toHaveText('3 of 3');
    await expect(page.getByRole('link', { name: 'Back to the list' })).toHaveAttribute(
      'href',
      /\/library(.html)?\?text=lesson&sort=title$/,
    );
    await visitor.doubleClick(visitor.button('Previous game'), () => Promise.resolve());
    await expect(name).toHaveText('Lesson a');
    await expect(visitor.moves).toHaveCount(2);
    await visitor.expectAccessible();
    await page.getByRole('region', { name: 'Unsaved analyses' }).getByRole('button', { name: 'Lesson a' }).click();
    await expect(visitor.moves).toHaveCount(3);
    await save(visitor);
    await expect(page.getByRole('region', { name: 'Unsaved analyses' })).toHaveCount(0);
    expect((await entryOf(visitor, 1)).summary.plies).toBe(3);

    await visitor.open('/analyse', { id: '4' });
    await expect(bar).toHaveText('1 of 2');
    await visitor.press('Next game');
    await expect(name).toHaveText('Other');
    await page.goBack();
    await expect(name).toHaveText('Lesson c');
  });
}

test('a save that comes too late loses neither version', async ({ page, visitor, expectedErrors }) => {
  expectedErrors.push(/status of 40[49]/);
  const comments = async (id: number) => (await entryOf(visitor, id)).record.nodes.map((node) => node.comment);
  await fillLibrary(visitor, [pgn('chess', { White: 'A' }, '1. e4 *')]);
  await visitor.open('/analyse', { id: '1' });
  await comment(visitor, 'mine');
  const { revision, record } = await entryOf(visitor, 1);
  const nodes = record.nodes.map((node) => ({ ...node, comment: 'theirs' }));
  await visitor.api.post('/api/games/1/entry', { revision, record: { ...record, nodes } });
  await page.reload();
  await visitor.press('Save');
  await expect(page.getByRole('dialog')).toHaveAccessibleName('This game was changed elsewhere');
  await visitor.press('Reload');
  await expect(visitor.moveList).toContainText('theirs');

  await page.getByRole('region', { name: 'Unsaved analyses' }).getByRole('button', { name: 'A – ?' }).click();
  await visitor.press('Save');
  await page.getByRole('button', { name: 'Save as a copy' }).click();
  await visitor.press('Save');
  await expect(page).toHaveURL(/id=2/);
  expect([await comments(1), await comments(2)]).toEqual([['theirs'], ['mine']]);

  await visitor.api.send('DELETE', '/api/games/2');
  await visitor.press('Save');
  await expect(page.getByRole('dialog')).toHaveAccessibleName('This game is no longer in the library');
  await visitor.press('Save as a copy');
  await visitor.press('Save');
  await expect(page).toHaveURL(/id=3/);
  expect(await comments(3)).toEqual(['mine']);
});

test(
  'a move made while a save is on its way stays unsaved, and can be saved next',
  SERVER_ONLY,
  async ({ page, visitor }) => {
    await visitor.open('/analyse');
    await visitor.type('e4');
    let release = () => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    await page.route('/api/entries', (route) => released.then(() => route.continue()));
    await visitor.press('Save');
    await visitor.type('e5');
    release();
    await expect(page).toHaveURL(/id=1/);
    await visitor.open('/analyse');
    await page.getByRole('region', { name: 'Unsaved analyses' }).getByRole('button', { name: '1. e4 e5' }).click();
    await save(visitor);
    expect((await entryOf(visitor, 1)).summary.plies).toBe(2);

    await visitor.type('Nf3');
    await visitor.press('Review');
    await expect(page.getByRole('dialog')).toHaveAccessibleName('Save the changes?');
    await visitor.press('Save');
    await expect(page).toHaveURL(/review.*id=1/);
    await page.goBack();
    await expect(page.getByRole('button', { name: 'Earlier versions' })).toBeVisible();
    await expect(visitor.moves).toHaveCount(3);
    await expect(page.locator('.unsaved')).toHaveCount(0);
  },
);

test('a game that was only opened is not added twice', async ({ page, visitor }) => {
  for (const message of ['Saved to the library: 1. d4 d5', 'The library already has this game.']) {
    await visitor.open('/analyse', { moves: 'd4 d5' });
    await visitor.press('Save');
    await expect(page.locator('.toast')).toHaveText(message);
    await expect(page).toHaveURL(/id=1/);
  }
});

test('a problem opens at its start, and leads back to its page of the list', async ({ page, visitor }) => {
  const FEN = '6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1';
  const problems = Array.from({ length: 52 }, (_, index) =>
    pgn('chess', { Title: `No. ${index + 1}`, FEN }, '1. Ra8# *'),
  );
  await fillLibrary(visitor, problems);
  await visitor.open('/library', { offset: '50' });
  await page.getByRole('link', { name: 'No. 2', exact: true }).click();
  await expect(page.locator('.record-bar')).toHaveText('51 of 52');
  await visitor.expectPiece('a1', 'white rook');
  await visitor.press('Back to the list');
  await expect(page.getByRole('link', { name: 'No. 2', exact: true })).toBeVisible();
});

test('a lesson opens at its start, and a game with comments at its end', async ({ page, visitor }) => {
  const moves = '1. e4 {The centre.} e5 *';
  await fillLibrary(visitor, [pgn('chess', { Title: 'Lesson' }, moves), pgn('chess', { White: 'Me' }, moves)]);
  await visitor.open('/analyse', { id: '1' });
  await expect(page).toHaveURL(/ply=0/);
  await visitor.open('/analyse', { id: '2' });
  await expect(page).toHaveURL(/ply=2/);
});
