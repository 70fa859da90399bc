/** Keeps an analysis safe: in the history entry for a reload and Back, and as a draft once there is work in it. */

import { useLayoutEffect, useMemo } from 'preact/hooks';
import { keepInHistory, showInAddress } from '../../app/router';
import { movesTo, recordOfTree } from '../../game/tree';
import { t } from '../../i18n';
import { toast } from '../../ui/notices';
import { deleteDraft, isWorthKeeping, keepDraft, newDraftName } from './drafts';
import { addressOfStudy, nameOfRecord, type SavedStudy, type Study } from './study';

export interface Keeping {
  /** The library now has the analysis, so its draft can go. */
  markSaved: () => void;
  /** Another analysis is about to take this one's place. */
  leave: () => void;
}

/** Browsers ration changes to the address, and a held arrow key would use up the ration. */
const ADDRESS_DELAY = 120;

/** `edits` counts the changes made to the study's tree in place. */
export function useKeeping(study: Study, edits: number): Keeping {
  const { tree, notation, start: node, draft, stored, changed } = study;
  const record = useMemo(() => recordOfTree(tree), [tree, edits, notation, stored]);
  const kept = useMemo(() => ({ draft, edits, stored, failed: false }), [tree]);
  const snapshot = (): SavedStudy => ({
    version: 1,
    record,
    notation,
    path: movesTo(node),
    draft: kept.draft,
    stored,
    changed,
  });
  const writeHistory = (): void => showInAddress('/analyse', addressOfStudy(study), snapshot());

  function replaceDraft(name?: string): void {
    if (kept.draft) deleteDraft(kept.draft);
    kept.draft = name;
    kept.failed = false;
  }

  useLayoutEffect(() => {
    // What was opened and not changed can be opened again.
    if (edits === kept.edits && stored === kept.stored) return;
    Object.assign(kept, { edits, stored });
    const name = newDraftName();
    if (!changed || !isWorthKeeping(snapshot())) replaceDraft();
    else if (keepDraft({ ...snapshot(), draft: name })) replaceDraft(name);
    else if (!kept.failed) {
      kept.failed = true;
      toast(t('analyse.notKept'), { failed: true });
    }
  }, [edits, stored]);

  // At once, since the page may be left right after a save, or reloaded right after the first edit.
  useLayoutEffect(() => {
    if (stored) writeHistory();
  }, [stored, changed]);

  useLayoutEffect(() => {
    const timer = setTimeout(writeHistory, ADDRESS_DELAY);
    const onUnload = (event: Event): void => {
      writeHistory();
      if (kept.failed) event.preventDefault();
    };
    addEventListener('beforeunload', onUnload);
    return () => {
      clearTimeout(timer);
      removeEventListener('beforeunload', onUnload);
    };
  }, [record, node]);

  return {
    markSaved: () => {
      // A save takes a while, and the analysis may have gone on since.
      if (kept.edits === edits) replaceDraft();
    },
    leave: () => {
      writeHistory();
      keepInHistory();
      if (kept.draft) toast(t('analyse.kept', { name: nameOfRecord(record) }));
    },
  };
}
