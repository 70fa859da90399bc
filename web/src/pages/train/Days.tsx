import type { VNode } from 'preact';
import type { Training } from '../../api/generated';
import { shownLanguage } from '../../i18n';
import { tt } from './texts';

export function formatDay(date: string): string {
  const year = date.startsWith(String(new Date().getFullYear())) ? undefined : 'numeric';
  return new Date(date).toLocaleDateString(shownLanguage.value, {
    day: 'numeric',
    month: 'short',
    year,
    timeZone: 'UTC',
  });
}

const PARTS = ['solved', 'missed', 'coming'] as const;

/** A bar for each day: what was done, and what is to come. */
export function Days({ training: { days, today, due } }: { training: Training }): VNode {
  const bars = days.map((day) => ({
    date: day.date,
    solved: day.solved,
    missed: day.tried - day.solved,
    coming: day.date === today ? due : day.due,
  }));
  const highest = Math.max(5, ...bars.map(({ solved, missed, coming }) => solved + missed + coming));
  return (
    <figure class="days">
      <ol aria-label={tt('days.label')}>
        {bars.map((bar) => {
          const counts = PARTS.map((part) => `${tt(`days.${part}`)} ${bar[part]}`).join(', ');
          const words = `${formatDay(bar.date)}: ${counts}`;
          return (
            <li key={bar.date} title={words} aria-current={bar.date === today && 'date'}>
              <span class="unseen">{words}</span>
              <small aria-hidden="true">{Number(bar.date.slice(-2))}</small>
              {PARTS.map((part) => (
                <i key={part} class={part} style={{ '--share': bar[part] / highest }} />
              ))}
            </li>
          );
        })}
      </ol>
      <figcaption aria-hidden="true">
        {PARTS.map((part) => (
          <span key={part}>
            <i class={part} /> {tt(`days.${part}`)}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
