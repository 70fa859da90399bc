// Writes glyphs.json: outlines of the characters on the xiangqi pieces and board, so that no CJK font is needed.
// Usage: node art/cut-glyphs.js LXGWWenKai-Bold.ttf

import { readFileSync, writeFileSync } from 'node:fs';
import { create } from 'fontkit';

const CHARACTERS = '帥仕相傌俥炮兵將士象馬車砲卒楚河漢界一二三四五六七八九';
/** Each outline is centred on the origin, in an em of this many units. */
const EM = 500;

const font = create(readFileSync(process.argv[2] ?? 'LXGWWenKai-Bold.ttf'));
if (!('unitsPerEm' in font)) throw new Error('expected one font, not a collection');
const scale = EM / font.unitsPerEm;

const outlines = Array.from(CHARACTERS, (character) => {
  const { path, bbox } = font.glyphForCodePoint(character.charCodeAt(0));
  const centred = path.translate(-(bbox.minX + bbox.maxX) / 2, -(bbox.minY + bbox.maxY) / 2).scale(scale, -scale);
  return [character, centred.toSVG().replace(/-?[\d.]+/g, (number) => String(Math.round(Number(number))))];
});
writeFileSync(new URL('glyphs.json', import.meta.url), JSON.stringify(Object.fromEntries(outlines), null, 1) + '\n');
