import { expect, test } from 'vitest';
import { loadLanguage, t } from '.';
import { preferredLanguage } from './languages';
import en, { type Translation } from './locales/en';
import pl from './locales/pl';
import th from './locales/th';
import vi from './locales/vi';
import zh from './locales/zh';

function textsOf(translation: Translation): Map<string, string> {
  const groups = Object.entries<Record<string, string>>(translation);
  return new Map(
    groups.flatMap(([group, texts]) => Object.entries(texts).map(([key, text]) => [`${group}.${key}`, text])),
  );
}

const slotsOf = (text = '') => text.match(/{{.*?}}/g)?.sort();

test.each(Object.entries({ en, pl, th, vi, zh }))('%s has every slot and every plural form', (code, translation) => {
  const [english, texts] = [textsOf(en), textsOf(translation)];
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
