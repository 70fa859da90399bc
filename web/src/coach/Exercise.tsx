import { ArrowRight, Eye, Lightbulb, RotateCcw, SkipForward } from 'lucide-preact';
import type { ComponentChildren, ComponentProps, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Position } from '../api/generated';
import { GameBoard } from '../board/GameBoard';
import { opposite } from '../game/games';
import { t } from '../i18n';
import { colorOf } from '../i18n/words';
import { MoveBox } from '../moves/MoveBox';
import { MoveSteps } from '../moves/MoveSteps';
import { Button } from '../ui/Button';
import { report } from '../ui/notices';
import { BoardBadge } from './grades';
import { Line } from './Line';
import { arrowsOf } from './marks';
import { Note } from './Note';
import { tc } from './texts';
import { type Examiner, type OpenExercise, useExercise } from './useExercise';

interface Props extends Examiner {
  position: Position;
  /** The row above the coach's note. */
  heading: ComponentChildren;
  task: string;
  /** Said after a right move that was found with help. */
  afterHelp?: string;
  onNext: () => void;
  /** If that differs from going on to the next. */
  onSkip?: () => void;
  /** The other exercises. */
  children: ComponentChildren;
}

/** A board on which a better move is to be found: a mistake retried, a puzzle, or one step of a drill. */
export function Exercise(props: Props): VNode {
  const { position, heading, giveUp, onNext, onSkip = onNext, children } = props;
  const { game, turn, legal } = position;
  const exercise = useExercise(position, props);
  const { phase, verdict, tree, start, line, node, select, hints, attempt } = exercise;
  const [flipped, setFlipped] = useState(false);
  const orientation = flipped ? opposite(turn) : turn;
  const open = phase === 'thinking' || phase === 'wrong';
  const movable = open && node === start;
  const judged = node === line[0] ? verdict : undefined;

  const next = { look: 'primary', icon: ArrowRight, label: tc('exercise.next'), onClick: onNext } as const;
  const skip = { icon: SkipForward, label: tc('exercise.skip'), onClick: () => void giveUp().then(onSkip, report) };
  // One button that changes, so that the keyboard's focus stays on it.
  const onward: Record<typeof phase, ComponentProps<typeof Button>> = {
    thinking: skip,
    judging: { ...skip, disabled: true },
    wrong: { look: 'primary', icon: RotateCcw, label: t('common.retry'), onClick: exercise.again },
    right: next,
    shown: next,
  };

  return (
    <div class={`stage exercise for-${game}`}>
      <div class="board-area">
        <GameBoard
          tree={tree}
          node={node}
          check={node === start ? position.check : node.check}
          orientation={orientation}
          mover={movable ? turn : undefined}
          legal={movable ? legal : []}
          arrows={movable ? hints.arrows : arrowsOf(judged?.marks ?? [])}
          onMove={(move) => attempt(move).catch(report)}
        >
          {judged && (
            <BoardBadge
              game={game}
              orientation={orientation}
              move={node.move}
              grade={judged.good ? 'right' : 'wrong'}
            />
          )}
        </GameBoard>
      </div>
      <div class="panel">
        <div class="exercise-heading">{heading}</div>
        <Note {...wordsOf(exercise, props)}>
          {phase === 'wrong' && <Line kind="refutation" nodes={line.slice(1)} current={node} onSelect={select} />}
          {phase === 'shown' && <Line kind="solution" nodes={line} current={node} onSelect={select} />}
        </Note>
        <div class="tools spaced">
          <Button icon={Lightbulb} label={t('play.hint')} disabled={!open || !hints.more} onClick={hints.reveal} />
          <Button icon={Eye} label={tc('line.solution')} disabled={!open} onClick={exercise.showSolution} />
          <Button {...onward[phase]} />
        </div>
        <MoveBox
          legal={[]}
          onMove={(move) => (open ? attempt(move) : Promise.reject(new Error(tc('exercise.over'))))}
        />
        <MoveSteps root={tree.root} current={node} onSelect={select} onFlip={() => setFlipped(!flipped)} />
        {children}
      </div>
    </div>
  );
}

function wordsOf(exercise: OpenExercise, { position, task, afterHelp, hint }: Props): ComponentProps<typeof Note> {
  const { phase, verdict, helped, hints, line } = exercise;
  const move = line[0]?.text ?? '';
  const color = colorOf(position.game, position.turn);
  switch (phase) {
    case 'thinking':
      return {
        title: (
          <>
            <span class={`dot ${color}`} /> {t(`toMove.${color}`)}
          </>
        ),
        text: (
          <>
            <p>{task}</p> {hints.note}
          </>
        ),
      };
    case 'judging':
      return { title: move, text: t('play.thinking') };
    case 'wrong':
      return {
        grade: 'wrong',
        title: verdict?.title ?? tc('exercise.wrong', { move }),
        text: verdict?.remark ?? verdict?.explanation ?? tc('exercise.betterExists'),
      };
    case 'right':
      return {
        grade: 'right',
        title: verdict?.title ?? tc('exercise.right', { move }),
        text:
          verdict?.remark ??
          [verdict?.explanation, helped ? afterHelp : tc('exercise.unaided')].filter(Boolean).join(' '),
      };
    case 'shown':
      return { grade: 'best', title: hint ? move : tc('grade.best', { move }), text: afterHelp };
  }
}
