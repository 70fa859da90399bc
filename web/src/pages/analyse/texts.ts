import { addTexts } from '../../i18n';
import en from '../../i18n/locales/analyse/en';

export const ta = addTexts('analyse', en, {
  pl: () => import('../../i18n/locales/analyse/pl'),
  vi: () => import('../../i18n/locales/analyse/vi'),
  th: () => import('../../i18n/locales/analyse/th'),
  zh: () => import('../../i18n/locales/analyse/zh'),
});
