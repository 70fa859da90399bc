import { expect, test } from 'vitest';
import type { Judgement, ReviewedMove } from '../../api/generated';
import { nextOf, worthRetrying } from './mistakes';

const game = (...judgements: (Judgement | null)[]) =>
  judgements.map(
    (judgement, index) => ({ judgement, explanation: judgement, side: index % 2 ? 'black' : 'white' }) as ReviewedMove,
  );

test('inaccuracies are retried only by a side that did nothing worse', () => {
  const moves = game('inaccuracy', 'inaccuracy', 'blunder', null, 'mistake', 'inaccuracy');
  expect(worthRetrying(moves, 'white')).toEqual([3, 5]);
  expect(worthRetrying(moves, 'black')).toEqual([2, 6]);
  expect(worthRetrying(moves)).toEqual([3, 5]);
  expect(worthRetrying(game(null, 'blunder'), 'white')).toEqual([]);
});

test('the next mistake after the last is the first', () => {
  expect([0, 3, 4, 9].map((ply) => nextOf([3, 9], ply))).toEqual([3, 9, 9, 3]);
  expect(nextOf([], 0)).toBeUndefined();
});
