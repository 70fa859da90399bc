import { signal } from '@preact/signals';
import i18next from 'i18next';
import type { Language } from './languages';
import en from './locales/en';
import type { KeyOf, Texts, TranslationOf } from './texts';

type Loaders<Translation> = Record<Exclude<Language, 'en'>, () => Promise<{ default: Translation }>>;
/** A component that calls this is drawn again when the language changes. */
type Translate<English> = (key: KeyOf<English>, values?: Record<string, string | number>) => string;

void i18next.init({
  lng: 'en',
  fallbackLng: 'en',
  resources: {},
  initAsync: false,
  // Preact renders these as text.
  interpolation: { escapeValue: false },
});

/** The language whose texts have arrived. */
export const shownLanguage = signal<Language>('en');
let wanted: Language = 'en';

const textSets = new Map<string, Loaders<object>>();

/** Adds a set of texts. A page that is loaded late brings its own, which keeps them out of the first load. */
export function addTexts<English extends Texts>(
  name: string,
  english: English,
  loaders: Loaders<TranslationOf<English>>,
): Translate<English> {
  i18next.addResourceBundle('en', name, english);
  textSets.set(name, loaders);
  return (key, values) => i18next.t(key, { ...values, ns: name, lng: shownLanguage.value });
}

/** Fetches a language for every set of texts added so far, and then shows it. */
export async function loadLanguage(language: Language = wanted): Promise<void> {
  wanted = language;
  if (language !== 'en') {
    const loads = [...textSets].map(async ([name, loaders]) => {
      i18next.addResourceBundle(language, name, (await loaders[language]()).default);
    });
    await Promise.all(loads);
  }
  if (wanted === language) shownLanguage.value = language;
}

export type TextKey = KeyOf<typeof en>;

export const t = addTexts('translation', en, {
  pl: () => import('./locales/pl'),
  vi: () => import('./locales/vi'),
  th: () => import('./locales/th'),
  zh: () => import('./locales/zh'),
});

/** The text for a code from the server, which may be newer than the page. */
export function textForCode(
  group: 'error' | 'fault' | 'fen' | 'reason',
  code: string,
  values?: Record<string, string | number>,
): string | undefined {
  return code in en[group] ? t(`${group}.${code}` as TextKey, values) : undefined;
}

export function formatNumber(value: number, options?: Intl.NumberFormatOptions): string {
  return value.toLocaleString(shownLanguage.value, options);
}
