/** Imports files one after another. It goes on while other pages are shown. */

import { signal } from '@preact/signals';
import type { ErrorCode } from '../../api/generated';
import { api, ApiError, isPassing } from '../../api/http';
import { shownGame } from '../../app/router';
import { errorText } from '../../i18n/words';
import { checkSize } from '../../ui/files';
import { noteChange, patiently, shelves } from './requests';
import type { Source } from './sources';
import { text } from './texts';

/** The sum over the files of one import. */
export interface Tally {
  running: boolean;
  stopAsked: boolean;
  /** The server has asked for patience. */
  waiting: boolean;
  files: number;
  filesDone: number;
  /** The file that is being sent. */
  path: string;
  imported: number;
  /** The games that the present file has added so far. */
  arriving: number;
  duplicates: number;
  /** The files that gave no game, each with the reason. */
  skipped: string[];
  /** Faults in the files that did. The server lists only a file's first ones. */
  problems: string[];
  problemCount: number;
  /** What ended the import. The counts then miss the last file's games, which only this error's text gives. */
  error?: unknown;
}

/** After these, no later file would fare better. */
const FINAL: ErrorCode[] = ['too-many-games', 'storage-limit', 'disk-full', 'storage', 'not-found', 'forbidden'];
/** Milliseconds between refreshes of the list and the tree. */
const REFRESH = 3000;
/** In bytes. A smaller file is read before its progress could be shown. */
const LARGE_FILE = 2 ** 20;
const COUNTING_PAUSE = 1000;

export const tally = signal<Tally | null>(null);
let queue = Promise.resolve();
let batchesLeft = 0;

/** Files that come while an import is running join it. */
export function startImport(sources: Source[] | Promise<Source[]>, collection?: number): void {
  const counts = { files: 0, filesDone: 0, imported: 0, duplicates: 0, problemCount: 0, skipped: [], problems: [] };
  const running = tally.value?.running ? tally.value : null;
  const sum = running ?? { ...counts, running: true, stopAsked: false, waiting: false, path: '', arriving: 0 };
  tally.value = sum;
  batchesLeft++;
  queue = queue.then(async () => {
    const refresher = setInterval(noteChange, REFRESH);
    addEventListener('beforeunload', askToStay);
    await importAll(await sources, collection);
    removeEventListener('beforeunload', askToStay);
    clearInterval(refresher);
    update(() => ({ running: --batchesLeft > 0 }));
    noteChange();
  });
}

/** The server finishes a file that it has begun, so the import waits for that one's count. */
export function stopImport(): void {
  update(() => ({ stopAsked: true }));
}

function askToStay(event: Event): void {
  event.preventDefault();
}

function update(change: (sum: Tally) => Partial<Tally>): void {
  if (tally.value) tally.value = { ...tally.value, ...change(tally.value) };
}

function isFinal(error: unknown): boolean {
  return (
    error instanceof ApiError && (!error.failure || isPassing(error.failure) || FINAL.includes(error.failure.code))
  );
}

async function importAll(sources: Source[], collection?: number): Promise<void> {
  update(({ files }) => ({ files: files + sources.length }));
  for (const source of sources) {
    if (tally.value?.stopAsked || tally.value?.error) return;
    const { path } = source;
    update(() => ({ path, waiting: false }));
    try {
      await importOne(source, collection);
    } catch (error) {
      if (isFinal(error)) {
        update(() => ({ error }));
        return;
      }
      update(({ skipped }) => ({ skipped: [...skipped, named(path, errorText(error, shownGame.value))] }));
    }
    update(({ filesDone }) => ({ filesDone: filesDone + 1 }));
  }
}

async function importOne({ path, open }: Source, collection?: number): Promise<void> {
  const file = await readable(open);
  if (/^(image|video|audio)\//.test(file.type)) throw new Error(text('import.media'));
  checkSize(file);
  const stopCounting = file.size > LARGE_FILE ? await countArrivals() : undefined;
  const { first, imported, duplicates, warnings, warning_count } = await patiently(
    () => shelves.importFile(file, path, collection),
    () => update(() => ({ waiting: true })),
  ).finally(stopCounting);
  if (first === null) throw new Error(warnings[0] ?? text('import.noGame'));
  update((sum) => ({
    imported: sum.imported + imported,
    duplicates: sum.duplicates + duplicates,
    problems: [...sum.problems, ...warnings.map((warning) => named(path, warning))],
    problemCount: sum.problemCount + warning_count,
  }));
}

/** The server answers only at a file's end, so its progress is the growth of the library. Gives what ends this. */
async function countArrivals(): Promise<() => void> {
  const count = async (): Promise<number> => (await patiently(() => api.games({ limit: 1 }))).total;
  const before = await count();
  let isCounting = true;
  async function follow(): Promise<void> {
    for (let total = before; isCounting; total = await count()) {
      update(() => ({ arriving: Math.max(0, total - before) }));
      await new Promise((resolve) => setTimeout(resolve, COUNTING_PAUSE));
    }
  }
  // The import itself reports a server that has gone.
  follow().catch(() => undefined);
  return () => {
    isCounting = false;
    update(() => ({ arriving: 0 }));
  };
}

/** Sending a file that cannot be read would fail as if the server had gone. */
async function readable(open: Source['open']): Promise<Blob> {
  try {
    const file = await open();
    await file.slice(0, 1).arrayBuffer();
    return file;
  } catch {
    throw new Error(text('import.unreadable'));
  }
}

function named(path: string, problem: string): string {
  return path ? `${path}: ${problem}` : problem;
}
