// Draws the installed app's icons from logo.svg: node art/draw-icons.js /usr/bin/chromium
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';

const logo = readFileSync(join(import.meta.dirname, 'logo.svg'), 'utf8');
// A system cuts its own shape out of a maskable icon, which so needs a margin and no corners.
const maskable = logo
  .replace('viewBox="0 0 64 64"', 'viewBox="-8 -8 80 80"')
  .replace('width="64" height="64" rx="15"', 'x="-8" y="-8" width="80" height="80"');

const browser = await chromium.launch({ executablePath: process.argv[2] });
for (const { name, svg, size } of [
  { name: '192', svg: logo, size: 192 },
  { name: '512', svg: logo, size: 512 },
  { name: 'maskable', svg: maskable, size: 512 },
]) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.goto(`data:image/svg+xml,${encodeURIComponent(svg)}`);
  await page.screenshot({ path: join(import.meta.dirname, `icon-${name}.png`), omitBackground: true });
}
await browser.close();
