import { expect, test } from 'vitest';
import { proseOf, shownComment, withProse } from './comments';

test('a signature is hidden and unread text is spelled out', () => {
  expect(shownComment('[%review cp=12]', 'Not read:')).toBe('');
  const comment = 'Mine [%unread variation illegal 2... Nf5 &#123;why&#125;] [%review]';
  expect(shownComment(comment, 'Not read:')).toBe('Mine Not read: 2... Nf5 {why}');
});

test('an edit changes the prose and keeps the commands', () => {
  const [unread, signature] = ['[%unread illegal 2... Nf5 $& d4]', '[%review text=4/00ff]'];
  const comment = `${unread} Bad. ${signature}`;
  expect(proseOf(comment)).toBe('Bad.');
  expect(withProse(comment, 'Bad. ')).toBe(comment);
  expect(withProse(comment, 'Mine. Bad.')).toBe(`Mine. Bad. ${signature} ${unread}`);
  expect(withProse(unread, '')).toBe(unread);
  expect(withProse('Mine', ' ')).toBeUndefined();
});
