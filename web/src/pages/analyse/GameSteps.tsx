/** Stepping from game to game, through a file, a collection or a search. */

import { ChevronLeft, ChevronRight, List } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { pageUrl } from '../../app/router';
import { t } from '../../i18n';
import { IconButton } from '../../ui/Button';
import { useLoaded, useShortcuts } from '../../ui/hooks';
import { report } from '../../ui/notices';
import { PAGE_SIZE } from '../library/search';
import { library } from './requests';
import { readSearch } from './searches';
import { openStored } from './study';
import type { OpenStudy } from './useStudy';

/** Quick presses all count, but a held key must not run on long after it is let go. */
const MOST_STEPS_OWED = 3;

interface Props {
  /** From 1. */
  place: number;
  total: number;
  onStep: (step: number) => void;
}

export function GameSteps({ place, total, onStep }: Props): VNode {
  const [isFirst, isLast] = [place === 1, place === total];
  const [previous, next] = [(): void => onStep(-1), (): void => onStep(1)];
  useShortcuts({ p: isFirst ? undefined : previous, n: isLast ? undefined : next });
  return (
    <>
      <IconButton
        repeatable
        icon={ChevronLeft}
        label={t('analyse.previousGame')}
        disabled={isFirst}
        onClick={previous}
      />
      <span aria-live="polite">{t('analyse.place', { place, total })}</span>
      <IconButton repeatable icon={ChevronRight} label={t('analyse.nextGame')} disabled={isLast} onClick={next} />
    </>
  );
}

/** The game `id` among those of `search`. */
export function SearchSteps({ study, id, search }: { study: OpenStudy; id: number; search: string }): VNode {
  const query = readSearch(search);
  // Not asked again after a save, which may take the game out of the search.
  const { value, error, current } = useLoaded(() => library.neighbours(id, query), [id, search]);
  useEffect(() => {
    if (error) report(error);
  }, [error]);

  const [owed, setOwed] = useState(0);
  const direction = current ? Math.sign(owed) : 0;
  useLayoutEffect(() => {
    if (direction === 0) return;
    const target = direction > 0 ? value?.next : value?.previous;
    if (target == null) {
      setOwed(0);
      return;
    }
    let wanted = true;
    openStored({ id: target, search }, study.tree.game).then(
      (next) => {
        if (!wanted) return;
        setOwed((steps) => steps - direction);
        study.replace(next);
      },
      (failure: unknown) => {
        setOwed(0);
        report(failure);
      },
    );
    return () => void (wanted = false);
  }, [direction, value]);

  const owe = (step: number): void =>
    setOwed((steps) => (Math.abs(steps + step) > MOST_STEPS_OWED ? steps : steps + step));
  const offset = PAGE_SIZE * Math.floor(((value?.place ?? 1) - 1) / PAGE_SIZE);
  return (
    <>
      <IconButton
        icon={List}
        label={t('analyse.backToList')}
        href={pageUrl('/library', { ...query, offset: offset || undefined })}
      />
      {value?.place != null && <GameSteps place={value.place} total={value.total} onStep={owe} />}
    </>
  );
}
