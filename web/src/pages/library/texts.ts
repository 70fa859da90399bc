import { addTexts } from '../../i18n';
import en from '../../i18n/locales/library/en';

export const text = addTexts('library', en, {
  pl: () => import('../../i18n/locales/library/pl'),
  vi: () => import('../../i18n/locales/library/vi'),
  th: () => import('../../i18n/locales/library/th'),
  zh: () => import('../../i18n/locales/library/zh'),
});
