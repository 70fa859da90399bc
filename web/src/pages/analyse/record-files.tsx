/** Opening a pasted, dropped or chosen record, and moving between the games of its file. */

import { signal } from '@preact/signals';
import { ChevronLeft, ChevronRight } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api } from '../../api/http';
import { formatResult } from '../../game/format';
import type { Tree } from '../../game/tree';
import { t } from '../../i18n';
import { Button, IconButton } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { TextField } from '../../ui/fields';
import { checkSize, FileButton } from '../../ui/files';
import { report, toast } from '../../ui/notices';
import { InlineError } from '../../ui/Problem';
import { playersOf, type Study, studyOfRecord, tagOf } from './study';

const FAULTS_LISTED = 3;

export interface RecordFile {
  /** The file that is open, and which of its games is on the board. */
  place?: { file: Blob; index: number; count: number };
  /** Rejects, and changes nothing, if the file cannot be read. */
  open: (file: Blob, index?: number) => Promise<void>;
}

function warn(heading: string, faults: string[]): void {
  const listed = faults.length > FAULTS_LISTED ? [...faults.slice(0, FAULTS_LISTED), '…'] : faults;
  toast(`${heading} ${listed.join('; ')}`, { failed: true });
}

export function useRecordFile(show: (study: Study) => void): RecordFile {
  const [place, setPlace] = useState<RecordFile['place']>();
  async function open(file: Blob, index = 0): Promise<void> {
    const { record, count, warnings, refused } = await api.readRecord(checkSize(file), { index });
    setPlace({ file, index, count });
    show(studyOfRecord(record));
    if (file !== place?.file && refused.length > 0) warn(t('analyse.refused'), refused);
    // The page itself tells of unread text, in the user's language.
    if (warnings.length > (record.unread?.length ?? 0)) warn(t('analyse.faults'), warnings);
  }
  return { place, open };
}

/** Outside the dialog, so that a stray click beside it does not lose what was typed. */
const typed = signal('');

export function OpenDialog({ open, onClose }: Pick<RecordFile, 'open'> & { onClose: () => void }): VNode {
  const text = typed.value;
  const [error, setError] = useState<unknown>(null);
  function finish(): void {
    typed.value = '';
    onClose();
  }
  const submit = (file?: Blob): void => void (file && open(file).then(finish, setError));
  return (
    <Dialog title={t('analyse.open')} onClose={onClose} onSubmit={() => submit(new Blob([text]))}>
      <TextField
        label={t('analyse.pasteLabel')}
        code
        rows={8}
        value={text}
        onChange={(value) => (typed.value = value)}
      />
      <p class="aside">{t('analyse.pasteHint')}</p>
      <InlineError error={error} />
      <div class="dialog-buttons">
        <FileButton label={t('analyse.chooseFile')} onFiles={([file]) => submit(file)} />
        <Button label={t('analyse.open')} look="primary" disabled={!text.trim()} />
      </div>
    </Dialog>
  );
}

/** The players and event of a record that names them. */
export function RecordCaption({ tree, file: { place, open } }: { tree: Tree; file: RecordFile }): VNode | null {
  const players = playersOf(tree);
  const about = [
    tree.result !== '*' && formatResult(tree.result),
    tagOf(tree, 'Event', 'Title'),
    tagOf(tree, 'Date')?.replaceAll('.??', ''),
  ];
  const several = place && place.count > 1;
  if (!players && !several) return null;

  const turn = (step: number) => (): void => void (place && open(place.file, place.index + step).catch(report));
  return (
    <div class="record-caption">
      <p>
        <b>{players}</b>
        <span>{about.filter(Boolean).join(' · ')}</span>
      </p>
      {several && (
        <>
          <IconButton
            repeatable
            icon={ChevronLeft}
            label={t('analyse.previousGame')}
            disabled={place.index === 0}
            onClick={turn(-1)}
          />
          <span>{`${place.index + 1}/${place.count}`}</span>
          <IconButton
            repeatable
            icon={ChevronRight}
            label={t('analyse.nextGame')}
            disabled={place.index + 1 === place.count}
            onClick={turn(1)}
          />
        </>
      )}
    </div>
  );
}
