import type { VNode } from 'preact';
import type { GameQuery } from '../api/generated';
import { t } from '../i18n';
import { formatPercent } from '../i18n/words';
import { reviewing } from './reviewing';
import { pageUrl } from './router';

/** Shows in the header that games are being reviewed, and leads to their report. */
export function ReviewingSign(): VNode | null {
  const { search, done, games } = reviewing.value;
  if (games === 0) return null;
  const share = formatPercent(Math.floor((100 * done) / games));
  const label = `${t('reviewing.progress', { done, games })} (${share})`;
  return (
    <a
      class="reviewing-sign"
      href={pageUrl('/report', JSON.parse(search) as GameQuery)}
      aria-label={label}
      title={label}
    >
      {share}
      <progress value={done} max={games} aria-hidden="true" />
    </a>
  );
}
