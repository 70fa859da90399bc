import type { VNode } from 'preact';
import type { Method } from '../../../api/generated';
import { formatNumber, t } from '../../../i18n';
import { formatDuration, formatValue, text } from '../texts';
import { Swatch } from './LogChart';
import type { Results } from './results';

const COUNTS = ['nodes', 'leaves', 'internal', 'cutoffs'] as const;
const COLUMNS = ['move', 'score', ...COUNTS, 'branching', 'time'] as const;
const NONE = '–';

/** Depth by depth, so that the algorithms' scores and counts stand above each other. */
export function ResultTable({ results: { rows, skipped } }: { results: Results }): VNode {
  const depths = [...new Set([...rows, ...skipped].map(({ depth }) => depth))].sort((a, b) => a - b);
  const heads = (depth: number, algorithm: Method): VNode => (
    <>
      <td class="depth">{depth}</td>
      <th scope="row">
        <Swatch name={algorithm} />
        {t(`algorithm.${algorithm}`)}
      </th>
    </>
  );
  return (
    <div class="table-scroller" role="region" aria-label={text('depth.results')} tabIndex={0}>
      <table class="figures results">
        <thead>
          <tr>
            <th scope="col">{t('setup.depth')}</th>
            <th scope="col">{text('field.algorithm')}</th>
            {COLUMNS.map((column) => (
              <th key={column} scope="col">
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
                  <td>{row.text ?? NONE}</td>
                  <td>{formatValue(row.score)}</td>
                  {COUNTS.map((count) => (
                    <td key={count}>{row[count] === null ? NONE : formatNumber(row[count])}</td>
                  ))}
                  <td>
                    {row.branching === null
                      ? NONE
                      : formatNumber(row.branching, { minimumFractionDigits: 1, maximumFractionDigits: 1 })}
                  </td>
                  <td>{formatDuration(row.seconds)}</td>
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
