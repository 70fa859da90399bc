import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin, PluginOption } from 'vite';
import { dataFiles, dataList } from './data-files.ts';
import { pageFiles } from './page-files.ts';

const ICONS = [
  { src: 'icon-192.png', sizes: '192x192', type: 'image/png' },
  { src: 'icon-512.png', sizes: '512x512', type: 'image/png' },
  { src: 'icon-maskable.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
];
const THEME_COLOR = '#0f766e';

function read(path: string): Buffer {
  return readFileSync(join(import.meta.dirname, path));
}

/** What the site's `index.html` has, and the served page's has not. */
function siteTags(): Plugin {
  return {
    name: 'site-tags',
    transformIndexHtml: {
      order: 'pre',
      handler: () => [
        { tag: 'meta', attrs: { name: 'theme-color', content: THEME_COLOR }, injectTo: 'head' },
        {
          tag: 'link',
          attrs: { rel: 'apple-touch-icon', href: './icon-maskable.png', 'vite-ignore': true },
          injectTo: 'head',
        },
        { tag: 'script', attrs: { type: 'module', src: '/src/site/main.ts' }, injectTo: 'head' },
        { tag: 'script', children: read('old-browser.js').toString(), injectTo: 'body' },
      ],
    },
    generateBundle() {
      for (const { src } of ICONS) this.emitFile({ type: 'asset', fileName: src, source: read(`../art/${src}`) });
    },
  };
}

/** The plugins that turn the page into the static site. */
export async function sitePlugins(): Promise<PluginOption[]> {
  // The program's build does not install this one.
  const { VitePWA } = await import('vite-plugin-pwa');
  const offline = VitePWA({
    strategies: 'injectManifest',
    srcDir: 'src/site',
    filename: 'service-worker.ts',
    injectRegister: false,
    includeManifestIcons: false,
    injectManifest: {
      globPatterns: ['*.{html,txt}', 'icon-192.png', 'assets/*'],
      // No language of the page needs these. Offline, a name in such letters is drawn in the system's font.
      globIgnores: ['assets/inter-{cyrillic,greek}*'],
      maximumFileSizeToCacheInBytes: Number.MAX_SAFE_INTEGER,
      rollupFormat: 'iife',
      buildPlugins: { vite: [dataList()] },
    },
    manifest: {
      name: 'Riverrook',
      short_name: 'Riverrook',
      description: 'Play and study chess and xiangqi.',
      theme_color: THEME_COLOR,
      background_color: '#f3f0e9',
      icons: ICONS,
    },
  });
  return [siteTags(), pageFiles(), dataFiles(), offline];
}
