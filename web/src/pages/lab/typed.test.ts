import { expect, test } from 'vitest';
import { ApiError } from '../../api/http';
import { GAMES } from '../../game/games';
import { gameFitting, movesIn, refusalText } from './typed';

test.each([
  ['1. e4 e5 2. Nf3', 'e4 e5 Nf3'],
  [' 1.e4, 1...e5 2.Nf3 2. ... Nc6 3… a6 ', 'e4 e5 Nf3 Nc6 a6'],
  ['10.0-0 0-0-0', '0-0 0-0-0'],
  ['1. C2.5 H8+7 2.炮二平五 15.4', 'C2.5 H8+7 炮二平五 15.4'],
])('the moves in "%s" are %s', (typed, moves) => {
  expect(movesIn(typed)).toEqual(moves.split(' '));
});

test('a FEN chooses the game whose board it fits', () => {
  expect(gameFitting(GAMES.xiangqi.startFen, 'chess')).toBe('xiangqi');
  expect(gameFitting(GAMES.chess.startFen, 'xiangqi')).toBe('chess');
  expect(gameFitting('4k4/9/9/9/9/9/9/9/3K5 w', 'xiangqi')).toBe('xiangqi');
});

test('a refused move is named', () => {
  const refusal = new ApiError({ code: 'illegal-move', error: 'move 3 of the list: "Nf6" is illegal here; try Nf3' });
  expect(refusalText(refusal, 'chess', ['Nf3', 'f6', 'Nf6'])).toBe('“Nf6”: That is not a legal move.');
  expect(refusalText(new ApiError(), 'chess', ['e4'])).not.toContain('e4');
});
