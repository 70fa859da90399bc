/** Each language under its own name. */
export const LANGUAGES = { en: 'English', pl: 'Polski', vi: 'Tiếng Việt', th: 'ไทย', zh: '中文' };

export type Language = keyof typeof LANGUAGES;

export const LANGUAGE_CODES = Object.keys(LANGUAGES) as Language[];

/** The first of the browser's languages that the page speaks. */
export function preferredLanguage(tags: readonly string[]): Language {
  const spoken = tags.map((tag) => LANGUAGE_CODES.find((code) => code === tag.toLowerCase().split('-')[0]));
  return spoken.find((code) => code) ?? 'en';
}
