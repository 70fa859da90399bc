import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { movesTo } from '../../../game/tree';
import { t } from '../../../i18n';
import '../../../styles/record-dialogs.css';
import { Button } from '../../../ui/Button';
import { Dialog } from '../../../ui/Dialog';
import { InlineError } from '../../../ui/Problem';
import { reopen } from '../study';
import { ta } from '../texts';
import type { Saving } from '../useSaving';
import type { OpenStudy } from '../useStudy';
import { CopyDialog } from './CopyDialog';
import { TagsDialog } from './TagsDialog';
import { VersionsDialog } from './VersionsDialog';

interface Props {
  study: OpenStudy;
  saving: Saving;
}

/** The dialog for the question that `saving` asks. */
export function RecordDialog({ study, saving }: Props): VNode | null {
  const { question, ask } = saving;
  const close = (): void => ask();
  if (question === 'tags') return <TagsDialog study={study} onClose={close} />;
  if (question === 'copy') return <CopyDialog study={study} saving={saving} onClose={close} />;
  if (!study.stored) return null;
  if (question === 'versions') return <VersionsDialog study={study} stored={study.stored} onClose={close} />;
  return question === 'review' ? <ReviewDialog saving={saving} /> : <RefusalDialog study={study} saving={saving} />;
}

function ReviewDialog({ saving }: { saving: Saving }): VNode {
  return (
    <Dialog title={ta('saving.review')} onClose={() => saving.ask()} onSubmit={saving.saveAndReview}>
      <p>{ta('saving.reviewText')}</p>
      <div class="dialog-buttons">
        <Button label={ta('saving.reviewSaved')} onClick={saving.reviewAsSaved} />
        <Button label={t('common.save')} look="primary" />
      </div>
    </Dialog>
  );
}

/** The library's game has changed or gone since it was opened. */
function RefusalDialog({ study: { tree, node, stored, replace }, saving: { question, ask } }: Props): VNode {
  const [error, setError] = useState<unknown>(null);
  const isStale = question === 'stale';
  const reload = (): void => void (stored && reopen(stored, tree.game, movesTo(node)).then(replace, setError));
  return (
    <Dialog title={ta(isStale ? 'saving.stale' : 'saving.gone')} onClose={() => ask()} onSubmit={() => ask('copy')}>
      {isStale && <p>{ta('saving.staleText')}</p>}
      <InlineError error={error} />
      <div class="dialog-buttons">
        {isStale && <Button label={ta('saving.reload')} onClick={reload} />}
        <Button label={ta('saving.copy')} look="primary" />
      </div>
    </Dialog>
  );
}
