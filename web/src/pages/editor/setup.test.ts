import { expect, test } from 'vitest';
import { readPlacement } from '../../game/fen';
import { edited, type Setup, withPossibleRights } from './setup';

const setup: Setup = { game: 'chess', chess960: false, fen: 'r3k2r/8/8/8/4P3/8/8/R3K2R b KQk e3 0 12' };

test('an edit drops the en passant square, and then the rights that lost their rook', () => {
  const placement = readPlacement('chess', setup.fen);
  placement.delete('h1');
  const mended = withPossibleRights(edited(setup, { placement }), { claimed: 'KQk', possible: 'Qkq' });
  expect(mended.fen).toBe('r3k2r/8/8/8/4P3/8/8/R3K3 b Qk - 0 1');
});

test('a position whose rights are all possible is left alone', () => {
  expect(withPossibleRights(setup, { claimed: 'KQk', possible: 'KQkq' })).toBe(setup);
});
