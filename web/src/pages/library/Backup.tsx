import { DatabaseBackup, Download } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api, ApiError } from '../../api/http';
import type { Local } from '../../api/transport';
import { formatNumber, t } from '../../i18n';
import { Button } from '../../ui/Button';
import { Dialog, useConfirm } from '../../ui/Dialog';
import { FileButton, saveFile } from '../../ui/files';
import { useLoaded } from '../../ui/hooks';
import { toast } from '../../ui/notices';
import { InlineError } from '../../ui/Problem';
import { noteChange } from './requests';
import { text } from './texts';

/** The name under which the installed program looks for it. */
const FILE_NAME = 'library.sqlite';

interface Props {
  local: Local;
  onRestored: () => void;
}

export function BackupButton(props: Props): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={DatabaseBackup} label={text('backup.title')} onClick={() => setOpen(true)} />
      {isOpen && <BackupDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function BackupDialog({ local, onRestored, onClose }: Props & { onClose: () => void }): VNode {
  const [error, setError] = useState<unknown>(null);
  const [isBusy, setBusy] = useState(false);
  const [question, confirm] = useConfirm();
  const isPersistent = useLoaded(async () => navigator.storage.persisted(), []).value;
  const unkept = local.unkept.value;

  function attempt(work: () => Promise<void>): void {
    setError(null);
    setBusy(true);
    void work()
      .catch(setError)
      .finally(() => setBusy(false));
  }

  async function restore(file: File): Promise<void> {
    const theirs = await local.countGames(file).catch((cause: unknown) => {
      const isRefused = cause instanceof ApiError && cause.failure?.code === 'bad-record';
      if (!isRefused) throw cause;
      throw new Error(`${text('backup.noLibrary')} (${cause.message.replace(FILE_NAME, () => file.name)})`);
    });
    const ours = unkept === 'unreadable' ? '?' : formatNumber((await api.games({ limit: 1 })).total);
    const means = text('backup.replaceMeans', { ours, theirs: formatNumber(theirs) });
    if (!(await confirm({ title: text('backup.replaceTitle'), text: means, answer: text('backup.replace') }))) return;
    await local.restore(file);
    onClose();
    onRestored();
    noteChange();
    toast(text('backup.restored'));
  }

  return (
    <>
      <Dialog title={text('backup.title')} onClose={onClose}>
        <p>{unkept ? `${t(`local.${unkept}`)} ${t('local.unkept')}` : text('backup.where')}</p>
        {!unkept && isPersistent === false && <p>{text('backup.mayGo')}</p>}
        <p class="aside">{text('backup.installed')}</p>
        <div class="button-row">
          <Button
            icon={Download}
            look="primary"
            label={text('backup.save')}
            disabled={isBusy}
            onClick={() => attempt(async () => saveFile(await local.backUp(), FILE_NAME))}
          />
          <FileButton label={text('backup.restore')} onFiles={([file]) => file && attempt(() => restore(file))} />
        </div>
        {isBusy && !question && <progress aria-label={text('backup.title')} />}
        <InlineError error={error} />
      </Dialog>
      {question}
    </>
  );
}
