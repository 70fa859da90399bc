import type { Ending } from '../../api/generated';
import { addTexts } from '../../i18n';
import en from '../../i18n/locales/train/en';

export const tt = addTexts('train', en, {
  pl: () => import('../../i18n/locales/train/pl'),
  vi: () => import('../../i18n/locales/train/vi'),
  th: () => import('../../i18n/locales/train/th'),
  zh: () => import('../../i18n/locales/train/zh'),
});

const isTranslated = (name: string): name is keyof typeof en.ending => name in en.ending;

export function endingTitle({ name, title }: Pick<Ending, 'name' | 'title'>): string {
  return isTranslated(name) ? tt(`ending.${name}`) : title;
}
