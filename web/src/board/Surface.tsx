/** The empty boards, drawn with one unit to a square. */

import type { VNode } from 'preact';
import glyphs from '../../art/glyphs.json';
import type { GameName, Notation, Side } from '../api/generated';
import { GAMES } from '../game/games';
import { range, screenRows } from '../game/squares';

interface Props {
  game: GameName;
  orientation: Side;
  /** The board is labelled to suit it; without one it is bare. */
  notation?: Notation;
}

const SURFACES: Record<GameName, (props: Props) => VNode> = { chess: ChessSurface, xiangqi: XiangqiSurface };

export function Surface(props: Props): VNode {
  const { files, ranks } = GAMES[props.game];
  const Drawing = SURFACES[props.game];
  return (
    <svg class="surface" viewBox={`0 0 ${files} ${ranks}`} aria-hidden="true">
      <Drawing {...props} />
    </svg>
  );
}

/** Browsers set very small fonts badly, so text is drawn large and scaled down. */
function Label({ x, y, tone, text }: { x: number; y: number; tone: string; text?: string | number }): VNode {
  return (
    <text class={tone} transform={`translate(${x} ${y}) scale(.01)`}>
      {text}
    </text>
  );
}

const DARK_SQUARES = range(64)
  .filter((index) => (index + (index >> 3)) % 2 === 1)
  .map((index) => `M${index % 8} ${index >> 3}h1v1h-1z`)
  .join('');

function ChessSurface({ orientation, notation }: Props): VNode {
  const rows = screenRows('chess', orientation);
  const tone = (index: number): string => (index % 2 === 1 ? 'on-dark' : 'on-light');
  return (
    <>
      <rect class="light-squares" width="8" height="8" />
      <path class="dark-squares" d={DARK_SQUARES} />
      {notation &&
        range(8).map((index) => (
          <g key={index}>
            <Label x={0.1} y={index + 0.14} tone={tone(index)} text={rows[index]?.[0]?.[1]} />
            <Label x={index + 0.9} y={7.86} tone={tone(index + 1)} text={rows[7]?.[index]?.[0]} />
          </g>
        ))}
    </>
  );
}

const RANK_LINES = range(10).map((rank) => `M0 ${rank}h8`);
const FILE_LINES = range(9).map((file) => (file % 8 === 0 ? `M${file} 0v9` : `M${file} 0v4m0 1v4`));
const PALACES = 'M3 0l2 2M5 0 3 2M3 7l2 2M5 7 3 9';

/** The corner marks around the points on which cannons and soldiers start. */
function pointMarks(x: number, y: number): string[] {
  const sides = [-1, 1].filter((dx) => x + dx >= 0 && x + dx <= 8);
  return sides.flatMap((dx) => [-1, 1].map((dy) => `M${x + 0.07 * dx} ${y + 0.21 * dy}v${-0.14 * dy}h${0.14 * dx}`));
}

const POINT_MARKS = [
  ...[2, 7].flatMap((y) => [1, 7].flatMap((x) => pointMarks(x, y))),
  ...[3, 6].flatMap((y) => [0, 2, 4, 6, 8].flatMap((x) => pointMarks(x, y))),
];
const GRID = [...RANK_LINES, ...FILE_LINES, PALACES, ...POINT_MARKS].join('');
const RIVER_NAME = [
  ['楚', 1.55],
  ['河', 2.45],
  ['漢', 5.55],
  ['界', 6.45],
] as const;
const NUMERALS = ['一', '二', '三', '四', '五', '六', '七', '八', '九'] as const;

function Glyph({
  character,
  x,
  y,
  size,
}: {
  character: keyof typeof glyphs;
  x: number;
  y: number;
  size: number;
}): VNode {
  return <path class="glyph" d={glyphs[character]} transform={`translate(${x} ${y}) scale(${size / 500})`} />;
}

function XiangqiSurface({ orientation, notation }: Props): VNode {
  return (
    <g transform="translate(.5 .5)">
      <rect class="plank" x="-.7" y="-.85" width="9.4" height="10.7" rx=".14" />
      <rect class="river" y="4" width="8" height="1" />
      <path class="grid" d={GRID} />
      <rect class="grid rim" x="-.08" y="-.08" width="8.16" height="9.16" />
      {notation && RIVER_NAME.map(([character, x]) => <Glyph key={x} character={character} x={x} y={4.5} size={0.6} />)}
      {notation === 'coordinate' ? (
        <Coordinates orientation={orientation} />
      ) : (
        notation && <FileNumbers orientation={orientation} chinese={notation.startsWith('chinese')} />
      )}
    </g>
  );
}

function Coordinates({ orientation }: { orientation: Side }): VNode {
  const rows = screenRows('xiangqi', orientation);
  return (
    <>
      {rows.map((row, y) => (
        <Label key={y} x={-0.57} y={y} tone="on-plank" text={row[0]?.[1]} />
      ))}
      {rows[0]?.map((square, x) => (
        <Label key={square} x={x} y={9.66} tone="on-plank" text={square[0]} />
      ))}
    </>
  );
}

/** Each side counts the files from its own right; in Chinese, Red does so in characters. */
function FileNumbers({ orientation, chinese }: { orientation: Side; chinese: boolean }): VNode {
  const edge = (side: Side): VNode[] =>
    NUMERALS.map((numeral, index) => {
      const [x, y] = side === orientation ? [8 - index, 9.67] : [index, -0.66];
      return chinese && side === 'white' ? (
        <Glyph key={numeral} character={numeral} x={x} y={y} size={0.27} />
      ) : (
        <Label key={numeral} x={x} y={y} tone="on-plank" text={index + 1} />
      );
    });
  return (
    <>
      <g>{edge('white')}</g>
      <g>{edge('black')}</g>
    </>
  );
}
