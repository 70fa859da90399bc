import { defineConfig } from '@playwright/test';
import tests from '../playwright.config.ts';

export default defineConfig({
  testMatch: '*.bench.ts',
  timeout: 0,
  workers: 1,
  reporter: 'list',
  use: { launchOptions: tests.projects?.find(({ name }) => name === 'site')?.use?.launchOptions },
});
