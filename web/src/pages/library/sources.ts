/** Lists the files that were chosen or dropped, in the order in which they are imported. */

export interface Source {
  /** The file's name after those of its folders, such as `Manuals/12.xqf`. Pasted text has none. */
  path: string;
  open: () => Promise<Blob>;
}

/** Far deeper than collections nest, so only a link that loops gets here. */
const DEEPEST = 64;
const NATURAL = new Intl.Collator('en', { numeric: true });

/** Folder by folder, with 2 before 10. */
function comparePaths(one: string, other: string): number {
  const [ours, theirs] = [one.split('/'), other.split('/')];
  for (const [index, name] of ours.entries()) {
    const order = NATURAL.compare(name, theirs[index] ?? '');
    if (order !== 0) return order;
  }
  return ours.length - theirs.length;
}

function inOrder(sources: Source[]): Source[] {
  return sources.sort((one, other) => comparePaths(one.path, other.path));
}

export function sourcesOfFiles(files: Blob[]): Source[] {
  const pathOf = (file: Blob): string => (file instanceof File ? file.webkitRelativePath || file.name : '');
  return inOrder(files.map((file) => ({ path: pathOf(file), open: () => Promise.resolve(file) })));
}

export async function sourcesOfEntries(entries: FileSystemEntry[]): Promise<Source[]> {
  return inOrder((await Promise.all(entries.map((entry) => walk(entry, 0)))).flat());
}

/** A folder that cannot be listed is given as a file that cannot be opened, so that it is named. */
async function walk(entry: FileSystemEntry, depth: number): Promise<Source[]> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    return [
      { path, open: () => new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)) },
    ];
  }
  const inside = depth < DEEPEST && (await list(entry as FileSystemDirectoryEntry).catch(() => null));
  if (!inside) return [{ path, open: () => Promise.reject(new Error(path)) }];
  return (await Promise.all(inside.map((entry) => walk(entry, depth + 1)))).flat();
}

/** A browser gives a folder's entries a batch at a time. */
async function list(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}
