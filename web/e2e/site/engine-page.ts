import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type * as Module from '#wasm/riverrook.js';
import { type Page, test as base } from '@playwright/test';
import { FileServer } from '../file-server.ts';

export const ROOT = join(import.meta.dirname, '../../..');
export const GAMES = ['chess', 'xiangqi'];

declare const engine: typeof Module;

/** Its page is empty but for the module that `scripts/site` last built, and can fetch the checkout's files. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const checkout = new FileServer();
    checkout.folder = ROOT;
    await checkout.start();
    await page.route(checkout.url, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
    await page.goto(checkout.url);
    await page.evaluate(loadEngine, GAMES.flatMap(dataFiles));
    await use(page);
    await checkout.kill();
  },
});

function dataFiles(game: string): string[] {
  const tables = readdirSync(join(ROOT, 'crates/engine/endings', game));
  return [`networks/${game}.nnue`, ...tables.map((table) => `endings/${game}/${table}`)];
}

async function loadEngine(names: string[]): Promise<void> {
  const read = async (path: string) => new Uint8Array(await (await fetch(path)).arrayBuffer());
  const files = new Map<string, Uint8Array>();
  for (const name of names) files.set(name, await read(`crates/engine/${name}`));
  const loaded = (await import(`${location.href}target/site-wasm/riverrook.js`)) as typeof Module;
  await loaded.default({ module_or_path: await WebAssembly.compile(await read('target/site-wasm/riverrook_bg.wasm')) });
  loaded.start({ data: (name: string) => files.get(name) } as Module.Page);
  Object.assign(globalThis, { engine: loaded });
}

/** The nodes of `bench` in the browser. */
export function benchInPage(page: Page, game: string, depth: number): Promise<number> {
  return page.evaluate(([game, depth]) => engine.bench(game, depth), [game, depth] as const);
}

export function benchNatively(program: string, game: string, depth: number): number {
  const flags = ['--json', '--game', game, '--depth', String(depth)];
  const report = JSON.parse(execFileSync(program, ['bench', ...flags], { encoding: 'utf8' })) as { nodes: number };
  return report.nodes;
}
