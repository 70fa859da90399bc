import { signal } from '@preact/signals';
import i18next from 'i18next';
import type { Language } from './languages';
import en, { type Translation } from './locales/en';

const LOADERS: Record<Language, () => Promise<{ default: Translation }>> = {
  en: () => Promise.resolve({ default: en }),
  pl: () => import('./locales/pl'),
  vi: () => import('./locales/vi'),
  th: () => import('./locales/th'),
  zh: () => import('./locales/zh'),
};

void i18next.init({
  lng: 'en',
  fallbackLng: 'en',
  resources: { en: { translation: en } },
  initAsync: false,
  // Preact renders these as text.
  interpolation: { escapeValue: false },
});

/** The language whose texts have arrived. */
export const shownLanguage = signal<Language>('en');
let wanted: Language = 'en';

export async function loadLanguage(language: Language): Promise<void> {
  wanted = language;
  i18next.addResourceBundle(language, 'translation', (await LOADERS[language]()).default);
  if (wanted === language) shownLanguage.value = language;
}

type Texts = typeof en;
type Singular<Key> = Key extends `${infer Stem}_${string}` ? Stem : Key;
export type TextKey = { [Group in keyof Texts]: `${Group}.${Singular<keyof Texts[Group] & string>}` }[keyof Texts];

/** A component that calls this is drawn again when the language changes. */
export function t(key: TextKey, values: Record<string, string | number> = {}): string {
  return i18next.t(key, { ...values, lng: shownLanguage.value });
}

/** The text for a code from the server, which may be newer than the page. */
export function textForCode(
  group: 'error' | 'fault' | 'reason',
  code: string,
  values?: Record<string, string>,
): string | undefined {
  return code in en[group] ? t(`${group}.${code}` as TextKey, values) : undefined;
}

export function formatNumber(value: number, options?: Intl.NumberFormatOptions): string {
  return value.toLocaleString(shownLanguage.value, options);
}
