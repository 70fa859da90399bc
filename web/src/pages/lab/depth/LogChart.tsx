import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Method } from '../../../api/generated';
import { range } from '../../../game/squares';
import { t } from '../../../i18n';
import { useWidth } from '../useWidth';

export type SeriesName = Method | 'best-case';

export interface Series {
  name: SeriesName;
  label: string;
  /** A `growing` point belongs to a search that is still running. */
  points: { depth: number; value: number; growing?: boolean }[];
}

/** A shape for each series, so that colour is not all that tells them apart. */
const MARKERS: Record<SeriesName, string> = {
  random: 'M-4-1.5h8v3h-8z',
  greedy: 'M-1.5-4h3v8h-3z',
  minimax: 'M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0',
  alphabeta: 'M-3.5-3.5h7v7h-7z',
  ordered: 'M0-5l5 8.5h-10z',
  iterative: 'M0-5l5 5-5 5-5-5z',
  transposition: 'M0 5l5-8.5h-10z',
  quiescence: 'M-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z',
  engine: 'M0-6l1.7 4.3 4.3 1.7-4.3 1.7-1.7 4.3-1.7-4.3-4.3-1.7 4.3-1.7z',
  'best-case': '',
};

const HEIGHT = 270;
const MARGIN = { top: 12, right: 16, bottom: 40, left: 60 };
const MOST_GUIDES = 8;

interface Props {
  title: string;
  series: Series[];
  lastDepth: number;
  /** The axis spans at least this. */
  least: [low: number, high: number];
  formatGuide: (value: number) => string;
  formatPoint: (value: number) => string;
}

/** Values against depth, with each guide line ten times the one below. */
export function LogChart({ title, series, lastDepth, least, formatGuide, formatPoint }: Props): VNode {
  const figure = useRef<HTMLElement>(null);
  const width = useWidth(figure);
  const drawn = series.map((line) => ({ ...line, points: line.points.filter(({ value }) => value > 0) }));
  const powers = [...least, ...drawn.flatMap(({ points }) => points.map(({ value }) => value))].map(Math.log10);
  const [low, high] = [Math.floor(Math.min(...powers)), Math.ceil(Math.max(...powers))];
  const [right, bottom] = [width - MARGIN.right, HEIGHT - MARGIN.bottom];
  const x = (depth: number): number => MARGIN.left + ((depth - 0.75) / (lastDepth - 0.5)) * (right - MARGIN.left);
  const y = (value: number): number => bottom - ((Math.log10(value) - low) / (high - low)) * (bottom - MARGIN.top);
  const labelEvery = Math.ceil((high - low) / MOST_GUIDES);

  return (
    <figure class="chart" ref={figure}>
      <figcaption>{title}</figcaption>
      <svg height={HEIGHT} role="img" aria-label={title}>
        {range(high - low + 1).map((place) => {
          const value = 10 ** (low + place);
          return (
            <g key={value} transform={`translate(0 ${y(value)})`}>
              <path class={place === 0 ? 'axis' : 'guide'} d={`M${MARGIN.left} 0H${right}`} />
              <text class="value" x={MARGIN.left - 8}>
                {place % labelEvery === 0 && formatGuide(value)}
              </text>
            </g>
          );
        })}
        {range(lastDepth).map((place) => (
          <text key={place} x={x(place + 1)} y={bottom + 13}>
            {place + 1}
          </text>
        ))}
        <text x={(MARGIN.left + right) / 2} y={HEIGHT - 9}>
          {t('setup.depth')}
        </text>
        {drawn.map(({ name, label, points }) => (
          <g key={name} data-series={name}>
            <polyline
              points={points
                .flatMap(({ depth, value, growing }) => (growing ? [] : `${x(depth)},${y(value)}`))
                .join(' ')}
            />
            {points.map(({ depth, value, growing }) => (
              <path
                key={depth}
                class={growing ? 'growing' : undefined}
                d={MARKERS[name]}
                transform={`translate(${x(depth)} ${y(value)})`}
              >
                <title>{`${label}, ${t('engine.depth', { depth })}: ${formatPoint(value)}`}</title>
              </path>
            ))}
          </g>
        ))}
      </svg>
    </figure>
  );
}

/** A series' line and shape, to put beside its name. */
export function Swatch({ name }: { name: SeriesName }): VNode {
  return (
    <svg class="swatch" data-series={name} viewBox="-12 -7 24 14" aria-hidden="true">
      <polyline points="-11,0 11,0" />
      <path d={MARKERS[name]} />
    </svg>
  );
}
