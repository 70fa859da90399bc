import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';
import { FIREFOX_DOWNLOADS } from './e2e/downloads.ts';
import type { Options } from './e2e/fixtures.ts';

function firstOnPath(...programs: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return programs.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

const chromium = {
  // The headless shell is the same browser without its own windows, and opens a page far faster.
  executablePath: process.env.CHROMIUM ?? firstOnPath('chromium-headless-shell', 'chromium'),
  args: ['--disable-gpu', '--disable-quic'],
};
const firefox = {
  executablePath: process.env.FIREFOX ?? firstOnPath('firefox-esr', 'firefox'),
  downloadsPath: FIREFOX_DOWNLOADS,
};

export default defineConfig<Options>({
  testDir: 'e2e',
  forbidOnly: true,
  workers: 2,
  // A shared machine can stall for longer than any wait. A test that needs its second try is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: {
    viewport: { width: 1280, height: 720 },
    locale: 'en-GB',
    actionTimeout: 15_000,
    contextOptions: { reducedMotion: 'reduce' },
    screenshot: 'only-on-failure',
  },
  projects: [
    { name: 'server', testIgnore: 'site/*', use: { launchOptions: chromium } },
    {
      name: 'site',
      // CI has a time limit. It keeps to the site's own tests, the main jobs and the kinds of long work.
      grep: process.env.CI ? /site\/|@main|(report|tournament|train|watch)\.spec/ : undefined,
      grepInvert: /@server/,
      // These test only how the page looks and takes input, which is the same code on both.
      testIgnore: ['double-click.spec.ts', 'languages.spec.ts', 'layout.spec.ts'],
      // The tests of working offline allow the service worker again. The others would only spend time on filling it.
      use: { onSite: true, serviceWorkers: 'block', launchOptions: chromium },
    },
    {
      name: 'firefox',
      // It takes twice Chromium's time, so CI keeps to playing, the library and working offline.
      grep: process.env.CI ? /(play|library|offline|storage)\.spec.*@main/ : /@main/,
      // This channel drives an ordinary Firefox, over WebDriver BiDi. From 1.65 on, Playwright sends it a command that
      // Firefox ESR 153 does not know, which is why package.json names an exact version.
      use: { onSite: true, browserName: 'firefox', channel: 'moz-firefox', launchOptions: firefox },
    },
  ],
});
