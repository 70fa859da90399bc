/** Puts an analysis in the library: over the game that it was opened from, or as a new one. */

import { useEffect, useRef, useState } from 'preact/hooks';
import type { Entry, GameRecord, Side } from '../../api/generated';
import { api, ApiError } from '../../api/http';
import { navigate, pageUrl } from '../../app/router';
import { recordOfTree, type Tree } from '../../game/tree';
import { t } from '../../i18n';
import { report, toast } from '../../ui/notices';
import { warn } from './record-files';
import { library } from './requests';
import { nameOfRecord, storedOf } from './study';
import { withTitle } from './tags';
import type { OpenStudy } from './useStudy';

/** The dialogs about the record. `stale` and `gone` follow a save that was refused. */
export type Question = 'tags' | 'copy' | 'versions' | 'review' | 'stale' | 'gone';

export interface Saving {
  busy: boolean;
  question?: Question;
  /** Opens a dialog, or closes it. */
  ask: (question?: Question) => void;
  save: () => void;
  /** From then on the page edits the copy. Rejects, and changes nothing, if it is refused. */
  saveCopy: (title: string, collection?: number) => Promise<void>;
  /** A review is kept with its game, so the game must be in the library. */
  review: () => void;
  saveAndReview: () => void;
  reviewAsSaved: () => void;
}

interface Saved {
  entry: Entry;
  wasThere: boolean;
}

/** What was only opened, from a file or a link, may be in the library already. An import finds that out. */
async function addUnlessThere(record: GameRecord): Promise<Saved> {
  const { first, imported } = await api.importGames(await api.writeRecord(record));
  const entry = first === null ? undefined : await library.open(first);
  // One that has been saved over is no longer the same game.
  if (entry?.versions.length === 0) return { entry, wasThere: imported === 0 };
  return { entry: await library.add({ record }), wasThere: false };
}

async function write({ tree, stored, changed }: OpenStudy): Promise<Saved> {
  const record = recordOfTree(tree);
  if (stored) {
    const { revision, mark } = storedOf(await library.open(stored.id));
    if (revision === stored.revision && mark !== (stored.mark ?? mark))
      throw new ApiError({ code: 'not-found', error: 'another game has its place' });
    const entry = await library.save(stored.id, { revision: stored.revision, record });
    return { entry, wasThere: entry.revision === stored.revision };
  }
  return changed ? { entry: await library.add({ record }), wasThere: false } : addUnlessThere(record);
}

function tell({ entry: { record, losses }, wasThere }: Saved): void {
  if (losses.length > 0) warn(t('analyse.losses'), losses);
  else toast(wasThere ? t('analyse.alreadySaved') : t('analyse.saved', { name: nameOfRecord(record) }));
}

export function useSaving(study: OpenStudy, side: Side): Saving {
  const { tree, stored, changed } = study;
  const [busy, setBusy] = useState(false);
  const [asked, setAsked] = useState<{ question?: Question; tree: Tree }>();
  const ask = (question?: Question): void => setAsked({ question, tree });
  const shown = useRef(tree);
  shown.current = tree;

  // An effect, so that the history entry knows of the save first.
  const [reviewed, setReviewed] = useState<{ game: string; id?: number }>();
  const openReview = (id?: number): void => setReviewed({ game: tree.game, id });
  useEffect(() => {
    if (reviewed) navigate(pageUrl('/review', { ...reviewed, side: side === 'black' && side }));
  }, [reviewed]);

  function explain(error: unknown): void {
    const code = stored && shown.current === tree && error instanceof ApiError && error.failure?.code;
    if (code === 'stale') ask('stale');
    else if (code === 'not-found') ask('gone');
    else report(error);
  }

  function saveAnd(next: (saved: Saved) => void): void {
    ask();
    setBusy(true);
    void write(study)
      .then((saved) => {
        study.markSaved(storedOf(saved.entry, stored?.search));
        next(saved);
      }, explain)
      .finally(() => setBusy(false));
  }

  function saveAndReview(): void {
    saveAnd((saved) => {
      if (!saved.wasThere) tell(saved);
      openReview(saved.entry.summary.id);
    });
  }

  async function saveCopy(title: string, collection?: number): Promise<void> {
    setBusy(true);
    const record = { ...recordOfTree(tree), tags: withTitle(tree.tags, title) };
    const entry = await library.add({ record, collection_id: collection }).finally(() => setBusy(false));
    tree.tags = withTitle(tree.tags, title);
    study.markSaved(storedOf(entry));
    tell({ entry, wasThere: false });
  }

  function review(): void {
    if (!stored) saveAndReview();
    else if (changed) ask('review');
    else openReview(stored.id);
  }

  return {
    busy,
    question: asked?.tree === tree ? asked.question : undefined,
    ask,
    save: () => saveAnd(tell),
    saveCopy,
    review,
    saveAndReview,
    reviewAsSaved: () => openReview(stored?.id),
  };
}
