/** Opening a pasted, dropped or chosen record, and moving between the games of its file. */

import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api } from '../../api/http';
import type { Tree } from '../../game/tree';
import { t } from '../../i18n';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { TextField } from '../../ui/fields';
import { checkSize, FileButton } from '../../ui/files';
import { toast } from '../../ui/notices';
import { InlineError } from '../../ui/Problem';
import { type Study, studyOfRecord } from './study';

const FAULTS_LISTED = 3;

export interface RecordFile {
  /** The file that is open, and which of its games is on the board. */
  place?: { file: Blob; index: number; count: number; tree: Tree };
  /** Rejects, and changes nothing, if the file cannot be read. */
  open: (file: Blob, index?: number) => Promise<void>;
}

export function warn(heading: string, faults: string[]): void {
  const listed = faults.length > FAULTS_LISTED ? [...faults.slice(0, FAULTS_LISTED), '…'] : faults;
  toast(`${heading} ${listed.join('; ')}`, { failed: true });
}

export function useRecordFile(show: (study: Study) => void): RecordFile {
  const [place, setPlace] = useState<RecordFile['place']>();
  async function open(file: Blob, index = 0): Promise<void> {
    const { record, count, warnings, refused } = await api.readRecord(checkSize(file), { index });
    const study = studyOfRecord(record);
    setPlace({ file, index, count, tree: study.tree });
    show(study);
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
