import { ChevronsRight, CornerUpLeft, GraduationCap, RotateCcw } from 'lucide-preact';
import type { ComponentProps, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { GameState, Judgement, ReviewedMove } from '../../api/generated';
import { Line } from '../../coach/Line';
import { Note } from '../../coach/Note';
import { tc } from '../../coach/texts';
import { formatScore } from '../../game/format';
import { moveName, sideLine, type TreeNode } from '../../game/tree';
import { t } from '../../i18n';
import { openingName, outcomeReason, outcomeTitle } from '../../i18n/words';
import { Button } from '../../ui/Button';

interface Props {
  state: GameState;
  /** The game's move that the note is about, and its review. */
  played: TreeNode;
  move?: ReviewedMove;
  /** The position on the board. */
  current: TreeNode;
  /** Where this move is retried, and where the mistakes are gone through if there are any. */
  retryAddress: string;
  practiceAddress?: string;
  onSelect: (node: TreeNode) => void;
  /** Goes to the next mistake, if there is one. */
  onNext?: () => void;
}

/** An explanation without a judgement is of a piece that was thrown away in a decided game. */
export function gradeOf({ judgement, explanation, move, best }: ReviewedMove): Judgement | 'giveaway' | 'best' | null {
  if (!judgement && explanation) return 'giveaway';
  return judgement ?? (move === best ? 'best' : null);
}

export function MoveNote({
  state,
  played,
  move,
  current,
  retryAddress,
  practiceAddress,
  onSelect,
  onNext,
}: Props): VNode {
  // Each answer of a running review repeats the moves before, and must not restart a line that is playing.
  const [refutation, better] = useMemo(
    () => [sideLine(played, move?.refutation ?? []), sideLine(played.parent ?? played, move?.best_line ?? [])],
    [played, move?.explanation],
  );
  return (
    <>
      {/* Above the note, whose height varies, so that they stay under the pointer. */}
      <div class="button-row">
        {current !== played ? (
          <Button icon={CornerUpLeft} label={tc('review.backToGame')} onClick={() => onSelect(played)} />
        ) : move?.explanation ? (
          <Button icon={RotateCcw} label={tc('review.retry')} href={retryAddress} />
        ) : (
          <Button
            icon={GraduationCap}
            label={tc('review.retryAll')}
            disabled={!practiceAddress}
            href={practiceAddress}
          />
        )}
        <Button
          look="primary"
          repeatable
          icon={ChevronsRight}
          label={tc('review.nextMistake')}
          disabled={!onNext}
          onClick={onNext}
        />
      </div>
      <Note {...(played.parent ? wordsOn(played, move) : introduction(state))}>
        <Line kind="refutation" nodes={refutation} current={current} onSelect={onSelect} />
        <Line kind="better" nodes={better} current={current} onSelect={onSelect} />
      </Note>
    </>
  );
}

function introduction({ position: { game, outcome, opening, moves } }: GameState): ComponentProps<typeof Note> {
  return {
    title: outcome ? outcomeTitle(game, outcome) : t('library.unfinished'),
    corner: outcome && <span>{outcomeReason(game, outcome)}</span>,
    text: (
      <>
        {opening && <p class="aside">{openingName(opening)}</p>}
        <p>{tc(moves.length > 0 ? 'review.introduction' : 'review.noMoves')}</p>
      </>
    ),
  };
}

function wordsOn(played: TreeNode, move?: ReviewedMove): ComponentProps<typeof Note> {
  const name = moveName(played);
  if (!move) return { title: name, text: tc('review.notYet') };
  const grade = gradeOf(move);
  const alternative = !grade && move.best_text && tc('review.alternative', { move: move.best_text });
  return {
    grade,
    title: grade ? tc(`grade.${grade}`, { move: name }) : name,
    corner: <span>{formatScore(move.score)}</span>,
    text: move.explanation ?? alternative,
  };
}
