/** The two xiangqi piece sets, as SVG in a box of 100 units. */

import glyphs from './glyphs.json' with { type: 'json' };

export const ROLES = ['k', 'a', 'b', 'n', 'r', 'c', 'p'] as const;
type Role = (typeof ROLES)[number];
type Color = 'white' | 'black';

const IVORY = '#fdf3dc';
const INK = { white: '#bf1f1a', black: '#1d2429' };
const LACQUER = {
  white: { light: '#dc4436', face: '#bf2a20', edge: '#7d150f' },
  black: { light: '#47535c', face: '#272f36', edge: '#0e1215' },
};

const CHARACTERS: Record<Color, Record<Role, keyof typeof glyphs>> = {
  white: { k: '帥', a: '仕', b: '相', n: '傌', r: '俥', c: '炮', p: '兵' },
  black: { k: '將', a: '士', b: '象', n: '馬', r: '車', c: '砲', p: '卒' },
};

/** Silhouettes. Lines in `currentColor`, the colour of the disc, cut details out of them. */
const cut = (path: string, width = 2.5): string =>
  `<path d="${path}" fill="none" stroke="currentColor" stroke-width="${width}"/>`;
const line = (path: string, width: number): string =>
  `<path d="${path}" fill="none" stroke="${IVORY}" stroke-width="${width}"/>`;
const ring = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const solid = (path: string): string => `<path d="${path}"/>`;

const PICTURES: Record<Role, string> = {
  k:
    solid('M31 62 24 38l15 9 11-15 11 15 15-9-7 24zM31 65h38v6H31z') +
    line('M50 19v14M44.5 24.5h11', 3.6) +
    cut('M50 53h0', 7),
  a:
    solid('M50 23c7 5 15 7 22 7v18c0 14-9 23-22 29-13-6-22-15-22-29V30c7 0 15-2 22-7z') +
    cut('M40 39l20 20M60 39 40 59', 5),
  b:
    solid(
      'M21 46c0-11 7-18 17-17 4-2 10-1 13 2 15-3 27 3 27 18v21H68V60c-5 2-10 2-15 0v10H43V56c-5 0-10-2-12-5' +
        '-2 5-2 10 2 14l-5 4c-7-6-7-15-7-23z',
    ) +
    cut('M42 35c11-3 14 13 3 16') +
    cut('M32 40h0', 4),
  n:
    solid('M34 73c0-11 10-16 13-25-4 2-7 3-10 6-2 4-6 4-9 2s-4-5-2-8l11-16 1-10 7 6 4-7 3 7c16 3 21 21 19 45z') +
    cut('M41 38h0', 4) +
    cut('M55 35c8 6 10 18 10 32', 2),
  r:
    line(ring(50, 48, 24), 6) +
    line('M50 25v46M27 48h46M34 32l32 32M66 32 34 64', 3.4) +
    solid(ring(50, 48, 7.5)) +
    cut('M50 48h0', 5),
  c:
    '<g transform="rotate(-27 50 46)">' +
    solid('M32 33l39 3v-2h6v17h-6v-2l-39 3a9.5 9.5 0 0 1 0-19z' + ring(21, 42.5, 3.2)) +
    cut('M69.5 33v20', 1.6) +
    '</g>' +
    `<path d="${ring(48, 60, 16)}" fill="currentColor"/>` +
    line(ring(48, 60, 11.5), 4) +
    line('M48 49v22M38.5 54.5l19 11M57.5 54.5l-19 11', 2.4),
  p: solid(ring(50, 33, 9.5)) + line('M40 45.5h20', 4.5) + solid('M44 46h12c0 10 4 15 10 20v6H34v-6c6-5 10-10 10-20z'),
};

function disc(light: string, face: string, edge: string, marking: string): string {
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" stroke-linecap="round" stroke-linejoin="round">` +
    `<linearGradient id="f" x2=".3" y2="1"><stop stop-color="${light}"/><stop offset="1" stop-color="${face}"/></linearGradient>` +
    `<radialGradient id="s"><stop offset=".85" stop-opacity=".4"/><stop offset="1" stop-opacity="0"/></radialGradient>` +
    `<circle cx="50.5" cy="52.5" r="47.5" fill="url(#s)"/>` +
    `<circle cx="50" cy="51" r="44" fill="${edge}"/>` +
    `<circle cx="50" cy="48" r="43.5" fill="url(#f)" stroke="${edge}"/>${marking}</svg>`
  );
}

export function characterPiece(color: Color, role: Role): string {
  const ink = INK[color];
  const outline = glyphs[CHARACTERS[color][role]];
  return disc(
    '#fffaec',
    '#f1dcb0',
    '#a57c45',
    `<circle cx="50" cy="48" r="37.5" fill="none" stroke="${ink}" stroke-width="1.6"/>` +
      `<path transform="translate(50 48) scale(.116)" d="${outline}" fill="${ink}" stroke="${ink}" stroke-width="11"/>`,
  );
}

export function picturePiece(color: Color, role: Role): string {
  const { light, face, edge } = LACQUER[color];
  return disc(
    light,
    face,
    edge,
    `<circle cx="50" cy="48" r="38.5" fill="none" stroke="${IVORY}" stroke-opacity=".45" stroke-width="1.2"/>` +
      `<g fill="${IVORY}" color="${face}">${PICTURES[role]}</g>`,
  );
}
