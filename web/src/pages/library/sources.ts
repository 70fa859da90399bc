/** Lists the files that were chosen or dropped, in the order in which they are imported. */

export interface Source {
  /** The file's name after those of its folders, such as `Manuals/12.xqf`. Pasted text has none. */
  path: string;
  open: () => Promise<Blob>;
}

/** Far deeper than collections nest, so only a link that loops gets here. */
const DEEPEST = 64;
const NATURAL = new Intl.Collator('en', { numeric: true });
const DIGITS = '零一二三四五六七八九';
const UNITS: Record<string, number> = { 十: 10, 百: 100, 千: 1000 };

/** Writes Chinese numbers in digits, whether they are spelled 一百零二 or 一〇二. */
function withDigits(name: string): string {
  return name.replace(/[〇零一二三四五六七八九十百千]+/g, (numerals) => {
    let [sum, digits] = [0, 0];
    for (const numeral of numerals.replaceAll('〇', '零')) {
      const unit = UNITS[numeral];
      if (unit) [sum, digits] = [sum + (digits || 1) * unit, 0];
      else digits = 10 * digits + DIGITS.indexOf(numeral);
    }
    return String(sum + digits);
  });
}

/** Folder by folder, with 2 before 10 and 第二局 before 第十局. */
function comparePaths(one: string, other: string): number {
  const [ours, theirs] = [one.split('/'), other.split('/')];
  for (const [index, name] of ours.entries()) {
    const order = NATURAL.compare(withDigits(name), withDigits(theirs[index] ?? ''));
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
