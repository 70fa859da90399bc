/// <reference types="vitest/config" />
import { resolve } from 'node:path';
import { defineConfig } from 'vite';
import { pieceSets } from './art/piece-sets.ts';
import { dataList } from './site/data-files.ts';
import { sitePlugins } from './site/plugins.ts';

/** The server that `npm run dev` hands the API to. */
const server = process.env.RIVERROOK_URL ?? 'http://127.0.0.1:8765';

// The mode `site` builds the static site, and any other the page that the program serves.
export default defineConfig(({ mode }) => ({
  base: mode === 'site' ? './' : '/',
  plugins: [pieceSets(), dataList(), mode === 'site' && sitePlugins()],
  resolve: {
    alias: {
      '#transport': resolve(import.meta.dirname, mode === 'site' ? 'src/api/site/index.ts' : 'src/api/server.ts'),
      '#wasm': resolve(import.meta.dirname, '../target/site-wasm'),
    },
  },
  worker: { plugins: () => [dataList()] },
  build: {
    outDir: mode === 'site' ? '../dist/site' : 'dist',
    emptyOutDir: true,
    license: { fileName: 'licenses.txt' },
    // One file compresses better than a piece for each lazy page that shares it.
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: 'page', tags: ['$initial'] }] } } },
  },
  test: { include: ['src/**/*.test.ts'] },
  server: {
    // The server answers only requests that come from its own origin.
    proxy: { '/api': { target: server, ws: true, changeOrigin: true, headers: { origin: server } } },
  },
}));
