import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { serverInfo } from '../../api/socket';
import { formatNumber, t } from '../../i18n';
import { Button, IconButton } from '../../ui/Button';
import { InlineError } from '../../ui/Problem';
import { stopImport, type Tally, tally } from './importing';
import { text } from './texts';

/** A longer list starts closed. */
const SHORT_LIST = 5;

export function ImportStatus(): VNode {
  const sum = tally.value;
  return (
    <div class="import-status">
      {sum?.running && <Progress sum={sum} />}
      <div role="status">{sum && !sum.running && <Report sum={sum} />}</div>
    </div>
  );
}

function filesRead({ filesDone, files }: Tally): string {
  return text('import.files', { done: formatNumber(filesDone), total: formatNumber(files) });
}

function Progress({ sum }: { sum: Tally }): VNode {
  const { files, filesDone, stopAsked, waiting, path } = sum;
  const games = sum.imported + sum.arriving;
  return (
    <div class="import-report">
      <p>
        <b>{t('library.importing')}</b> {files > 1 && filesRead(sum)}{' '}
        {games > 0 && t('library.gameCount', { count: games })}
      </p>
      <Button label={text('import.stop')} disabled={stopAsked} onClick={stopImport} />
      {files > 1 ? (
        <progress aria-label={t('library.importing')} max={files} value={filesDone} />
      ) : (
        <progress key="endless" aria-label={t('library.importing')} />
      )}
      <p class="aside">{stopAsked ? text('import.stopping') : waiting ? text('import.waiting') : path}</p>
    </div>
  );
}

function Report({ sum }: { sum: Tally }): VNode {
  const { imported, duplicates, skipped, problems, problemCount, error } = sum;
  const server = serverInfo.value;
  const isCutShort = sum.filesDone < sum.files;
  return (
    <div class="import-report">
      <p>
        <b>{error ? text('import.halted') : t('library.imported', { number: formatNumber(imported) })}</b>{' '}
        {duplicates > 0 && t('library.duplicates', { number: formatNumber(duplicates) })}
      </p>
      <IconButton icon={X} label={t('common.close')} onClick={() => (tally.value = null)} />
      <InlineError error={error} />
      {isCutShort && <p>{`${filesRead(sum)} ${text('import.resume')}`}</p>}
      <Lines summary={text('import.skipped', { number: formatNumber(skipped.length) })} lines={skipped} />
      <Lines summary={t('library.problems', { number: formatNumber(problemCount) })} lines={problems} />
      {server?.public && (isCutShort || skipped.length > 0) && (
        <p class="aside">{text('import.shared', { size: formatNumber(server.max_upload / 2 ** 20) })}</p>
      )}
    </div>
  );
}

function Lines({ summary, lines }: { summary: string; lines: string[] }): VNode | null {
  if (lines.length === 0) return null;
  return (
    <details open={lines.length <= SHORT_LIST}>
      <summary>{summary}</summary>
      {/* The keyboard can scroll it. */}
      <ul tabIndex={0}>
        {lines.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
    </details>
  );
}
