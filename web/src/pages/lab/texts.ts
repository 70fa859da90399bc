import type { Score } from '../../api/generated';
import { formatScore } from '../../game/format';
import { addTexts, formatNumber } from '../../i18n';
import en from '../../i18n/locales/lab/en';

export const text = addTexts('lab', en, {
  pl: () => import('../../i18n/locales/lab/pl'),
  vi: () => import('../../i18n/locales/lab/vi'),
  th: () => import('../../i18n/locales/lab/th'),
  zh: () => import('../../i18n/locales/lab/zh'),
});

/** Whole centipawns, as a student's own program prints them. */
export function formatValue(score: Score): string {
  return 'cp' in score ? String(score.cp).replace('-', '−') : formatScore(score);
}

export function formatSigned(value: number): string {
  return formatNumber(value, { signDisplay: 'exceptZero', maximumFractionDigits: 0 }).replace('-', '−');
}

export function formatPoints(points: number): string {
  return points === 0.5 ? '½' : `${formatNumber(Math.floor(points))}${points % 1 ? '½' : ''}`;
}

const TIME_UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
  ['millisecond', 1e-3],
] as const;

/** In the largest unit of which there are two, except that one second is a second. */
export function formatDuration(seconds: number): string {
  const [unit, size] = TIME_UNITS.find(([, size]) => seconds >= (size > 1 ? 2 * size : size)) ?? TIME_UNITS[4];
  return formatNumber(seconds / size, { style: 'unit', unit, unitDisplay: 'short', maximumSignificantDigits: 2 });
}
