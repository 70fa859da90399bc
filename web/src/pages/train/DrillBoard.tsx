import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Drill, DrillStep, Hint, Ply } from '../../api/generated';
import { Exercise } from '../../coach/Exercise';
import { mistakeOf } from '../../coach/mistake';
import { tc } from '../../coach/texts';
import type { Judged } from '../../coach/useExercise';
import { endsOf } from '../../game/squares';
import { outcomeReason } from '../../i18n/words';
import { formatDay } from './Days';
import { training } from './requests';
import { tt } from './texts';

interface Props {
  opened: Drill;
  heading: ComponentChildren;
  onNext: (skipped: boolean) => void;
  children: ComponentChildren;
}

/** Milliseconds for which the user's move stands alone on the board. */
const REPLY_PAUSE = 300;

/** An exercise of any kind, one position after another. */
export function DrillBoard({ opened, heading, onNext, children }: Props): VNode {
  const [latest, setLatest] = useState<{ opened: Drill; step: DrillStep }>();
  const step = latest?.opened === opened ? latest.step : undefined;
  const drill = step?.exercise ?? opened;

  async function judge(move: string, helped: boolean): Promise<Judged> {
    const pause = new Promise((resolve) => setTimeout(resolve, REPLY_PAUSE));
    const answer = await training.play(drill, { ...drill.place, helped: helped || drill.place.helped }, move);
    if (answer.result === 'continues') await pause.then(() => setLatest({ opened, step: answer }));
    return judgedOf(answer);
  }

  const solution = async (): Promise<Ply[]> => (await training.solution(drill)).line;

  async function hint(): Promise<Hint> {
    const line = await solution();
    const { move = '', text = '' } = line[0] ?? {};
    const [square] = endsOf(move);
    return { idea: '', piece: tt('task.piece', { square }), square, move, text, line };
  }

  return (
    <Exercise
      position={drill.position}
      heading={heading}
      task={[step && rightTitle(step) + tt('step.stop'), step?.verdict?.explanation, taskOf(drill)].join(' ').trim()}
      afterHelp={tt('step.again')}
      judge={judge}
      solution={solution}
      hint={drill.puzzle ? undefined : hint}
      giveUp={() => Promise.resolve()}
      onNext={() => onNext(false)}
      onSkip={() => onNext(true)}
    >
      {children}
    </Exercise>
  );
}

function taskOf({ kind, puzzle, goal, goal_moves, place }: Drill): string {
  const number = (goal_moves ?? 0) - place.moves.length / 2;
  if (puzzle) return tc('exercise.task', { move: mistakeOf(puzzle) });
  if (goal === 'win' || goal === 'draw') return tt(`task.${goal}`, { number });
  if (place.moves.length > 0) return tt('task.goOn');
  return tt(goal === 'mate' ? 'task.mate' : kind === 'repertoire' ? 'task.repertoire' : 'task.best', { number });
}

function rightTitle({ alternative, played: { text: move } }: DrillStep): string {
  return alternative ? tt('step.alternative', { move }) : tc('exercise.right', { move });
}

function judgedOf(step: DrillStep): Judged {
  const { result, played, reply, outcome, verdict, comment, exercise } = step;
  const { kind, goal, due, place, position } = exercise;
  const move = played.text;
  const ending = outcome && outcomeReason(position.game, outcome) + tt('step.stop');
  const sentences = (...parts: (string | null | undefined)[]): string => parts.filter(Boolean).join(' ');
  if (result !== 'wrong') {
    const schedule = place.helped || !due ? tt('step.again') : tt('step.comesBack', { date: formatDay(due) });
    const remark = sentences(verdict?.explanation, ending, comment, schedule);
    return { good: true, title: rightTitle(step), remark, reply, marks: [], refutation: [] };
  }
  const wrong = { good: false, marks: verdict?.marks ?? [], refutation: reply ? [reply] : (verdict?.refutation ?? []) };
  if (kind === 'ending') {
    const title = tt(goal === 'draw' ? 'step.drawSlips' : 'step.winSlips', { move });
    return { ...wrong, title, remark: sentences(ending, tt('step.tryAnother')) };
  }
  if (kind === 'repertoire') return { ...wrong, title: tt('step.notYours', { move }), remark: tt('step.tryAnother') };
  return { ...wrong, explanation: verdict?.explanation };
}
