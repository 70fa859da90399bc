import { expect, test } from 'vitest';
import { ApiError } from '../../api/http';
import { entryErrorText, movesIn } from './typed';

test.each([
  ['1. e4 e5 2. Nf3', 'e4 e5 Nf3'],
  [' 1.e4, 1...e5 2.Nf3 2. ... Nc6 3… a6 ', 'e4 e5 Nf3 Nc6 a6'],
  ['10.0-0 0-0-0', '0-0 0-0-0'],
  ['1. C2.5 H8+7 2.炮二平五 15.4', 'C2.5 H8+7 炮二平五 15.4'],
])('the moves in "%s" are %s', (typed, moves) => {
  expect(movesIn(typed)).toEqual(moves.split(' '));
});

test('a refused move is named', () => {
  const refusal = new ApiError({ code: 'illegal-move', error: 'any wording', move: 'Nf6' });
  expect(entryErrorText(refusal, 'chess')).toBe('“Nf6”: That is not a legal move.');
  expect(entryErrorText(new ApiError(), 'chess')).not.toContain('“');
});
