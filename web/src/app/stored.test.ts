import { expect, test } from 'vitest';
import { parseStored } from './stored';

const defaults = { theme: 'auto', lines: 3 };
const parse = (text: string | null) => parseStored(text, defaults, { theme: ['auto', 'dark'] });

test('sound fields are kept and others fall back', () => {
  expect(parse('{"theme":"dark","lines":"5","later":1}')).toEqual({ theme: 'dark', lines: 3 });
  expect(parse('{"theme":"sepia","lines":5}')).toEqual({ theme: 'auto', lines: 5 });
});

test.each([null, '', '{', 'null', '7', '[1]'])('%j gives the defaults', (text) => {
  expect(parse(text)).toEqual(defaults);
});
