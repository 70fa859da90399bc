import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Plugin } from 'vite';

const MODULE = 'virtual:data-files';
const ENGINE = join(import.meta.dirname, '../../crates/engine');

interface DataFile {
  name: string;
  path: string;
  content: Buffer;
}

/** A path changes with the content, so that an update never pairs a new engine with an old network. */
function readDataFiles(): DataFile[] {
  const names = ['networks', 'endings'].flatMap((folder) =>
    readdirSync(join(ENGINE, folder), { recursive: true, encoding: 'utf8' }).map((name) => `${folder}/${name}`),
  );
  return names
    .filter((name) => /\.(nnue|bin)$/.test(name))
    .sort()
    .map((name) => {
      const content = readFileSync(join(ENGINE, name));
      const hash = createHash('sha256').update(content).digest('hex').slice(0, 8);
      return { name, path: `data/${name.replace(/(?=\.\w+$)/, `-${hash}`)}`, content };
    });
}

/** Lists the engine's networks and tables of endings as a module. A worker's build needs this plugin as well. */
export function dataList(): Plugin {
  return {
    name: 'data-list',
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    load(id) {
      if (id !== `\0${MODULE}`) return undefined;
      const entries = readDataFiles().map(({ name, path, content }) => [name, { path, size: content.length }]);
      return `export default ${JSON.stringify(Object.fromEntries(entries))};`;
    },
  };
}

/** Copies the files that `dataList` lists into the site. Networks are gzipped, which no host would do for them. */
export function dataFiles(): Plugin {
  return {
    name: 'data-files',
    generateBundle() {
      for (const { name, path, content } of readDataFiles()) {
        const source = name.startsWith('networks/') ? gzipSync(content, { level: 9 }) : content;
        this.emitFile({ type: 'asset', fileName: path, source });
      }
    },
  };
}
