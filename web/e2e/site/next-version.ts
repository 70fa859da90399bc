import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { SITE } from '../file-server.ts';

/** Writes into `folder` the site as a later build would be: every script and network has a new name. */
export function writeNextVersion(folder: string): void {
  cpSync(SITE, folder, { recursive: true });
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
  const renamed = paths.filter((path) => /assets.*\.js$|\.nnue$/.test(path));
  const newName = (name: string) => name.replace(/\.\w+$/, 'Next$&');

  for (const path of paths.filter((path) => /\.(html|js)$/.test(path))) {
    let text = readFileSync(path, 'utf8').replaceAll('"revision":"', '$&next');
    for (const name of renamed.map((path) => basename(path))) text = text.replaceAll(name, newName(name));
    writeFileSync(path, text);
  }
  for (const path of renamed) renameSync(path, newName(path));
}
