import type { GameState, Levels } from '../src/api/generated/index.ts';
import { expect, SERVER_ONLY, MAIN_JOB, test } from './fixtures.ts';

const ENGINE = { type: 'engine', depth: 2 };

test('a game of chess against the engine is played to its end', async ({ page, visitor }) => {
  await visitor.open('/play');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await visitor.drag('e2', 'e4');
  await expect(visitor.moves).toHaveCount(2);

  // Any legal move will do: the engine wins against that soon enough.
  const id = new URL(page.url()).searchParams.get('id') ?? '';
  for (let plies = 2; ; plies += 2) {
    const { position } = await visitor.api.get<GameState>(`/api/games/${id}`);
    const careless = position.legal.filter(({ move }) => move.length === 4);
    const { move } = careless.findLast(({ text }) => text.startsWith('K')) ?? careless[0] ?? { move: '' };
    if (position.outcome) break;
    await visitor.click(move.slice(0, 2), move.slice(2));
    const answered = async () => (await visitor.moves.count()) === plies + 2 || page.locator('.verdict').isVisible();
    await expect.poll(answered, { intervals: [50] }).toBe(true);
  }
  await expect(visitor.status).toContainText(/Black wins|Draw/);
});

test('two people play xiangqi to checkmate', MAIN_JOB, async ({ page, visitor }) => {
  await visitor.open('/play', { game: 'xiangqi' });
  await visitor.press('New game');
  await page.getByLabel('Two players').check();
  await visitor.expectAccessible();
  await visitor.press('Start game');
  await expect(page.getByRole('group', { name: 'Black' })).toContainText('Black');

  for (const [index, move] of ['h2e2', 'i9i8', 'e2e6', 'i6i5', 'b2b4', 'a6a5', 'b4e4'].entries()) {
    await visitor.drag(move.slice(0, 2), move.slice(2));
    await expect(visitor.moves).toHaveCount(index + 1);
  }
  await expect(visitor.moves.first()).toHaveText('C2=5');
  await expect(visitor.status).toContainText('Red wins Checkmate');
  await expect(page.getByRole('img', { name: 'Captured: black pawn' })).toBeVisible();
  await visitor.expectAccessible();
});

test('a game survives a take-back and a reload', MAIN_JOB, async ({ page, visitor }) => {
  await visitor.open('/play');
  await visitor.click('d2', 'd4');
  await expect(visitor.moves).toHaveCount(2);
  await visitor.type('Nf3');
  await expect(visitor.moves).toHaveCount(4);
  await visitor.press('Take back');
  await expect(visitor.moves).toHaveCount(2);
  await visitor.expectPiece('g1', 'white knight');

  const played = await visitor.moves.allTextContents();
  await page.reload();
  await expect(visitor.moves).toHaveText(played);
  await visitor.open('/play');
  await expect(visitor.moves).toHaveText(played);
});

test('a game survives a crash of the server', SERVER_ONLY, async ({ page, visitor, server, expectedErrors }) => {
  await visitor.open('/play');
  await visitor.type('d4');
  await expect(visitor.moves).toHaveCount(2);
  expectedErrors.push(/ERR_CONNECTION|WebSocket/);
  await server.kill();
  await expect(page.getByRole('alert')).toContainText('Connection lost');
  await server.start();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await visitor.type('c3');
  await expect(visitor.moves).toHaveCount(4);
});

test('promotion asks for the piece, and castling takes the king to its rook', async ({ page, visitor }) => {
  await visitor.sitDown({ position: { fen: 'r3k3/6P1/8/8/8/8/8/4K2R b Kq - 0 30' } });
  await visitor.drag('e8', 'a8');
  await expect(visitor.moves).toHaveText(['O-O-O']);
  await visitor.drag('g7', 'g8');
  await expect(page.getByRole('dialog', { name: 'Promote to' })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await visitor.click('g7', 'g8');
  await visitor.press('white knight');
  await expect(visitor.moves).toHaveText(['O-O-O', 'g8=N']);
});

test('a premove is played when the engine has answered', async ({ page, visitor }) => {
  const release = await visitor.holdEngine();
  await visitor.sitDown({ black: ENGINE });
  await visitor.click('e2', 'e3');
  await expect(visitor.moves).toHaveCount(1);
  await visitor.click('g1', 'e2');
  await expect(page.locator('square.current-premove')).toHaveCount(2);
  release();
  await expect(visitor.moves.nth(2)).toHaveText('Ne2');
});

for (const where of ['here', 'in another tab']) {
  test(`a take-back ${where} drops the premove`, async ({ page, visitor }) => {
    const release = await visitor.holdEngine();
    await visitor.sitDown({ black: ENGINE });
    await visitor.click('e2', 'e3');
    await expect(visitor.moves).toHaveCount(1);
    await visitor.click('g1', 'f3');
    await expect(page.locator('square.current-premove')).toHaveCount(2);
    if (where === 'here') await visitor.press('Take back');
    else {
      const game = `/api/games/${new URL(page.url()).searchParams.get('id') ?? ''}`;
      const { api } = await visitor.newTab();
      const { revision } = await api.get<GameState>(game);
      await api.post(`${game}/actions`, { revision, action: { type: 'take-back' } });
    }
    await expect(page.locator('square.current-premove')).toHaveCount(0);
    await expect(visitor.moves).toHaveCount(0);
    release();
    await visitor.click('d2', 'd4');
    await expect(visitor.moves).toHaveCount(2);
    await expect(visitor.moves.first()).toHaveText('d4');
  });
}

test('Chess960 as Black with a clock, to a resignation', async ({ page, visitor }) => {
  await visitor.open('/play');
  await visitor.press('New game');
  await page.getByLabel('Chess960').check();
  await page.getByRole('radio', { name: 'Black' }).check();
  await page.getByRole('switch', { name: 'Clock' }).check();
  await visitor.press('Start game');
  await expect(visitor.moves).toHaveCount(1);
  await expect(page.getByRole('gridcell').first()).toHaveAccessibleName(/^h1/);
  await expect(page.getByRole('group', { name: 'Black' }).getByRole('timer', { name: 'Clock' })).toHaveText(/^9:/);
  await visitor.press('Resign');
  await visitor.press('Resign');
  await expect(visitor.status).toContainText('White wins By resignation');
});

test('a flag falls', async ({ visitor }) => {
  await visitor.sitDown({ time_control: { initial: 1000, increment: 0 } });
  await visitor.type('e4');
  await expect(visitor.status).toContainText('White wins Time ran out');
});

test('a xiangqi player is warned before a repetition that loses', async ({ page, visitor }) => {
  const checks = ['a8a9', 'e9e8', 'a9a8', 'e8e9'];
  const position = { fen: '4k4/R8/9/9/9/9/9/9/9/3K5 w', moves: [...checks, ...checks.slice(0, 2)] };
  await visitor.sitDown({ position });
  await expect(visitor.status).toContainText('would lose by perpetual check');
  await visitor.click('a9', 'a8');
  await expect(page.getByRole('dialog', { name: 'This repetition loses' })).toBeVisible();
  await visitor.press('Cancel');
  await expect(visitor.moves).toHaveCount(6);
  await visitor.click('a9', 'a8');
  await visitor.press('Play it anyway');
  await expect(visitor.moves).toHaveCount(7);
  await visitor.click('e8', 'e9');
  await expect(visitor.status).toContainText('Black wins Perpetual check');
});

test('a second tab follows the game', MAIN_JOB, async ({ page, visitor }) => {
  await visitor.sitDown({});
  const other = await visitor.newTab();
  await other.page.goto(page.url());
  await other.type('e4');
  await expect(visitor.moves).toHaveText(['e4']);
  await visitor.type('c5');
  await expect(other.page.getByText('Sicilian')).toBeVisible();
  await visitor.press('Offer draw');
  await visitor.press('Agree');
  await expect(other.status).toContainText('Draw By agreement');
});

test('a bad move or address gets a message and changes nothing', async ({ page, visitor, expectedErrors }) => {
  expectedErrors.push(/status of 4/);
  await visitor.sitDown({ black: ENGINE });
  await visitor.moveBox.fill('e5');
  await visitor.moveBox.press('Enter');
  await expect(page.getByRole('alert')).toContainText('not a legal move');
  await visitor.drag('e2', 'e5');
  await visitor.expectPiece('e2', 'white pawn');
  await expect(visitor.moves).toHaveCount(0);

  // On the site, a visitor who has no games at all is given a new one for an unknown id.
  await visitor.type('e4');
  await visitor.goto('/play?fen=8/8/8/8/8/8/8/K7+w');
  await expect(page.getByRole('alert')).toContainText('Black has no king');
  await visitor.goto('/play?id=999');
  await expect(page.getByRole('alert')).toContainText('no such game');
  await visitor.press('Start afresh');
  await visitor.expectPiece('e1', 'white king');
});

test('a gentle level is the default, and a loss brings an easier one', async ({ page, visitor }) => {
  const ladder = await visitor.api.get<Levels>('/api/levels?game=chess');
  const opponent = page.getByRole('group', { name: 'Black' });
  await visitor.open('/play');
  await expect(opponent).toContainText(`Level ${ladder.default}`);

  await visitor.press('New game');
  await page.getByRole('radio', { name: '9', exact: true }).check();
  await expect(page.getByRole('dialog')).toContainText(/About \d+ on the engine scale/);
  await visitor.expectAccessible();
  await visitor.press('Start game');
  await expect(opponent).toContainText('Level 9');
  await visitor.type('e4');
  await expect(visitor.moves).toHaveCount(2);
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route('/api/levels*', (route) => released.then(() => route.continue()), { times: 1 });
  await visitor.press('Resign');
  await visitor.press('Resign');
  await expect(visitor.status).toContainText('Black wins');
  // A button that came later than the others would move them.
  const review = page.getByRole('link', { name: 'Review game' });
  await expect(review).toBeHidden();
  release();
  await expect(review).toBeVisible();
  await visitor.press('Try level 8');
  await expect(opponent).toContainText('Level 8');
});
