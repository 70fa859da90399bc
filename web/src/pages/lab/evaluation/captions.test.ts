import { expect, test } from 'vitest';
import type { LegalMove } from '../../../api/generated';
import { gameOverCaption, heatCaption } from './captions';

test('the heat map says when its tables are not in use', () => {
  expect(heatCaption(320, true)).toMatch(/^This piece is worth 320, plus/);
  expect(heatCaption(320, false)).toMatch(/^The chosen evaluation does not use these tables\. Choose “Piece-square/);
});

test('a finished game says how a search scores it', () => {
  const legal = [{ move: 'a1a2', text: 'Ka2' } as LegalMove];
  expect(gameOverCaption({ game: 'chess', outcome: null, legal })).toBeUndefined();
  expect(gameOverCaption({ game: 'chess', outcome: { result: '0-1', reason: 'checkmate' }, legal: [] })).toBe(
    'Checkmate. The game is over, so a search scores this position by the rules, not by this number.',
  );
  expect(gameOverCaption({ game: 'chess', outcome: { result: '1/2-1/2', reason: 'repetition' }, legal })).toMatch(
    /^Threefold repetition\. The game is over, but the textbook searches ignore this rule/,
  );
});
