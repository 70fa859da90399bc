import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { expect, SERVER_ONLY, test, type Visitor } from './fixtures.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
const PROBLEM = '[Game "Chinese Chess"]\n[FEN "3k5/9/9/9/9/9/9/9/9/R3K4 w - - 0 1"]\n\n1. 车九平六 *\n';

const xiangqi = (red: string, black: string, date: string): string =>
  `[Game "Chinese Chess"]\n[Red "${red}"]\n[Black "${black}"]\n[Date "${date}"]\n\n1. 炮二平五 马８进７ *\n\n`;
const chess = (white: string, black: string): string => `[White "${white}"]\n[Black "${black}"]\n\n1. e4 e5 1-0\n\n`;
const pupils = (count: number): string =>
  Array.from({ length: count }, (_, index) => chess(`Pupil ${index + 1}`, 'Coach')).join('');

const MANUALS = {
  '棋谱/杀法/10.pgn': PROBLEM,
  '棋谱/杀法/2.pgn': PROBLEM,
  '棋谱/杀法/1.pgn': PROBLEM,
  '棋谱/杀法/封面.png': '\x89PNG\r\n',
  '棋谱/名局/全国赛.pgn':
    xiangqi('吕  钦', '胡榮華', '1990.10.02') +
    xiangqi('胡榮華', '柳大华', '1980.08.25') +
    xiangqi('许银川', '吕  钦', '1998.12.15'),
  '棋谱/旧档.zip': 'PK\x03\x04\0\0\0\0',
};

const gamesOf = (page: Page): Locator => page.getByRole('list', { name: 'Games' }).getByRole('listitem');
const namesOf = (page: Page): Locator => page.locator('.game-name > a');
const treeOf = (page: Page): Locator => page.getByRole('navigation', { name: 'Collections' });
const choose = (scope: Locator, name: string): Promise<void> =>
  scope.getByRole('button', { name, exact: true }).click();

/** Gives the path of the folder that holds them all. */
async function writeFiles(files: Record<string, string>): Promise<string> {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(test.info().outputPath(path)), { recursive: true });
    await writeFile(test.info().outputPath(path), content);
  }
  return join(test.info().outputPath(), Object.keys(files)[0]?.split('/')[0] ?? '');
}

async function drop(page: Page, path: string): Promise<void> {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await browser.send('Input.dispatchDragEvent', { type, x: 200, y: 500, data });
}

async function upload({ api }: Visitor, name: string, pgn: string): Promise<void> {
  await api.post(`/api/import?name=${encodeURIComponent(name)}`, pgn);
}

test('a xiangqi player drops a folder, searches, sorts, renames, deletes and undoes', async ({
  page,
  visitor,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 40[09]/);
  const [games, names, tree] = [gamesOf(page), namesOf(page), treeOf(page)];
  await visitor.open('/library');
  await drop(page, await writeFiles(MANUALS));
  await expect(page.getByText('Games imported: 6.')).toBeVisible();
  await expect(page.getByText('Files that gave no game: 2')).toBeVisible();
  await expect(page.getByText('棋谱/杀法/封面.png: This is a picture')).toBeVisible();
  await expect(page.getByText('棋谱/旧档.zip: ')).toBeVisible();

  await choose(tree, '棋谱 6');
  await choose(tree, '杀法 3');
  await expect(names).toHaveText(['1', '2', '10']);
  await expect(page.getByRole('link', { name: 'Train these' })).toHaveAttribute(
    'href',
    /\/train(.html)?\?collection_id=\d+$/,
  );
  await visitor.expectAccessible();
  await page.goBack();
  await expect(games).toHaveCount(6);

  await page.getByLabel('Title, name or event').fill('吕钦');
  await expect(names).toContainText(['胡榮華', '许银川']);
  await page.getByLabel('Title, name or event').fill('');
  await page.getByLabel('Player', { exact: true }).fill('吕钦');
  await expect(page).toHaveURL(/player=/);
  await expect(names).toContainText(['胡榮華', '许银川']);
  await choose(page.getByRole('group', { name: 'Sort by' }), 'Date');
  await expect(names).toContainText(['许银川', '胡榮華']);
  await page.reload();
  await expect(names).toContainText(['许银川', '胡榮華']);
  await visitor.press('More filters');
  await page.getByLabel('Playing as').selectOption('black');
  await expect(games).toHaveCount(1);

  const search = new URL(page.url()).search.slice(1);
  const paramsOf = async (link: Locator) => new URL((await link.getAttribute('href')) ?? '', page.url()).searchParams;
  const conditions = search.replace('&sort=date&reverse=true', '');
  expect((await paramsOf(names)).get('search')).toBe(search);
  expect((await paramsOf(page.getByRole('link', { name: 'Report' }))).toString()).toBe(conditions);
  const explored = await paramsOf(page.getByRole('link', { name: 'Explore' }));
  expect(Object.fromEntries(explored)).toEqual({ game: 'xiangqi', explore: conditions });

  await page.getByLabel('Player', { exact: true }).fill('');
  await expect(games).toHaveCount(6);
  await choose(tree, '杀法 3');
  await visitor.press('Rename collection');
  await page.getByLabel('Name', { exact: true }).fill('名局');
  await visitor.press('Save');
  await expect(page.getByRole('alert')).toHaveText('A collection there already has this name.');
  await page.getByLabel('Name', { exact: true }).fill('基本杀法');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: '基本杀法' })).toBeVisible();

  await visitor.press('Delete collection');
  await visitor.press('Delete');
  await expect(tree.getByRole('button', { name: '棋谱 3' })).toHaveAttribute('aria-current', 'true');
  await expect(games).toHaveCount(3);
  await visitor.press('Undo');
  await expect(games).toHaveCount(6);
  await expect(tree.getByRole('button', { name: '基本杀法 3' })).toBeVisible();
});

test('a coach makes a collection for a class, and moves, copies and exports its games', async ({ page, visitor }) => {
  const [games, tree, dialog] = [gamesOf(page), treeOf(page), page.getByRole('dialog')];
  const tick = (pupil: number): Locator => page.getByRole('checkbox', { name: `Select Pupil ${pupil} –` });
  await upload(visitor, 'Simul.pgn', pupils(60));
  await visitor.open('/library');
  await visitor.press('New collection');
  await page.getByLabel('Name', { exact: true }).fill('Class 4b');
  await visitor.press('Create');
  await expect(dialog).toHaveCount(0);

  await choose(tree, 'Simul 60');
  await tick(2).click();
  await tick(4).click({ modifiers: ['Shift'] });
  await visitor.press('Next page');
  await expect(games).toHaveCount(10);
  await expect(page).toHaveURL(/offset=50/);
  await page.getByLabel('Select all on this page').check();
  await expect(page.getByText('13 selected')).toBeVisible();
  await visitor.press('Move');
  await choose(dialog, 'Class 4b 0');
  await visitor.expectAccessible();
  await visitor.press('Move');
  // The second page has gone with its games.
  await expect(games).toHaveCount(47);

  await choose(tree, 'Class 4b 13');
  await tick(2).click();
  await tick(3).click();
  await visitor.press('Copy');
  await page.getByLabel('Or a new collection').fill('Homework');
  await visitor.press('Copy');
  await choose(tree, 'Homework 2');
  await visitor.press('Move collection');
  await expect(dialog.getByRole('button', { name: 'Homework' })).toHaveCount(0);
  await choose(dialog, 'Class 4b 13');
  await visitor.press('Move');
  await expect(page.locator('.library-heading')).toHaveText('Class 4bHomework');

  const download = page.waitForEvent('download');
  await visitor.press('Export');
  const exported = await readFile(await (await download).path(), 'utf8');
  expect(exported.match(/Pupil \d+/g)).toEqual(['Pupil 2', 'Pupil 3']);

  await page.getByLabel('Select all on this page').check();
  await choose(page.getByRole('group', { name: 'The selected games' }), 'Delete');
  await expect(page.getByText('Deleted: 2 games')).toBeVisible();
  await expect(tree.getByRole('button', { name: 'Class 4b 11' })).toBeVisible();
  await choose(page.locator('.toast', { hasText: 'Deleted' }), 'Undo');
  await expect(games).toHaveCount(2);
});

test('a move is undone, and the games are back in their places', async ({ page, visitor }) => {
  await upload(visitor, 'Simul.pgn', pupils(3));
  await visitor.open('/library', { collection_id: '1' });
  await page.getByRole('checkbox', { name: 'Select Pupil 2 –' }).click();
  await visitor.press('Move');
  await page.getByLabel('Or a new collection').fill('Homework');
  await visitor.press('Move');
  await expect(gamesOf(page)).toHaveCount(2);
  await visitor.press('Undo');
  await expect(namesOf(page)).toContainText(['Pupil 1', 'Pupil 2', 'Pupil 3']);
  await expect(treeOf(page).getByRole('button', { name: 'Homework 0' })).toBeVisible();
});

test('files that are numbered in Chinese keep their order', async ({ page, visitor }) => {
  const titles = ['第一局', '第二局', '第三局', '第十局', '第二十一局', '第一〇二局'];
  await visitor.open('/library');
  await drop(page, await writeFiles(Object.fromEntries(titles.map((title) => [`梅花谱/${title}.pgn`, PROBLEM]))));
  await choose(treeOf(page), '梅花谱 6');
  await expect(namesOf(page)).toHaveText(titles);
});

test('a large file shows how many of its games have come', SERVER_ONLY, async ({ page, visitor }) => {
  // The file's request stays open, while games arrive as they would from it.
  await page.route(/import.*Large/, () => upload(visitor, 'Part.pgn', pupils(7)));
  await visitor.open('/library');
  await drop(page, await writeFiles({ 'Large.pgn': pupils(1).repeat(30_000) }));
  await expect(page.locator('.import-report')).toContainText('7 games');
});

test('titles and names with markup stay text', async ({ page, visitor }) => {
  await upload(visitor, `${MARKUP}/a.pgn`, `[Title "<b>${MARKUP}"]\n${PROBLEM}`);
  await visitor.open('/library');
  await expect(namesOf(page)).toHaveText(`<b>${MARKUP}`);
  await choose(treeOf(page), `${MARKUP} 1`);
  await visitor.press('Delete collection');
  await expect(page.getByRole('dialog')).toContainText(`Delete ${MARKUP}?`);
  await visitor.press('Delete');
  await expect(page.getByText(`Deleted: ${MARKUP}`)).toBeVisible();
  await expect(page.getByRole('main').locator('img')).toHaveCount(0);
});

test(
  'a tree of thousands is drawn in part and searched, and untitled problems are numbered',
  SERVER_ONLY,
  async ({ page, visitor, expectedErrors }) => {
    expectedErrors.push(/status of 404/);
    await upload(visitor, 'Mates.pgn', `${PROBLEM}\n${PROBLEM}`);
    const volumes = Array.from({ length: 5000 }, (_, index) => ({ id: index + 2, name: `Tập ${index + 1}` }));
    const collections = [{ id: 1, name: 'Mates' }, ...volumes].map((it) => ({
      ...it,
      parent: null,
      path: it.name,
      games: 2,
    }));
    await page.route('/api/collections', (route) => route.fulfill({ json: { collections } }));
    await visitor.open('/library', { collection_id: '1' });
    await expect(namesOf(page)).toHaveText(['Mates · 1', 'Mates · 2']);

    const rows = treeOf(page).getByRole('listitem');
    await expect(rows).toHaveCount(101);
    await visitor.press('Show more');
    await expect(rows).toHaveCount(201);
    await page.getByLabel('Find a collection').fill('tap 4321');
    await expect(rows).toHaveText(['Tập 4321 2']);

    await visitor.open('/library', { collection_id: '9999' });
    await expect(page.getByRole('alert')).toContainText('There is no such collection.');
  },
);

test(
  'an import waits when asked to, stops, and is finished by doing it again',
  SERVER_ONLY,
  async ({ page, visitor, expectedErrors }) => {
    expectedErrors.push(/status of 429/);
    const folder = await writeFiles({ 'Club/1.pgn': pupils(1), 'Club/2.pgn': chess('A', 'B'), 'Club/3.pgn': PROBLEM });
    const importFolder = async (): Promise<void> => {
      const chooser = page.waitForEvent('filechooser');
      await visitor.press('Import a folder');
      await (await chooser).setFiles(folder);
    };
    const json = { code: 'too-many-requests', error: 'too many requests' };
    await page.route(/import.*2\.pgn/, (route) => route.fulfill({ status: 429, json }));
    await visitor.open('/library');
    await importFolder();
    await expect(page.getByText('The import will go on by itself.')).toBeVisible();
    await expect(page.getByRole('progressbar')).toHaveAttribute('value', '1');
    await visitor.press('Stop');
    await page.unrouteAll();
    await expect(page.getByText('Files read: 2 of 3. Importing the same files again')).toBeVisible();
    await expect(gamesOf(page)).toHaveCount(2);

    await importFolder();
    await expect(page.getByText('Games imported: 1. Already in the library: 2.')).toBeVisible();
  },
);

test.describe('on a phone, at a public server', SERVER_ONLY, () => {
  test.use({ serverFlags: { flags: ['--public'] }, viewport: { width: 375, height: 667 } });

  test('the limits end an import and are explained, and the tree is a dialog', async ({
    page,
    visitor,
    expectedErrors,
  }) => {
    expectedErrors.push(/status of 409/);
    const sent: string[] = [];
    page.on('request', (request) => sent.push(...new URL(request.url()).searchParams.getAll('name')));
    const files = { 'Club/1.pgn': pupils(1).repeat(30_000), 'Club/2.pgn': pupils(201), 'Club/3.pgn': PROBLEM };
    await visitor.open('/library');
    await drop(page, await writeFiles(files));
    await expect(page.getByRole('alert')).toContainText(/Your library is full.*200 games/);
    await expect(page.getByText(/^Club\/1\.pgn: .*1 MiB/)).toBeVisible();
    await expect(page.getByText('This shared server takes files of up to 1 MiB')).toBeVisible();
    expect(sent).toEqual(['Club/2.pgn']);

    await visitor.press('Collections');
    await visitor.press('Club 200');
    await expect(page.getByRole('heading', { name: 'Club' })).toBeVisible();
    await visitor.press('Last page');
    await expect(namesOf(page).last()).toContainText('Pupil 200');
    await page.getByRole('checkbox', { name: 'Select Pupil 200' }).check();
    await visitor.expectAccessible();
  });
});
