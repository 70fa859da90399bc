import { expect, test } from 'vitest';
import { FIRST_TOY, sortedToy } from './toy';

test('moves are sorted for MAX at the root, for MIN below it, and so on', () => {
  expect(sortedToy(FIRST_TOY, 'best').leaves).toEqual([7, 4, 8, 2, 3, 1, 9, 6]);
  expect(sortedToy(FIRST_TOY, 'worst').leaves).toEqual([6, 9, 1, 3, 2, 8, 4, 7]);
});
