import { expect, test } from 'vitest';
import { shownComment } from './comments';

test('a signature is hidden and unread text is spelled out', () => {
  expect(shownComment('[%review cp=12]', 'Not read:')).toBe('');
  const comment = 'Mine [%unread variation illegal 2... Nf5 &#123;why&#125;] [%review]';
  expect(shownComment(comment, 'Not read:')).toBe('Mine Not read: 2... Nf5 {why}');
});
