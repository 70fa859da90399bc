import { Puzzle } from 'lucide-preact';
import type { VNode } from 'preact';
import type { GameName } from '../../api/generated';
import { pageUrl } from '../../app/router';
import { coach } from '../../coach/requests';
import { tc } from '../../coach/texts';
import { t } from '../../i18n';
import { useLoaded } from '../../ui/hooks';

/** Leads to the puzzles of one game, if it has any. They are counted anew when `changes` does. */
export function PuzzleCard({ game, changes }: { game: GameName; changes: number }): VNode | null {
  const { unsolved = 0, solved = 0 } = useLoaded(() => coach.puzzles(game, 1), [changes]).value ?? {};
  if (unsolved + solved === 0) return null;
  return (
    <a class="puzzle-card" href={pageUrl('/puzzles', { game })}>
      <Puzzle aria-hidden="true" />
      <b>{`${t('nav.puzzles')} · ${t(`game.${game}`)}`}</b>{' '}
      <span>{`${tc('puzzles.left', { number: unsolved })} · ${tc('puzzles.solved', { number: solved })}`}</span>
    </a>
  );
}
