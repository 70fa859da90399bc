/**
 * Prints the speed of the site's engine in Chromium, beside the native program's and Stockfish.js's. It needs Linux, a
 * build of the site and a release build, or `$RIVERROOK`: `npx playwright test --config benchmarks engine`.
 */

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Browser, expect, type Page } from '@playwright/test';
import { benchInPage, benchNatively, GAMES, ROOT, test } from '../e2e/site/engine-page.ts';

const PROGRAM = process.env.RIVERROOK ?? join(ROOT, 'target/release/riverrook');
const ROUNDS = 7;
const DEPTH = 13;
const STOCKFISH = { package: 'stockfish@19.0.0', folder: 'target/stockfish-js', script: 'stockfish-19-lite-single.js' };
const STOCKFISH_PLIES = 60;
const TICKS_A_SECOND = 100;

interface Contender {
  name: string;
  /** Gives the number of nodes. */
  search: () => Promise<number> | number;
  /** The processor time that its searches have taken so far. */
  seconds: () => Promise<number> | number;
}

declare const stockfish: Worker;

function secondsOfChildren(): number {
  const fieldsAfterName = readFileSync('/proc/self/stat', 'utf8').split(') ').at(-1)?.split(' ') ?? [];
  const [user, system] = fieldsAfterName.slice(13, 15);
  return (Number(user) + Number(system)) / TICKS_A_SECOND;
}

async function secondsOfPages(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  return processInfo.filter(({ type }) => type === 'renderer').reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

async function startStockfish(page: Page): Promise<void> {
  execFileSync('npm', ['install', '--ignore-scripts', '--prefix', join(ROOT, STOCKFISH.folder), STOCKFISH.package]);
  const script = `${STOCKFISH.folder}/node_modules/stockfish/bin/${STOCKFISH.script}`;
  await page.evaluate((script) => void Object.assign(globalThis, { stockfish: new Worker(script) }), script);
}

/** It has no `bench`, so it plays the start of a game against itself, with the same depth and hash size. */
function benchStockfish(page: Page): Promise<number> {
  const play = async ([depth, plies]: readonly [number, number]) => {
    let [moves, total] = ['', 0];
    stockfish.postMessage('ucinewgame');
    for (let ply = 0; ply < plies; ply++) {
      let nodes = 0;
      const move = await new Promise<string>((resolve, reject) => {
        stockfish.onerror = ({ message }) => reject(new Error(message));
        stockfish.onmessage = ({ data }: MessageEvent<string>) => {
          nodes = Number(/ nodes (\d+)/.exec(data)?.[1] ?? nodes);
          if (data.startsWith('bestmove')) resolve(data.split(' ')[1] ?? '');
        };
        stockfish.postMessage(`position startpos moves${moves}`);
        stockfish.postMessage(`go depth ${depth}`);
      });
      [moves, total] = [`${moves} ${move}`, total + nodes];
    }
    return total;
  };
  return page.evaluate(play, [DEPTH, STOCKFISH_PLIES] as const);
}

/** The contenders take turns, so that a slow spell hits all of them. The first round only lets the browser compile. */
async function printRates(game: string, contenders: Contender[]): Promise<void> {
  const rates = contenders.map((): number[] => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, { search, seconds }] of contenders.entries()) {
      const before = await seconds();
      const nodes = await search();
      if (round > 0) rates[index]?.push(nodes / ((await seconds()) - before) / 1e6);
    }
  }
  const medians = rates.map((each) => each.toSorted((a, b) => a - b)[ROUNDS >> 1] ?? NaN);
  const [native = NaN] = medians;
  for (const [index, rate] of medians.entries()) {
    console.log(
      `| ${game} | ${contenders[index]?.name ?? ''} | ${rate.toFixed(2)} M | ${(rate / native).toFixed(2)} |`,
    );
  }
}

test('nodes a second', async ({ browser, page }) => {
  await startStockfish(page);
  const seconds = () => secondsOfPages(browser);
  console.log(`Chromium ${browser.version()}\n| Game | Engine | Nodes a second | Of native |\n|---|---|---|---|`);
  for (const game of GAMES) {
    const native = () => benchNatively(PROGRAM, game, DEPTH);
    const site = () => benchInPage(page, game, DEPTH);
    expect(await site(), 'both builds search the same nodes').toBe(native());
    await printRates(game, [
      { name: 'Riverrook, native', search: native, seconds: secondsOfChildren },
      { name: 'Riverrook in Chromium', search: site, seconds },
      ...(game === 'chess' ? [{ name: 'Stockfish.js in Chromium', search: () => benchStockfish(page), seconds }] : []),
    ]);
  }
});
