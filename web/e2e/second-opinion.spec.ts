import { expect as expectSoon, SERVER_ONLY, test } from './fixtures.ts';
import { BINARY } from './server.ts';

const expect = expectSoon.configure({ timeout: 60_000 });

test.use({ serverFlags: { flags: ['--engine', `command=${BINARY},name=Guest`] } });

test(
  'another engine analyses, and reviews a game that Riverrook has reviewed',
  SERVER_ONLY,
  async ({ page, visitor }) => {
    const asked: string[] = [];
    page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => asked.push(String(payload))));
    await visitor.goto('/analyse?moves=f3,e5,g4');
    const choice = page.getByLabel('Analysis by');
    await choice.selectOption('Guest');
    await expect.poll(() => asked.at(-1)).toContain('"engine":"Guest"');
    await expect(page.locator('.engine-lines li').first()).toContainText('Qh4#');

    await visitor.sitDown({ position: { moves: ['f3', 'e5'] }, black: { type: 'engine', depth: 2 } });
    await visitor.type('g4');
    await visitor.press('Review game');
    await expect(visitor.moves.nth(2)).toHaveText('g4??');
    await expect(choice).toHaveValue('riverrook');
    const reviewed = page.waitForResponse(
      (answer) => answer.request().method() === 'POST' && answer.url().includes('engine=Guest'),
    );
    await choice.selectOption('Guest');
    expect(await (await reviewed).json()).toMatchObject({ engine: 'Guest', done: true });
    await page.reload();
    await expect(choice).toHaveValue('Guest');
    await expect(visitor.moves.nth(2)).toHaveText('g4??');
    await visitor.expectAccessible();
  },
);
