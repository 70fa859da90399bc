/** Keeps an analysis safe: in the history entry for a reload and Back, and as a draft once there is work in it. */

import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { keepInHistory, showInAddress } from '../../app/router';
import { movesTo, recordOfTree } from '../../game/tree';
import { t } from '../../i18n';
import { toast } from '../../ui/notices';
import { deleteDraft, isWorthKeeping, keepDraft, newDraftName } from './drafts';
import { addressOf, nameOfRecord, type SavedStudy, type Study } from './study';

export interface Keeping {
  /** The library now has the analysis, so its draft can go. */
  markSaved: () => void;
  /** Another analysis is about to take this one's place. */
  leave: () => void;
}

/** Browsers ration changes to the address, and a held arrow key would use up the ration. */
const ADDRESS_DELAY = 120;

/** `edits` counts the changes made to the study's tree in place. */
export function useKeeping({ tree, notation, start: node, draft }: Study, edits: number): Keeping {
  const record = useMemo(() => recordOfTree(tree), [tree, edits, notation]);
  const kept = useMemo(() => ({ draft, edits, failed: false }), [tree]);
  const snapshot = (): SavedStudy => ({ version: 1, record, notation, path: movesTo(node), draft: kept.draft });
  const writeHistory = (): void => showInAddress('/analyse', addressOf(tree, node), snapshot());

  function replaceDraft(name?: string): void {
    if (kept.draft) deleteDraft(kept.draft);
    kept.draft = name;
    kept.failed = false;
  }

  useLayoutEffect(() => {
    // What was opened and not changed can be opened again.
    if (edits === kept.edits) return;
    const name = newDraftName();
    if (!isWorthKeeping(record)) replaceDraft();
    else if (keepDraft({ ...snapshot(), draft: name })) replaceDraft(name);
    else if (!kept.failed) {
      kept.failed = true;
      toast(t('analyse.notKept'), { failed: true });
    }
  }, [edits]);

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

  // The save that ends in `markSaved` takes a while, and the analysis may have gone on since.
  const latestEdits = useRef(edits);
  latestEdits.current = edits;

  return {
    markSaved: () => {
      if (latestEdits.current === edits) replaceDraft();
    },
    leave: () => {
      writeHistory();
      keepInHistory();
      if (kept.draft) toast(t('analyse.kept', { name: nameOfRecord(record) }));
    },
  };
}
