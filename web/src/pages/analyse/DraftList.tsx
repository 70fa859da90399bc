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

interface Props {
  game: GameName;
  /** Only the unsaved changes to this game of the library. */
  id?: number;
  onOpen: (draft: Draft) => void;
}

/** The unsaved analyses of chess, or of xiangqi. */
export function DraftList({ game, id, onOpen }: Props): VNode | null {
  const listed = useMemo(listDrafts, [draftChanges.value]).filter(({ record, stored }) =>
    id === undefined ? record.game === game : stored?.id === id,
  );
  if (listed.length === 0) return null;
  return (
    <section class={id === undefined ? 'drafts' : 'drafts own'} aria-label={t('analyse.drafts')}>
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
