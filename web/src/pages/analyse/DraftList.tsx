import { Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { GameName } from '../../api/generated';
import { shownLanguage, t } from '../../i18n';
import { IconButton } from '../../ui/Button';
import { toast } from '../../ui/notices';
import { dateOf, deleteDraft, type Draft, draftChanges, keepDraft, listDrafts } from './drafts';
import { nameOfRecord } from './study';

function remove(draft: Draft): void {
  deleteDraft(draft.draft);
  toast(t('common.deleted', { name: nameOfRecord(draft.record) }), { undo: () => keepDraft(draft) });
}

/** The unsaved analyses of one game. */
export function DraftList({ game, onOpen }: { game: GameName; onOpen: (draft: Draft) => void }): VNode | null {
  const listed = useMemo(listDrafts, [draftChanges.value]).filter(({ record }) => record.game === game);
  if (listed.length === 0) return null;
  return (
    <section class="drafts" aria-label={t('analyse.drafts')}>
      <h2>{t('analyse.drafts')}</h2>
      <ul>
        {listed.map((draft) => (
          <li key={draft.draft}>
            <button onClick={() => onOpen(draft)}>
              <b>{nameOfRecord(draft.record)}</b>{' '}
              <span class="aside">
                {dateOf(draft).toLocaleString(shownLanguage.value, { dateStyle: 'medium', timeStyle: 'short' })}
              </span>
            </button>
            <IconButton icon={Trash2} label={t('library.delete')} onClick={() => remove(draft)} />
          </li>
        ))}
      </ul>
    </section>
  );
}
