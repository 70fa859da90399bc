import { addTexts } from '../../i18n';
import en from '../../i18n/locales/report/en';

export const tr = addTexts('report', en, {
  pl: () => import('../../i18n/locales/report/pl'),
  vi: () => import('../../i18n/locales/report/vi'),
  th: () => import('../../i18n/locales/report/th'),
  zh: () => import('../../i18n/locales/report/zh'),
});
