import type { Page } from '@playwright/test';
import type { GameList, ReadRecord } from '../../src/api/generated/index.ts';
import { expect, MAIN_JOB, test } from '../fixtures.ts';
import { test as testOffline, untilStored } from './fixtures.ts';

const GAME = '[Game "Chinese Chess"]\n[Red "吕钦"]\n\n1. 炮二平五 {中炮} *\n';
const UTF_16 = Buffer.from(`\uFEFF${GAME}`, 'utf16le');

/** Posts a file, or an object as JSON, and gives the answer's bytes. */
async function post(page: Page, address: string, body: Buffer | object): Promise<Buffer> {
  await page.waitForFunction(() => 'riverrook' in window);
  const sent = [address, Buffer.isBuffer(body) ? [...body] : body] as const;
  const answer = await page.evaluate(async ([address, body]) => {
    const content = Array.isArray(body) ? new Blob([Uint8Array.from(body as number[])]) : body;
    return [...new Uint8Array(await (await window.riverrook.send('POST', address, content)).arrayBuffer())];
  }, sent);
  return Buffer.from(answer);
}

async function read(page: Page, file: Buffer, query = ''): Promise<ReadRecord> {
  return JSON.parse((await post(page, `/api/records/read?${query}`, file)).toString()) as ReadRecord;
}

testOffline('other encodings are read and written, offline too', MAIN_JOB, async ({ page, visitor, host }) => {
  await visitor.open('/play');
  await untilStored(page);
  await host.kill();

  const { record } = await read(page, UTF_16);
  expect(record.tags).toContainEqual(['Red', '吕钦']);
  const xqf = await post(page, '/api/records/write?format=xqf', record);
  expect(new TextDecoder('gbk').decode(xqf)).toMatch(/吕钦.*中炮/s);
  expect((await read(page, xqf)).record.nodes).toEqual(record.nodes);
  const damaged = await read(page, Buffer.from('1. e4 {\xFF} *', 'latin1'), 'encoding=big5');
  expect(damaged.warnings).toEqual([expect.stringContaining('Big5')]);
});

test('without the tables, only UTF-8 is imported', async ({ page, context, visitor, expectedErrors }) => {
  expectedErrors.push(/net::ERR_/, /could not be fetched/);
  await context.route('**/assets/encodings-*.bin', (route) => route.abort());
  await visitor.open('/library');
  await expect(post(page, '/api/import', UTF_16)).rejects.toThrow('encodings could not be fetched');
  await post(page, '/api/import', Buffer.from(GAME.replace('吕钦', '胡荣华')));

  await context.unrouteAll();
  await post(page, '/api/import', UTF_16);
  const { games } = await visitor.api.get<GameList>('/api/games');
  expect(games.map(({ white }) => white).sort()).toEqual(['吕钦', '胡荣华']);
});
