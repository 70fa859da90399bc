import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../../i18n';
import { Button } from '../../../ui/Button';
import { Dialog } from '../../../ui/Dialog';
import { TextField } from '../../../ui/fields';
import { useLoaded } from '../../../ui/hooks';
import { InlineError } from '../../../ui/Problem';
import { CollectionField } from '../CollectionField';
import { library } from '../requests';
import { titleOf } from '../tags';
import { ta } from '../texts';
import type { Saving } from '../useSaving';
import type { OpenStudy } from '../useStudy';

interface Props {
  study: OpenStudy;
  saving: Saving;
  onClose: () => void;
}

export function CopyDialog({ study: { tree, stored }, saving, onClose }: Props): VNode {
  const [title, setTitle] = useState(titleOf(tree.tags) ?? '');
  const [chosen, setChosen] = useState(stored?.collection ?? undefined);
  const [error, setError] = useState<unknown>(null);
  const { value: collections = [], current, error: listError } = useLoaded(library.collections, []);
  const isReady = current && !saving.busy;

  function submit(): void {
    // The original's collection may have been deleted.
    const collection = collections.find(({ id }) => id === chosen);
    if (isReady) saving.saveCopy(title.trim(), collection?.id).then(onClose, setError);
  }

  return (
    <Dialog title={t('analyse.saveAs')} onClose={onClose} onSubmit={submit}>
      <TextField label={ta('record.title')} value={title} onChange={setTitle} />
      <CollectionField collections={collections} none={ta('record.noCollection')} value={chosen} onChange={setChosen} />
      <InlineError error={error ?? listError} />
      <div class="dialog-buttons">
        <Button label={t('common.save')} look="primary" disabled={!isReady} />
      </div>
    </Dialog>
  );
}
