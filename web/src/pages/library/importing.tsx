import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api, ApiError } from '../../api/http';
import { shownGame } from '../../app/router';
import { formatNumber, t } from '../../i18n';
import { errorText } from '../../i18n/words';
import { IconButton } from '../../ui/Button';
import { checkSize } from '../../ui/files';

/** The sum over the files of one import. */
interface Tally {
  imported: number;
  duplicates: number;
  problems: string[];
  /** The server lists only a file's first problems. */
  problemCount: number;
  /** The counts then miss the games that still fitted, which only the error's text gives. */
  overflowed?: boolean;
}

async function importFiles(files: Blob[]): Promise<Tally> {
  const tally: Tally = { imported: 0, duplicates: 0, problems: [], problemCount: 0 };
  for (const file of files) {
    const named = (problem: string): string => (file instanceof File ? `${file.name}: ${problem}` : problem);
    try {
      const report = await api.importGames(checkSize(file));
      tally.imported += report.imported;
      tally.duplicates += report.duplicates;
      tally.problems.push(...report.warnings.map(named));
      tally.problemCount += report.warning_count;
    } catch (error) {
      tally.problems.push(named(errorText(error, shownGame.value)));
      tally.problemCount += 1;
      if (error instanceof ApiError && error.failure?.code === 'too-many-games') tally.overflowed = true;
    }
  }
  return tally;
}

/** Gives a report to render, and a function that imports files one after another. */
export function useImport(onDone: () => void): [report: VNode, start: (files: Blob[]) => void] {
  const [state, setState] = useState<Tally | 'busy' | null>(null);
  async function start(files: Blob[]): Promise<void> {
    setState('busy');
    setState(await importFiles(files));
    onDone();
  }
  const report = (
    <div role="status">
      {state === 'busy' && <p class="import-report busy">{t('library.importing')}</p>}
      {state && state !== 'busy' && <Report tally={state} onClose={() => setState(null)} />}
    </div>
  );
  return [report, (files) => void start(files)];
}

function Report({ tally, onClose }: { tally: Tally; onClose: () => void }): VNode {
  const { imported, duplicates, problems, problemCount, overflowed } = tally;
  return (
    <div class="import-report">
      <p>
        <b>{overflowed ? t('error.too-many-games') : t('library.imported', { number: formatNumber(imported) })}</b>{' '}
        {duplicates > 0 && t('library.duplicates', { number: formatNumber(duplicates) })}
      </p>
      <IconButton icon={X} label={t('common.close')} onClick={onClose} />
      {problemCount > 0 && (
        <details open={problemCount <= 5}>
          <summary>{t('library.problems', { number: formatNumber(problemCount) })}</summary>
          <ul>
            {problems.map((problem, index) => (
              <li key={index}>{problem}</li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}
