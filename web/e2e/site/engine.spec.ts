import { expect } from '@playwright/test';
import { BINARY } from '../server.ts';
import { benchInPage, benchNatively, GAMES, test } from './engine-page.ts';

const DEPTH = 10;

for (const game of GAMES) {
  test(`the site's engine searches the same nodes of ${game} as the program's`, async ({ page }) => {
    expect(await benchInPage(page, game, DEPTH)).toBe(benchNatively(BINARY, game, DEPTH));
  });
}
