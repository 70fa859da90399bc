import type { VNode } from 'preact';
import type { LabRun, Method } from '../../../api/generated';
import { formatNumber, t } from '../../../i18n';
import { formatDuration, text } from '../texts';
import { LogChart, type Series, Swatch } from './LogChart';
import type { Results } from './results';

interface Props {
  results: Results;
  algorithms: Method[];
  lastDepth: number;
}

/** Powers of ten would not stay round in minutes. */
function formatTimeGuide(seconds: number): string {
  const [amount, unit] = seconds < 1 ? [seconds * 1000, 'millisecond'] : [seconds, 'second'];
  return formatNumber(amount, { style: 'unit', unit, unitDisplay: 'narrow' });
}

export function Charts({ results: { rows, bestCase, progress }, algorithms, lastDepth }: Props): VNode {
  const seriesOf = (measure: (row: LabRun) => number): Series[] =>
    algorithms.map((name) => ({
      name,
      label: t(`algorithm.${name}`),
      points: rows.filter((row) => row.algorithm === name).map((row) => ({ depth: row.depth, value: measure(row) })),
    }));

  const best: Series = {
    name: 'best-case',
    label: text('depth.bestCase'),
    points: bestCase.map(({ depth, leaves }) => ({ depth, value: leaves })),
  };
  const leaves = [...seriesOf((row) => row.leaves ?? row.nodes), best];
  const times = seriesOf((row) => row.seconds);
  if (progress) {
    const running = times.find(({ name }) => name === progress.algorithm);
    running?.points.push({ depth: progress.depth, value: progress.seconds, growing: true });
  }

  return (
    <>
      <ul class="legend">
        {leaves.map(({ name, label }) => (
          <li key={name}>
            <Swatch name={name} />
            {name === 'engine' ? text('depth.engineNodes') : label}
          </li>
        ))}
      </ul>
      <div class="charts">
        <LogChart
          title={text('depth.leavesChart')}
          series={leaves}
          lastDepth={lastDepth}
          least={[10, 1000]}
          formatGuide={(value) => formatNumber(value, { notation: 'compact' })}
          formatPoint={formatNumber}
        />
        <LogChart
          title={text('depth.timeChart')}
          series={times}
          lastDepth={lastDepth}
          least={[1e-4, 1e-2]}
          formatGuide={formatTimeGuide}
          formatPoint={formatDuration}
        />
      </div>
    </>
  );
}
