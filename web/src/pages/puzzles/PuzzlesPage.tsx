import { ChartSpline, PartyPopper, Puzzle as PuzzleIcon, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GameName, Position, Puzzle, PuzzleList, Verdict } from '../../api/generated';
import { api } from '../../api/http';
import { gameIn, pageUrl, type Visit } from '../../app/router';
import { notationOf } from '../../app/settings';
import { Exercise } from '../../coach/Exercise';
import { ExerciseList } from '../../coach/ExerciseList';
import { mistakeOf } from '../../coach/mistake';
import { coach } from '../../coach/requests';
import { tc } from '../../coach/texts';
import { SIDES } from '../../game/games';
import { t } from '../../i18n';
import { sideName } from '../../i18n/words';
import { Button, IconButton } from '../../ui/Button';
import { useConfirm } from '../../ui/Dialog';
import { useLoaded } from '../../ui/hooks';
import { report } from '../../ui/notices';
import { Pending } from '../../ui/Problem';

interface Round {
  list: PuzzleList;
  /** Absent if no puzzle is left to solve. */
  open?: { puzzle: Puzzle; position: Position };
}

/** Opens the puzzle that is due, unless another is asked for. */
async function openRound(game: GameName, id?: number): Promise<Round> {
  const list = await coach.puzzles(game);
  const puzzle = list.puzzles.find((other) => (id === undefined ? !other.solved : other.id === id));
  return { list, open: puzzle && { puzzle, position: await api.position(puzzle.position, notationOf(game)) } };
}

export function PuzzlesPage({ visit }: { visit: Visit }): VNode {
  const game = gameIn(visit.params);
  const [wish, setWish] = useState<{ id?: number }>({});
  const [confirmation, confirm] = useConfirm();
  const [justSolved, setJustSolved] = useState<Puzzle>();
  const { value, error } = useLoaded(() => openRound(game, wish.id), [wish, notationOf(game)]);
  if (!value) return <Pending error={error} />;

  const { list, open } = value;
  if (!open) return <NoPuzzle game={game} list={list} onRepeat={() => setWish({ id: list.puzzles[0]?.id })} />;
  const { puzzle, position } = open;

  const judge = async (move: string, helped: boolean): Promise<Verdict> => {
    const result = await coach.tryPuzzle(puzzle, move, helped);
    if (result.puzzle.solved && !puzzle.solved) setJustSolved(puzzle);
    return result.verdict;
  };

  const remove = async (): Promise<void> => {
    if (!(await confirm({ title: tc('puzzles.deleteTitle'), text: mistakeOf(puzzle), answer: t('library.delete') })))
      return;
    await coach.deletePuzzle(puzzle);
    setWish({});
  };

  const rows = list.puzzles.map((other) => ({
    grade: other.solved || other === justSolved ? ('right' as const) : other.judgement,
    name: mistakeOf(other),
    detail: SIDES.map((side) => other[side] || sideName(game, side)).join(' – '),
    current: other === puzzle,
    open: () => setWish({ id: other.id }),
  }));
  const heading = (
    <>
      <h2>{t('nav.puzzles')}</h2>
      <span>{tc('puzzles.left', { number: list.unsolved - Number(justSolved === puzzle) })}</span>
      <IconButton
        icon={ChartSpline}
        label={t('nav.review')}
        href={pageUrl('/review', { game, id: puzzle.game_id, ply: puzzle.ply + 1 })}
      />
      <IconButton icon={Trash2} label={t('library.delete')} onClick={() => void remove().catch(report)} />
    </>
  );
  return (
    <Exercise
      position={position}
      heading={heading}
      task={tc('exercise.task', { move: mistakeOf(puzzle) })}
      afterHelp={puzzle.solved ? undefined : tc('puzzles.comesBack')}
      judge={judge}
      giveUp={() => coach.giveUpPuzzle(puzzle)}
      onNext={() => setWish({})}
    >
      <ExerciseList label={t('nav.puzzles')} rows={rows} />
      {confirmation}
    </Exercise>
  );
}

function NoPuzzle({ game, list, onRepeat }: { game: GameName; list: PuzzleList; onRepeat: () => void }): VNode {
  const Icon = list.solved > 0 ? PartyPopper : PuzzleIcon;
  return (
    <div class="empty">
      <Icon aria-hidden="true" />
      <p role="status">
        {list.solved > 0 && <b>{tc('puzzles.allSolved')} </b>}
        {tc('puzzles.source')}
      </p>
      <div class="button-row">
        <Button look="primary" label={t('nav.play')} href={pageUrl('/play', { game })} />
        <Button label={t('nav.train')} href={pageUrl('/train')} />
        <Button label={t('nav.library')} href={pageUrl('/library', { game })} />
        {list.solved > 0 && <Button label={tc('puzzles.repeat')} onClick={onRepeat} />}
      </div>
    </div>
  );
}
