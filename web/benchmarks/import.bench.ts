/**
 * Prints how long the site takes to import 10,000 different games, and how the page answers meanwhile. It needs a build
 * of the site: `npx playwright test --config benchmarks import`.
 */

import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect, test } from '@playwright/test';
import { FileServer } from '../e2e/file-server.ts';
import { Visitor } from '../e2e/visitor.ts';

const GENERATOR = 'run --quiet --release --package riverrook-rules --example random_games'.split(' ');

for (const game of ['chess', 'xiangqi']) {
  test(`import of ${game}`, async ({ launchOptions }, { outputDir }) => {
    const [file, host] = [join(outputDir, 'games.pgn'), new FileServer()];
    mkdirSync(outputDir, { recursive: true });
    writeFileSync(file, execFileSync('cargo', [...GENERATOR, game, '10000'], { maxBuffer: Infinity }));
    await host.start();
    // Without a profile, the browser would keep its storage in memory.
    const browser = await chromium.launchPersistentContext(join(outputDir, 'profile'), launchOptions);
    const visitor = new Visitor(await browser.newPage(), host);
    await visitor.open('/library');
    const longestFrame = await visitor.page.evaluateHandle(() => {
      const longest = { milliseconds: 0 };
      let last = performance.now();
      const note = () => {
        longest.milliseconds = Math.max(longest.milliseconds, performance.now() - last);
        last = performance.now();
        requestAnimationFrame(note);
      };
      note();
      return longest;
    });

    const [started, done] = [performance.now(), visitor.page.getByText('Games imported: 10,000.')];
    let longestWait = 0;
    await visitor.page.locator('input[type=file]').first().setInputFiles(file);
    while (!(await done.isVisible())) {
      const asked = performance.now();
      await visitor.api.get('/api/levels');
      longestWait = Math.max(longestWait, performance.now() - asked);
      await visitor.page.waitForTimeout(250);
    }
    const [seconds, frame] = [(performance.now() - started) / 1000, (await longestFrame.jsonValue()).milliseconds];
    console.log(
      `${game}: ${seconds.toFixed(1)} s; longest frame ${frame.toFixed(0)} ms; ` +
        `longest wait for the library ${longestWait.toFixed(0)} ms`,
    );
    expect(await visitor.api.get('/api/games?limit=1')).toMatchObject({ total: 10_000 });
    await browser.close();
    await host.remove();
  });
}
