import { describe, expect, test } from 'vitest';
import type { GameRecord, Ply } from '../api/generated';
import { gameOfFen, plyOf, readPlacement, writePlacement } from './fen';
import { advantage, formatResult, formatScore, formatTime } from './format';
import { GAME_NAMES, GAMES } from './games';
import { cellOf, range, screenRows } from './squares';
import {
  addLine,
  cut,
  endOfLine,
  follow,
  makeMainLine,
  movesTo,
  promote,
  recordOfTree,
  specOf,
  treeOfRecord,
} from './tree';

describe.each(GAME_NAMES)('%s', (game) => {
  const { startFen } = GAMES[game];

  test('a placement is written as it was read', () => {
    expect(writePlacement(game, readPlacement(game, startFen))).toBe(startFen.split(' ')[0]);
    expect(gameOfFen(startFen)).toBe(game);
  });

  test.each(['white', 'black'] as const)('each square is found where it is drawn for %s', (side) => {
    screenRows(game, side).forEach((squares, row) => {
      squares.forEach((square, column) => expect(cellOf(game, square, side)).toEqual({ column, row }));
    });
  });
});

test('xiangqi ranks count from 0, and what does not fit is left out', () => {
  expect(readPlacement('xiangqi', GAMES.xiangqi.startFen).get('h2')).toEqual({ side: 'white', role: 'c' });
  expect([...readPlacement('chess', ' 7kq/x<K w').keys()]).toEqual(['h8', 'c7']);
});

test('plies count on from the move number', () => {
  expect(['8/8 w - - 0 1', '8/8 b - - 0 30', '9/9 b', '9/9 r - - 0 0'].map(plyOf)).toEqual([0, 59, 1, 0]);
});

test('times, scores and results are formatted', () => {
  const times = [formatTime(-5), formatTime(7380, true), formatTime(247_000), formatTime(3_847_000)];
  expect(times).toEqual(['0:00', '0:07.3', '4:07', '1:04:07']);
  expect([{ cp: 35 }, { cp: -120 }, { cp: 0 }, { mate: -3 }].map(formatScore)).toEqual([
    '+0.35',
    '−1.20',
    '0.00',
    '#−3',
  ]);
  expect([advantage({ mate: 0, winner: 'white' }), advantage({ mate: 0, winner: 'black' })]).toEqual([1, -1]);
  expect(formatResult('1/2-1/2')).toBe('½–½');
});

describe('a tree', () => {
  const ply = (move: string): Ply => ({ move, text: move, fen: `after ${move}`, check: false, captured: null });
  const empty: GameRecord = {
    ...{ game: 'chess', chess960: false, start_fen: GAMES.chess.startFen },
    ...{ tags: [], result: '*', comment: null, nodes: [] },
  };
  function treeOf(...lines: string[]) {
    const tree = treeOfRecord(empty);
    for (const line of lines) addLine(tree.root, line.split(' ').map(ply));
    return { tree, at: (line: string) => follow(tree.root, line.split(' ')) };
  }
  const mainLine = ({ tree }: ReturnType<typeof treeOf>) => movesTo(endOfLine(tree.root)).join(' ');

  test('promotes one fork at a time, or all the way', () => {
    const made = treeOf('a b', 'c d', 'c e f');
    promote(made.at('c e f'));
    expect(mainLine(made)).toBe('a b');
    promote(made.at('c e f'));
    expect(mainLine(made)).toBe('c e f');
    makeMainLine(made.at('a b'));
    makeMainLine(made.at('c d'));
    expect(mainLine(made)).toBe('c d');
  });

  test('puts back what was cut, without doubling a move that was played again', () => {
    const made = treeOf('a b c', 'a d');
    const restore = cut(made.at('a b'));
    expect(mainLine(made)).toBe('a d');
    addLine(made.at('a'), [ply('b')]);
    restore();
    expect(made.at('a').children.map(({ move }) => move)).toEqual(['b', 'd']);
    expect(mainLine(made)).toBe('a b c');
  });

  test('keeps its comments and variations in a record, however long', () => {
    const { tree, at } = treeOf(range(20_000).join(' '), '0 x y');
    at('0 x').comment = 'why not';
    const copy = treeOfRecord(recordOfTree(tree));
    expect(follow(copy.root, ['0', 'x', 'y']).parent?.comment).toBe('why not');
    expect(endOfLine(copy.root).ply).toBe(20_000);
  });

  test('names a position from the last null move on', () => {
    const { tree, at } = treeOf('a 0000 b');
    expect(specOf(tree, at('a 0000 b'))).toMatchObject({ fen: 'after 0000', moves: ['b'] });
  });
});
