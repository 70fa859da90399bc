import { expect, test } from 'vitest';
import { loadLanguage, t } from '.';
import { LANGUAGE_CODES, preferredLanguage } from './languages';
import type { Texts } from './texts';

const FILES = import.meta.glob<Texts>('./locales/**/*.ts', { eager: true, import: 'default' });
const FOLDERS = Object.keys(FILES).flatMap((path) => /.*(?=\/en\.ts$)/.exec(path) ?? []);
const TRANSLATIONS = FOLDERS.flatMap((folder) => LANGUAGE_CODES.map((code) => [folder, code]));

function textsOf(folder: string, code: string): Map<string, string> {
  const groups = Object.entries(FILES[`${folder}/${code}.ts`] ?? {});
  return new Map(
    groups.flatMap(([group, texts]) => Object.entries(texts).map(([key, text]) => [`${group}.${key}`, text])),
  );
}

/** A language may name the loser where English needs no subject. */
const slotsOf = (text = '') =>
  text
    .replace('{{loser}}', '')
    .match(/{{.*?}}/g)
    ?.sort();

test.each(TRANSLATIONS)('%s/%s has every slot and every plural form', (folder, code) => {
  const [english, texts] = [textsOf(folder, 'en'), textsOf(folder, code)];
  expect(texts.size).toBeGreaterThan(0);
  for (const [key, text] of texts) {
    const original = english.get(key.replace(/_.*/, '')) ?? english.get(key.replace(/_.*/, '_other'));
    expect(original, key).toBeDefined();
    expect(slotsOf(text), key).toEqual(slotsOf(original));
  }
  for (const key of [...english.keys()].filter((name) => name.endsWith('_other'))) {
    for (const form of new Intl.PluralRules(code).resolvedOptions().pluralCategories) {
      expect(texts.has(key.replace('_other', `_${form}`)), `${key} as ${form}`).toBe(true);
    }
  }
});

test('numbers and sides pick their forms', async () => {
  await loadLanguage('pl');
  expect([1, 3, 5].map((count) => t('library.gameCount', { count }))).toEqual(['1 partia', '3 partie', '5 partii']);
  await loadLanguage('zh');
  expect(['red', 'black'].map((context) => t('xiangqiRole.k', { context }))).toEqual(['帅', '将']);
});

test('the first language that the page speaks is chosen', () => {
  expect([['de', 'TH-th', 'en'], ['zh-Hant-TW'], ['fr'], []].map(preferredLanguage)).toEqual(['th', 'zh', 'en', 'en']);
});
