import type { CSSProperties, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { LabRun, Method } from '../../../api/generated';
import { formatNumber, t } from '../../../i18n';
import { formatDuration, formatValue, text } from '../texts';
import { useWidth } from '../useWidth';
import { Swatch } from './LogChart';
import type { Results } from './results';

const COLUMNS = ['move', 'score', 'nodes', 'leaves', 'internal', 'cutoffs', 'branching', 'time'] as const;
type Column = (typeof COLUMNS)[number];
/** The leaves are the point of the experiment, so they must show without scrolling. */
const NARROW_COLUMNS: Column[] = ['leaves', ...COLUMNS.filter((column) => column !== 'leaves')];
/** In pixels. */
const NARROW_BELOW = 640;
const NONE = '–';

function cellOf(row: LabRun, column: Column): string {
  if (column === 'move') return row.text ?? NONE;
  if (column === 'score') return formatValue(row.score);
  if (column === 'time') return formatDuration(row.seconds);
  const [value, digits] = [row[column], column === 'branching' ? 1 : 0];
  return value === null ? NONE : formatNumber(value, { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

function alignmentOf(column: Column): CSSProperties {
  return { textAlign: column === 'move' ? 'left' : 'right' };
}

/** Depth by depth, so that the algorithms' scores and counts stand above each other. */
export function ResultTable({ results: { rows, skipped } }: { results: Results }): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const narrow = useWidth(scroller) < NARROW_BELOW;
  const columns = narrow ? NARROW_COLUMNS : COLUMNS;
  const depths = [...new Set([...rows, ...skipped].map(({ depth }) => depth))].sort((a, b) => a - b);
  const heads = (depth: number, algorithm: Method): VNode => (
    <>
      <td class="depth">{depth}</td>
      <th scope="row" style={narrow ? { whiteSpace: 'normal', wordBreak: 'keep-all' } : undefined}>
        {!narrow && <Swatch name={algorithm} />}
        {t(`algorithm.${algorithm}`)}
      </th>
    </>
  );
  return (
    <div ref={scroller} class="table-scroller" role="region" aria-label={text('depth.results')} tabIndex={0}>
      <table class="figures results">
        <thead>
          <tr>
            <th scope="col">{t('setup.depth')}</th>
            <th scope="col">{text('field.algorithm')}</th>
            {columns.map((column) => (
              <th key={column} scope="col" style={alignmentOf(column)}>
                {text(`measure.${column}`)}
              </th>
            ))}
          </tr>
        </thead>
        {depths.map((depth) => (
          <tbody key={depth}>
            {rows
              .filter((row) => row.depth === depth)
              .map((row) => (
                <tr key={row.algorithm}>
                  {heads(depth, row.algorithm)}
                  {columns.map((column) => (
                    <td key={column} style={alignmentOf(column)}>
                      {cellOf(row, column)}
                    </td>
                  ))}
                </tr>
              ))}
            {skipped
              .filter((row) => row.depth === depth)
              .map(({ algorithm, estimate }) => (
                <tr key={algorithm}>
                  {heads(depth, algorithm)}
                  <td class="skipped" colSpan={COLUMNS.length}>
                    {text('depth.skipped', { time: formatDuration(estimate) })}
                  </td>
                </tr>
              ))}
          </tbody>
        ))}
      </table>
    </div>
  );
}
