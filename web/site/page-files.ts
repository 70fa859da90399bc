import type { Plugin } from 'vite';
import { PAGE_PATHS } from '../src/app/paths.ts';

/** Copies `index.html` to each page's name, since a plain file server has no rule that rewrites addresses. */
export function pageFiles(): Plugin {
  return {
    name: 'page-files',
    generateBundle: {
      order: 'post',
      handler(_options, bundle) {
        const index = bundle['index.html'];
        if (index?.type !== 'asset') throw new Error('the build has no index.html');
        for (const path of PAGE_PATHS)
          this.emitFile({ type: 'asset', fileName: `${path.slice(1)}.html`, source: index.source });
      },
    },
  };
}
