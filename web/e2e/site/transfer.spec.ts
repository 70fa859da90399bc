import type { GameList } from '../../src/api/generated/index.ts';
import { expect } from '../fixtures.ts';
import { test, untilStored } from './fixtures.ts';

const MEGABYTE = 1_000_000;

function total(files: { bytes: number }[]): number {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}

for (const [game, first, second] of [
  ['chess', 'Nf3', 'Nc3'],
  ['xiangqi', 'H2+3', 'H8+7'],
] as const) {
  test(`a first game of ${game} keeps to the limits on transfer`, async ({ page, visitor, host }) => {
    // The network and the files for working offline are held back, so the first move is made without them.
    const release = host.hold(/\.nnue$|^service-worker/);
    await visitor.open('/play', { game });
    await visitor.type(first);
    const { games } = await visitor.api.get<GameList>('/api/games');
    expect(games).toMatchObject([{ game, plies: 1 }]);
    const untilFirstMove = total(host.sent);

    release();
    await expect(visitor.moves).toHaveCount(2);
    await visitor.type(second);
    await expect(visitor.moves).toHaveCount(4);
    await visitor.press('Resign');
    await visitor.press('Resign');
    await untilStored(page);
    const networks = host.sent.filter(({ name }) => name.endsWith('.nnue'));
    console.log(`${game}: first move ${untilFirstMove} bytes, game ${total(host.sent)}, network ${total(networks)}`);
    expect(networks.map(({ name }) => name)).toEqual([expect.stringContaining(game)]);
    expect(untilFirstMove).toBeLessThan(1.5 * MEGABYTE);
    expect(total(host.sent) - total(networks)).toBeLessThan(2 * MEGABYTE);
  });
}
