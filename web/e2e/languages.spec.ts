import type { Locator, Page } from '@playwright/test';
import en from '../src/i18n/locales/en.ts';
import pl from '../src/i18n/locales/pl.ts';
import th from '../src/i18n/locales/th.ts';
import vi from '../src/i18n/locales/vi.ts';
import zh from '../src/i18n/locales/zh.ts';
import { expect, test } from './fixtures.ts';

const LANGUAGES = [
  { locale: 'en-GB', texts: en, resigned: 'Black wins By resignation' },
  { locale: 'pl-PL', texts: pl, resigned: 'Wygrywają czarne Przez poddanie' },
  { locale: 'vi-VN', texts: vi, resigned: 'Đen thắng Trắng xin thua' },
  { locale: 'th-TH', texts: th, resigned: 'ฝ่ายดำชนะ ฝ่ายขาวยอมแพ้' },
  { locale: 'zh-CN', texts: zh, resigned: '黑方胜 白方认输' },
];

/** Its opening has one of the longest names. */
const NAJDORF = 'e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Bg5 e6 f4 Qb6 Qd2 Qxb2 Rb1 Qa3';
const LONG_NAMES = `[Event "An open championship with a very long name, group B"]
[White "A first player with a very long name"]\n[Black "A second player with a longer name still"]
[Date "2024.05.17"]\n\n${NAJDORF} *\n`;

/** Whether a finger would reach it at the top and at the bottom: it is on the screen, and nothing lies over it. */
function isUncovered(element: Locator): Promise<boolean> {
  return element.evaluate((shown) => {
    const { left, top, bottom, width } = shown.getBoundingClientRect();
    return [top + 1, bottom - 1].every((y) => shown.contains(document.elementFromPoint(left + width / 2, y)));
  });
}

/** The texts that end in dots, or at the edge of their box. */
function cutTexts(page: Page, part = 'main'): Promise<string[]> {
  return page
    .locator(`${part} :is(p, span, b, th, a, button):not(.unseen)`)
    .evaluateAll((elements) =>
      elements
        .filter(
          (element) => element.scrollWidth > element.clientWidth && getComputedStyle(element).overflowX === 'hidden',
        )
        .map((element) => element.textContent),
    );
}

for (const { locale, texts, resigned } of LANGUAGES) {
  test.describe(`at 360 pixels, in ${locale}`, () => {
    test.use({ locale, viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

    test('errors are in view, nothing is cut off, and the loser resigns', async ({ page, visitor, expectedErrors }) => {
      expectedErrors.push(/status of 400/);
      const alert = page.getByRole('alert');
      const moveBox = page.getByRole('textbox', { name: texts.moves.box, exact: true });
      const mistype = async () => {
        await moveBox.fill('Qh8');
        await moveBox.press('Enter');
        await expect.poll(() => isUncovered(alert)).toBe(true);
        expect(await cutTexts(page)).toEqual([]);
      };

      const black = { type: 'algorithm', algorithm: 'ordered', depth: 2 };
      await visitor.sitDown({ position: { moves: NAJDORF.split(' ') }, black });
      await mistype();
      await moveBox.fill('');
      await visitor.press(texts.setup.title);
      await page.getByRole('radio', { name: texts.setup.position }).check();
      await page.getByLabel('FEN').fill('8/8/8/8/8/8/8/8 w');
      await visitor.press(texts.setup.create);
      await expect.poll(() => isUncovered(alert)).toBe(true);
      await visitor.press(texts.common.close);
      await visitor.press(texts.play.resign);
      await visitor.press(texts.play.resign);
      await expect(visitor.status).toContainText(resigned);

      await visitor.api.post('/api/import', LONG_NAMES);
      await visitor.open('/library');
      await expect(page.locator('.game-card')).toHaveCount(2);
      expect(await cutTexts(page)).toEqual([]);
      await visitor.open('/analyse', { id: '2' });
      await mistype();
    });
  });
}

for (const { locale } of LANGUAGES) {
  test.describe(`on the narrowest phones, in ${locale}`, () => {
    test.use({ locale });

    test('the header fits, also with the sign of a review', async ({ page, visitor }) => {
      await page.route('/api/backlog', () => {});
      await visitor.open('/play');
      for (const reviewing of [{}, { search: '{}', done: 1, games: 2 }]) {
        await page.evaluate((json) => localStorage.setItem('riverrook.v1.reviewing', json), JSON.stringify(reviewing));
        await page.reload();
        await expect(page.locator('.header > .segmented')).toBeVisible();
        await expect(page.locator('.reviewing-sign')).toHaveCount('search' in reviewing ? 1 : 0);
        for (const width of [320, 360, 375]) {
          await page.setViewportSize({ width, height: 640 });
          await expect.poll(() => page.locator('.header').evaluate((header) => header.scrollWidth)).toBe(width);
          expect(await cutTexts(page, '.header')).toEqual([]);
        }
      }
    });
  });
}

test.describe('in Vietnamese', () => {
  test.use({ locale: 'vi-VN' });

  test('a mistyped cannon move gets moves of that cannon', async ({ page, visitor, expectedErrors }) => {
    expectedErrors.push(/status of 400/);
    const moveBox = page.getByRole('textbox', { name: vi.moves.box, exact: true });
    await visitor.sitDown({ position: { game: 'xiangqi' } });
    await moveBox.fill('P2.8');
    await moveBox.press('Enter');
    await expect(page.getByRole('alert')).toHaveText(/Ý bạn là (P2[-./]\d(, |\?$)){12}/);
    await moveBox.fill('P2.1');
    await moveBox.press('Enter');
    await visitor.expectPiece('h3', 'pháo đỏ');
  });
});

test.describe('in Polish', () => {
  test.use({ locale: 'pl-PL' });

  test('S is the knight, even where a Czech bishop could go', async ({ page, visitor }) => {
    const moveBox = page.getByRole('textbox', { name: pl.moves.box, exact: true });
    await visitor.sitDown({ position: { moves: ['e4', 'e5'] } });
    await moveBox.fill('Se2');
    await moveBox.press('Enter');
    await visitor.expectPiece('e2', 'skoczek białych');
  });
});
