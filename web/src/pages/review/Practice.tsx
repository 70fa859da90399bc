import { ArrowLeft } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { GameState, ReviewedMove, Side, Verdict } from '../../api/generated';
import { api } from '../../api/http';
import { navigate, pageUrl, showInAddress } from '../../app/router';
import { notationOf } from '../../app/settings';
import { Exercise } from '../../coach/Exercise';
import { ExerciseList } from '../../coach/ExerciseList';
import { coach } from '../../coach/requests';
import { tc } from '../../coach/texts';
import { lineFrom, moveName, specOf, type Tree } from '../../game/tree';
import { sideName } from '../../i18n/words';
import { IconButton } from '../../ui/Button';
import { useLoaded } from '../../ui/hooks';
import { toast } from '../../ui/notices';
import { Pending } from '../../ui/Problem';
import { worthRetrying } from './mistakes';

interface Props {
  state: GameState;
  tree: Tree;
  moves: readonly ReviewedMove[];
  learner?: Side;
  /** The mistake to begin with. */
  first: number;
}

/** Goes through a game's mistakes, and asks for a better move in place of each. */
export function Practice({ state, tree, moves, learner, first }: Props): VNode {
  const { id } = state;
  const { game } = tree;
  const line = lineFrom(tree.root);
  const plies = [...new Set([first, ...worthRetrying(moves, learner)])].sort((a, b) => a - b);
  const [wanted, setWanted] = useState(first);
  const [solved, setSolved] = useState<number[]>([]);
  useEffect(() => showInAddress('/review', { game, id, retry: wanted }), [wanted]);

  const { value, error } = useLoaded(async () => {
    const spec = specOf(tree, line[wanted - 1] ?? tree.root);
    return { ply: wanted, spec, position: await api.position(spec, notationOf(game)) };
  }, [wanted, tree]);
  if (!value) return <Pending error={error} />;

  const { ply, spec, position } = value;
  const nameOf = (index: number): string => moveName(line[index] ?? tree.root);
  const overview = pageUrl('/review', { game, id, ply });

  const judge = async (move: string): Promise<Verdict> => {
    const verdict = await coach.judge(spec, move);
    // A second search may differ on a borderline move, but must not contradict the review.
    const good = move === moves[ply - 1]?.best || (verdict.good && move !== line[ply]?.move);
    if (good) setSolved((old) => [...new Set([...old, ply])]);
    return { ...verdict, good, marks: good ? [] : verdict.marks };
  };

  function next(): void {
    const later = plies.find((other) => other > ply);
    if (later) {
      setWanted(later);
      return;
    }
    toast(tc('practice.done', { solved: solved.length, total: plies.length }));
    navigate(overview);
  }

  const rows = plies.map((index) => {
    const { judgement, side = 'white' } = moves[index - 1] ?? {};
    return {
      grade: solved.includes(index) ? ('right' as const) : (judgement ?? ('giveaway' as const)),
      name: nameOf(index),
      detail: sideName(game, side),
      current: index === ply,
      open: () => setWanted(index),
    };
  });
  const heading = (
    <>
      <IconButton icon={ArrowLeft} label={tc('practice.back')} href={overview} />
      <h2>{tc('practice.title')}</h2>
      <span>{`${plies.indexOf(ply) + 1}/${plies.length}`}</span>
    </>
  );
  return (
    <Exercise
      position={position}
      heading={heading}
      task={tc('exercise.task', { move: nameOf(ply) })}
      judge={judge}
      giveUp={() => Promise.resolve()}
      onNext={next}
    >
      <ExerciseList label={tc('count.mistake')} rows={rows} />
    </Exercise>
  );
}
