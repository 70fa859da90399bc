/** What an experiment has found so far. */

import type { LabRun, Method, Position } from '../../../api/generated';
import type { Update } from '../useRun';

type Event<Name> = Extract<Update<'experiment'>, { event: Name }>;

export interface Results {
  rows: LabRun[];
  skipped: Event<'skipped'>[];
  bestCase: Event<'begun'>['best_case'];
  /** The search that was running at the last word from the server. */
  progress?: Event<'running'>;
  end?: Event<'done'>;
}

export function resultsOf(updates: Update<'experiment'>[]): Results {
  const results: Results = { rows: [], skipped: [], bestCase: [] };
  for (const update of updates) {
    if (update.event === 'begun') results.bestCase = update.best_case;
    else if (update.event === 'row') results.rows.push(update.run);
    else if (update.event === 'skipped') results.skipped.push(update);
    else if (update.event === 'running') results.progress = update;
    else results.end = update;
  }
  return results;
}

/** At the deepest depth that both reached, the share of minimax's leaves that another algorithm needed. */
export function savingOf(rows: LabRun[], algorithm: Method): { depth: number; share: number } | undefined {
  const savings = rows.flatMap(({ algorithm: name, depth, leaves }) => {
    const all = rows.find((row) => row.algorithm === 'minimax' && row.depth === depth)?.leaves;
    return name === algorithm && leaves && all && leaves < all ? { depth, share: leaves / all } : [];
  });
  return savings.at(-1);
}

const CSV_COLUMNS = [
  'algorithm',
  'eval',
  'depth',
  'move',
  'cp',
  'mate',
  'nodes',
  'leaves',
  'internal',
  'cutoffs',
  'branching',
  'seconds',
] as const;

/** As `riverrook lab --csv` writes it. A score fills either `cp` or `mate`. */
export function csvOf(rows: LabRun[]): string {
  const lines = rows.map(({ score, branching, seconds, ...row }) => {
    const cells = { ...row, cp: '', mate: '', ...score, branching: branching?.toFixed(4), seconds: seconds.toFixed(6) };
    return CSV_COLUMNS.map((column) => cells[column]);
  });
  return [CSV_COLUMNS, ...lines].map((cells) => `${cells.join(',')}\n`).join('');
}

export function jsonOf({ game, fen }: Pick<Position, 'game' | 'fen'>, runs: LabRun[]): string {
  return JSON.stringify({ game, fen, runs });
}
