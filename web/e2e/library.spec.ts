import { downloaded } from './downloads.ts';
import { expect, SERVER_ONLY, MAIN_JOB, test, Visitor } from './fixtures.ts';

/** Node reads GBK but does not write it. */
function inGbk(text: string): Buffer {
  const decoder = new TextDecoder('gbk');
  const codes = new Map<string, number[]>();
  for (let code = 0x8140; code <= 0xfefe; code++) {
    const bytes = [code >> 8, code & 0xff];
    codes.set(decoder.decode(Uint8Array.from(bytes)), bytes);
  }
  return Buffer.from(Array.from(text).flatMap((character) => codes.get(character) ?? [character.charCodeAt(0)]));
}

const XIANGQI = `[Game "Chinese Chess"]\r\n[Red "红方棋手"]\r\n[Black "黑方棋手"]\r\n[Date "1999.05.17"]\r\n
1. 炮二平五 马８进７\r\n2. 马二进三 车９平８ *\r\n`;
const MARKUP = '<img src=x onerror=alert(1)>';
const CHESS = `[White "${MARKUP}"]\n[Black "Second"]\n[Date "2020.01.02"]\n[Result "0-1"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n`;

const file = (name: string, buffer: Buffer) => ({ name, buffer, mimeType: 'application/octet-stream' });

test('games are imported, found, deleted, restored, exported and played on', MAIN_JOB, async ({ page, visitor }) => {
  const games = page.getByRole('list', { name: 'Games' }).getByRole('listitem');
  await visitor.open('/library');
  const chooser = page.waitForEvent('filechooser');
  await visitor.press('Import');
  await (await chooser).setFiles([file('gbk.pgn', inGbk(XIANGQI)), file('mate.pgn', Buffer.from(CHESS))]);
  await expect(page.getByText('Games imported: 2.')).toBeVisible();
  await expect(games).toContainText([MARKUP, '红方棋手']);
  await visitor.press('More filters');
  await visitor.expectAccessible();

  for (const [label, value, found] of [
    ['Player', '黑方', '红方棋手'],
    ['From', '2000-01-01', MARKUP],
    ['Opening', 'cannon', '红方棋手'],
    ['Position (FEN)', 'rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR b KQkq - 0 1', MARKUP],
  ] as const) {
    await page.getByLabel(label, { exact: true }).fill(value);
    await expect(games).toHaveCount(1);
    await expect(games).toContainText(found);
    await page.getByLabel(label, { exact: true }).fill('');
    await expect(games).toHaveCount(2);
  }

  await games.first().getByRole('button', { name: 'Delete' }).click();
  await expect(games).toHaveCount(1);
  await visitor.press('Undo');
  await expect(games).toHaveCount(2);

  await page.getByLabel('Result').selectOption('0-1');
  await expect(games).toHaveCount(1);
  const exported = await downloaded(page, () => visitor.press('Export'));
  expect(exported).toContain('Qh4#');
  expect(exported).not.toContain('棋手');

  await games.getByRole('link', { name: 'Second' }).click();
  await expect(visitor.moves).toHaveText(['f3', 'e5', 'g4', 'Qh4#']);
  await page.goBack();
  await page.getByLabel('Result').selectOption('*');
  await visitor.press('Play on');
  await expect(visitor.moves).toHaveText(['C2=5', 'H8+7', 'H2+3', 'R9=8']);
  await visitor.type('R1=2');
  await expect(visitor.moves).toHaveCount(6);
});

test('a file that holds no game is named, and adds nothing', async ({ page, visitor, expectedErrors }) => {
  expectedErrors.push(/status of 4/);
  await visitor.open('/library');
  await page
    .locator('input[type=file][multiple]')
    .setInputFiles(file('photo.png', Buffer.from('\x89PNG\r\n\x1a\n\0\0', 'latin1')));
  await expect(page.getByText(/^photo\.png: /)).toBeVisible();
  await expect(page.getByText('0 games')).toBeVisible();
});

test.describe('on a public server', SERVER_ONLY, () => {
  test.use({ serverFlags: { flags: ['--public'] } });

  test('analysis keeps to the time limit', async ({ page, visitor }) => {
    await visitor.open('/analyse', { fen: '6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1' });
    const engine = page.getByRole('region', { name: 'Engine' });
    await expect(engine.getByRole('listitem').first()).toHaveText('#11.Ra8#');
  });

  test('each browser sees only its own games', async ({ page, browser, server, visitor }) => {
    await visitor.open('/play');
    await visitor.type('e4');
    await expect(visitor.moves).toHaveCount(2);
    const address = page.url();
    await visitor.open('/library');
    await expect(page.getByText('1 game', { exact: true })).toBeVisible();

    const stranger = new Visitor(await browser.newPage(), server);
    await stranger.page.goto(address);
    await expect(stranger.page.getByRole('alert')).toContainText('no such game');
    await stranger.page.close();
  });
});

test('a game that was cut at a typo says so wherever it is shown', async ({ page, visitor }) => {
  const fault = page.getByRole('note');
  const sentence = 'The game is cut short at move 2... Nf5: that move is illegal.';
  await visitor.open('/library');
  const chooser = page.waitForEvent('filechooser');
  await visitor.press('Import');
  await (await chooser).setFiles([file('typo.pgn', Buffer.from('[White "Typist"]\n1. e4 e5 2. Nf3 Nf5 3. d4 {a} *'))]);
  await expect(fault).toHaveText(sentence);

  await page.getByRole('link', { name: 'Typist' }).click();
  await expect(page.getByText('Not read: 2... Nf5 3. d4 {a}')).toBeVisible();
  await expect(fault).toHaveText(sentence);
  await visitor.expectAccessible();

  await visitor.press('Review');
  await expect(page).toHaveURL(/review/);
  await expect(fault).toHaveText(sentence);
});

test('a full library is offered as the way out', SERVER_ONLY, async ({ page, visitor, expectedErrors }) => {
  expectedErrors.push(/403/);
  const json = { code: 'too-many-games', error: 'the library is full' };
  await page.route(/api\/games\?notation/, (route) => route.fulfill({ status: 403, json }));
  await visitor.goto('/play');
  await expect(page.getByRole('alert')).toContainText('Your library is full.');
  await visitor.press('Library');
  await expect(page).toHaveURL(/library/);
});
