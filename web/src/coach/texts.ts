import { addTexts } from '../i18n';
import en from '../i18n/locales/coach/en';

export const tc = addTexts('coach', en, {
  pl: () => import('../i18n/locales/coach/pl'),
  vi: () => import('../i18n/locales/coach/vi'),
  th: () => import('../i18n/locales/coach/th'),
  zh: () => import('../i18n/locales/coach/zh'),
});
