import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Entry } from '../../../api/generated';
import { shownLanguage, t } from '../../../i18n';
import { Button } from '../../../ui/Button';
import { Dialog } from '../../../ui/Dialog';
import { useLoaded } from '../../../ui/hooks';
import { report, toast } from '../../../ui/notices';
import { InlineError } from '../../../ui/Problem';
import { library } from '../requests';
import { type Stored, studyOfEntry } from '../study';
import { ta } from '../texts';
import type { OpenStudy } from '../useStudy';

interface Props {
  study: OpenStudy;
  stored: Stored;
  onClose: () => void;
}

export function VersionsDialog({ study, stored: { id, search }, onClose }: Props): VNode {
  const [error, setError] = useState<unknown>(null);
  const [busy, setBusy] = useState(false);
  // A refusal may mean that the list is out of date.
  const { value: entry, error: listError } = useLoaded(() => library.open(id), [error]);

  async function revert({ revision }: Entry, version: number): Promise<Entry> {
    const reverted = await library.revert(id, { revision, version });
    study.replace(studyOfEntry(reverted, search));
    return reverted;
  }

  async function bringBack(present: Entry, version: number, number: number): Promise<void> {
    setBusy(true);
    const reverted = await revert(present, version).finally(() => setBusy(false));
    const undo = (): void => void revert(reverted, present.revision).catch(report);
    toast(ta('versions.restored', { number }), reverted.revision === present.revision ? {} : { undo });
  }

  return (
    <Dialog title={t('analyse.versions')} onClose={onClose}>
      {entry && <p class="aside">{ta(entry.versions.length > 0 ? 'versions.about' : 'versions.none')}</p>}
      <InlineError error={error ?? listError} />
      <ul class="versions">
        {entry?.versions.map(({ revision, saved_at }, index) => {
          const number = entry.versions.length - index;
          const time = new Date(1000 * saved_at);
          return (
            <li key={revision}>
              <p>
                <b>{ta('versions.name', { number })}</b>{' '}
                <span class="aside">
                  {time.toLocaleString(shownLanguage.value, { dateStyle: 'medium', timeStyle: 'medium' })}
                </span>
              </p>
              <Button
                label={ta('versions.restore')}
                disabled={busy}
                onClick={() => void bringBack(entry, revision, number).catch(setError)}
              />
            </li>
          );
        })}
      </ul>
    </Dialog>
  );
}
