import type { Drill, DrillSolution, DrillStep } from '../src/api/generated/index.ts';
import { expect, MAIN_JOB, SERVER_ONLY, test, type Visitor } from './fixtures.ts';

const LADDER = '[Title "Ladder"]\n[FEN "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1"]\n\n{Use the seventh.} 1. Ra7 Kg8 2. Rb8# 1-0';
const BACK_RANK = '6k1/5ppp/8/8/8/8/r4PPP/1R4K1 w - - 0 1';

async function upload({ api }: Visitor, name: string, data: string): Promise<void> {
  await api.post(`/api/import?name=${name}`, data);
}

test('a collection is solved as problems, with the answer hidden', MAIN_JOB, async ({ page, visitor }) => {
  await upload(visitor, 'Mates.pgn', LADDER);
  await visitor.goto('/train?collection_id=1');
  await expect(page.getByRole('radio', { name: 'Problems' })).toBeChecked();
  await visitor.expectAccessible();
  await visitor.press('Add');
  await expect(page.getByRole('list', { name: 'Decks' })).toContainText('0 of 1 seen');
  await visitor.expectAccessible();

  await visitor.press('Start');
  await expect(visitor.status).toContainText('Mate in 2.');
  await expect(page.getByRole('main')).not.toContainText(/Ra7|seventh/);
  await visitor.press('Hint');
  await expect(visitor.status).toContainText('Move the piece on a2.');
  await visitor.click('a2', 'a7');
  await visitor.expectPiece('g8', 'black king');
  await visitor.expectAccessible();
  await visitor.click('b1', 'b8');
  await expect(visitor.status).toContainText('Use the seventh. It comes back today');

  await visitor.press('Next');
  await expect(visitor.status).toContainText('Mate in 2.');
  await visitor.enter('Rb7');
  await expect(visitor.status).toContainText('Rb7 is right too');
  await visitor.enter('Ra8');
  await expect(visitor.status).toContainText('It comes back on');
  await visitor.press('Next');
  await expect(visitor.status).toContainText('That is all for now. Solved today: 1.');
  await visitor.press('Back to the overview');
  await visitor.press('Stop training: Mates');
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByRole('list', { name: 'Decks' })).toContainText('1 of 1 seen');
});

test('a repertoire is drilled, and a review says where a game left it', async ({ page, visitor }) => {
  await upload(visitor, 'Cannon.pgn', '1. 炮二平五 马８进７ 2. 马二进三 *');
  await visitor.goto('/train?game_id=1');
  await expect(page.getByRole('radio', { name: 'Red' })).toBeChecked();
  await visitor.press('Add');
  await expect(page.getByRole('dialog')).toBeHidden();
  await visitor.press('Start');
  await visitor.enter('g3g4');
  await expect(visitor.status).toContainText('is not in your repertoire');
  await visitor.enter('b2e2');
  await expect(visitor.status).toContainText('is right too');
  for (const [left, move] of [
    ['2 to go', 'h0g2'],
    ['1 to go', 'h2e2'],
  ] as const) {
    await visitor.press('Next');
    await expect(visitor.status).toContainText('Play your repertoire’s move.');
    await expect(page.getByText(left)).toBeVisible();
    await visitor.enter(move);
    await expect(visitor.status).toContainText('It comes back on');
  }

  await visitor.sitDown({ position: { game: 'xiangqi', moves: ['b2e2', 'h7e7'] } });
  await visitor.open('/review', { id: '2' });
  await page.getByRole('button', { name: 'Repertoire (Red): the opponent left it with' }).click();
  await visitor.expectPiece('e7', 'black cannon');
});

test('chosen mistakes are practised, and a reload keeps the place', async ({ page, visitor }) => {
  await upload(visitor, 'Mine.pgn', `[FEN "${BACK_RANK}"]\n\n1. h3 *`);
  await visitor.api.post('/api/games/1/review');
  await visitor.open('/train', { puzzles: '1' });
  await expect(visitor.status).toContainText('1. h3 was played here');
  await visitor.click('b1', 'b8');
  await expect(visitor.status).toContainText('It comes back on');
  await visitor.press('Next');
  await expect(visitor.status).toContainText('That is all for now');
  await page.reload();
  await visitor.press('Back to the overview');
  await expect(page.getByRole('list', { name: 'Decks' })).toContainText(/My mistakes.*1 of 1 seen/);
});

async function startEnding(visitor: Visitor): Promise<void> {
  const { page } = visitor;
  await visitor.goto('/train');
  await visitor.press('Choose endings');
  await page.getByRole('switch', { name: 'Mate with a queen' }).check();
  await visitor.expectAccessible();
  await visitor.press('Save');
  await expect(page.getByRole('dialog')).toBeHidden();
  await visitor.press('Start');
  await expect(visitor.status).toContainText('Win against the best defence.');
}

test('a slip in an ending is told at once', async ({ visitor }) => {
  await startEnding(visitor);
  // The API is asked for a move that slips, as the position is drawn at random.
  const path = '/api/training/exercises/1';
  const { position, place } = await visitor.api.get<Drill>(path);
  for (const { move, text } of position.legal) {
    const answer = await visitor.api.post<DrillStep>(`${path}/moves`, { place, move });
    if (answer.result !== 'wrong') continue;
    await visitor.enter(move);
    await expect(visitor.status).toContainText(`${text} lets the win slip`);
    break;
  }
  await visitor.press('Try again');
});

test('an ending is played out', SERVER_ONLY, async ({ page, visitor }) => {
  test.slow();
  await startEnding(visitor);
  for (let move = ''; !move.endsWith('#');) {
    const hinted = page.waitForResponse(/solution/);
    await visitor.press('Hint');
    await expect(visitor.status).toContainText('1/2');
    const { line } = (await (await hinted).json()) as DrillSolution;
    move = line[0]?.text ?? '#';
    await visitor.enter(move);
    await expect(visitor.status).toContainText(`${move} is right`);
    await expect(visitor.status).not.toContainText('1/2');
  }
  await expect(visitor.status).toContainText('Checkmate');
});
