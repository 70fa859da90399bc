import { expect, test } from 'vitest';
import type { LabRun } from '../../../api/generated';
import { csvOf, jsonOf } from './results';

const RUN: LabRun = {
  algorithm: 'minimax',
  eval: 'tables',
  depth: 2,
  move: 'b8c6',
  text: 'Nc6',
  score: { cp: -10 },
  nodes: 621,
  leaves: 600,
  internal: 21,
  cutoffs: 0,
  branching: 620 / 21,
  seconds: 0.000287592,
};

test('the CSV keeps centipawns and mates in columns of their own', () => {
  const uncounted = { leaves: null, internal: null, cutoffs: null, branching: null };
  const rows: LabRun[] = [
    RUN,
    { ...RUN, ...uncounted, algorithm: 'engine', score: { mate: -2 } },
    { ...RUN, move: null, score: { mate: 0, winner: 'black' }, branching: 0, seconds: 4e-7 },
  ];
  expect(csvOf(rows).split('\n')).toEqual([
    'algorithm,eval,depth,move,cp,mate,nodes,leaves,internal,cutoffs,branching,seconds',
    'minimax,tables,2,b8c6,-10,,621,600,21,0,29.5238,0.000288',
    'engine,tables,2,b8c6,,-2,621,,,,,0.000288',
    'minimax,tables,2,,,0,621,600,21,0,0.0000,0.000000',
    '',
  ]);
});

test('the JSON says which position was searched', () => {
  const position = { game: 'chess', fen: '7k/8/8/3p4/4P3/8/8/K7 w - - 0 1' } as const;
  expect(JSON.parse(jsonOf(position, [RUN]))).toEqual({ ...position, runs: [RUN] });
});
