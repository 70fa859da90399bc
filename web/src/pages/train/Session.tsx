import { ArrowLeft, ChartSpline, PartyPopper, ScanSearch, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Drill } from '../../api/generated';
import { type Params } from '../../api/http';
import { pageUrl, showInAddress, shownGame, type Visit } from '../../app/router';
import { coach } from '../../coach/requests';
import { tc } from '../../coach/texts';
import { t } from '../../i18n';
import { Button, IconButton } from '../../ui/Button';
import { useConfirm } from '../../ui/Dialog';
import { useLoaded } from '../../ui/hooks';
import { report } from '../../ui/notices';
import { Pending } from '../../ui/Problem';
import { DrillBoard } from './DrillBoard';
import { training } from './requests';
import { endingTitle, tt } from './texts';

const SCOPE = ['game', 'kind', 'deck', 'more', 'puzzles'];

interface Round {
  /** Absent if nothing is left. */
  drill?: Drill;
  left: number;
  done: number;
}

async function openRound(scope: Params, passed: number[]): Promise<Round> {
  const { queue, due, done } = await training.overview(scope);
  const waiting = queue.filter((id) => !passed.includes(id));
  const drill = waiting[0] === undefined ? undefined : await training.open(waiting[0]);
  if (drill) shownGame.value = drill.position.game;
  return { drill, done, left: due - (queue.length - waiting.length) };
}

/** Goes through the queue, or the part of it that the address names. */
export function Session({ visit: { params, saved } }: { visit: Visit }): VNode {
  const scope = Object.fromEntries(SCOPE.map((name) => [name, params.get(name)]));
  // Those that stay in the queue, but are not to be shown again in this sitting.
  const [passed, setPassed] = useState(Array.isArray(saved) ? (saved as number[]) : []);
  useEffect(() => showInAddress('/train', Object.fromEntries(params), passed), [passed]);
  const [confirmation, confirm] = useConfirm();
  const { value, error, current } = useLoaded(() => openRound(scope, passed), [passed]);
  if (!value) return <Pending error={error} />;

  const { drill, left, done } = value;
  if (!drill) return <Finished done={done} />;
  const { id, kind, puzzle, game_id, ending, title, position } = drill;

  function next(skipped: boolean): void {
    if (current) setPassed(skipped || params.has('puzzles') ? [...passed, id] : [...passed]);
  }

  async function remove(): Promise<void> {
    if (!puzzle || !(await confirm({ title: tc('puzzles.deleteTitle'), answer: t('library.delete') }))) return;
    await coach.deletePuzzle(puzzle);
    next(true);
  }

  const heading = (
    <>
      <IconButton icon={ArrowLeft} label={tt('session.back')} href={pageUrl('/train')} />
      <h2>{tt(`kind.${kind}`)}</h2>
      <span>{tt('session.left', { number: left })}</span>
    </>
  );
  return (
    <DrillBoard opened={drill} heading={heading} onNext={next}>
      <div class="drill-source">
        <p>{ending ? endingTitle(ending) : title}</p>
        {puzzle ? (
          <>
            <IconButton
              icon={ChartSpline}
              label={t('nav.review')}
              href={pageUrl('/review', { game: position.game, id: puzzle.game_id, ply: puzzle.ply + 1 })}
            />
            <IconButton icon={Trash2} label={t('library.delete')} onClick={() => void remove().catch(report)} />
          </>
        ) : (
          <IconButton
            icon={ScanSearch}
            label={t('nav.analyse')}
            href={pageUrl('/analyse', game_id ? { id: game_id } : { fen: position.fen })}
          />
        )}
      </div>
      {confirmation}
    </DrillBoard>
  );
}

function Finished({ done }: { done: number }): VNode {
  return (
    <div class="empty">
      <PartyPopper aria-hidden="true" />
      <p role="status">
        <b>{tt('session.finished')}</b> {tt('session.solvedToday', { number: done })}
      </p>
      <Button look="primary" label={tt('session.back')} href={pageUrl('/train')} />
    </div>
  );
}
