import { expect, test } from 'vitest';
import { readPlacement } from '../../game/fen';
import { edited, type Setup } from './setup';

test('an edit drops the en passant square and the rights that lost their rook', () => {
  const setup: Setup = { game: 'chess', chess960: false, fen: 'r3k2r/8/8/8/4P3/8/8/R3K2R b KQk e3 0 12' };
  const placement = readPlacement('chess', setup.fen);
  placement.delete('h1');
  expect(edited(setup, { placement }).fen).toBe('r3k2r/8/8/8/4P3/8/8/R3K3 b Qk - 0 1');
});

test('Chess960 rights named by file survive an edit', () => {
  const setup: Setup = { game: 'chess', chess960: true, fen: 'rk3r2/8/8/8/8/8/8/RK3R2 w Fa - 0 1' };
  expect(edited(setup, { turn: 'black' }).fen).toBe('rk3r2/8/8/8/8/8/8/RK3R2 b Kq - 0 1');
});
