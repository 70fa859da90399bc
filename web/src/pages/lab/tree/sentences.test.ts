import { expect, test } from 'vitest';
import type { Method, SearchTree, TreeNode, TreeStep } from '../../../api/generated';
import { replayOf } from './replay';
import { sentenceOf } from './sentences';

const ROOT: Partial<TreeNode> = { turn: 'white', depth: 1, skipped: [] };

function narrate(algorithm: Method, nodes: Partial<TreeNode>[], steps: Partial<TreeStep>[]): string[] {
  return replayOf({ run: { algorithm }, nodes, steps } as SearchTree).steps.map((step) => sentenceOf(step, algorithm));
}

test('a random move is not told as the best of a search', () => {
  const value = { cp: -20 };
  const nodes = [ROOT, { parent: 0, text: 'f3', value, skipped: [] }];
  const steps: Partial<TreeStep>[] = [
    { reason: 'start', node: 0 },
    { reason: 'first', node: 0, child: 1, value },
    { reason: 'done', node: 0, child: 1, value },
  ];
  expect(narrate('random', nodes, steps)).toEqual([
    'MAX is to move, and picks one of the legal moves at random.',
    '−20 backs up from f3 and is compared with nothing, because no other move is tried.',
    'MAX plays f3, picked at random. Its value, −20, had no part in the choice.',
  ]);
  expect(narrate('greedy', nodes, steps).at(-1)).toMatch(/^The search to depth 1 is complete/);
});

test.each([
  ['checkmate', 'The game is over: MAX is checkmated, so there is no move to search.'],
  ['stalemate', 'The game is over: MAX has no legal move, so there is nothing to search.'],
] as const)('%s at the root leaves nothing to search', (reason, sentence) => {
  expect(narrate('alphabeta', [ROOT], [{ reason, node: 0 }])).toEqual([sentence]);
});
