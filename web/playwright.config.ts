import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

// The headless shell is the same browser without its own windows, and opens a page far faster.
const onPath = ['chromium-headless-shell', 'chromium'].flatMap((name) =>
  (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)),
);

export default defineConfig({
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
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath.find((path) => existsSync(path)),
      args: ['--disable-gpu', '--disable-quic'],
    },
  },
});
