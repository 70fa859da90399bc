import { Undo2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { Verdict } from '../../api/generated';
import { Line } from '../../coach/Line';
import { Note } from '../../coach/Note';
import { tc } from '../../coach/texts';
import { sideLine, type TreeNode } from '../../game/tree';
import { t } from '../../i18n';
import { Button } from '../../ui/Button';
import { useInView } from '../../ui/hooks';
import { announce } from '../../ui/notices';

interface Props {
  warning: Verdict;
  blunder: TreeNode;
  /** The position on the board. */
  current: TreeNode;
  onShow: (node: TreeNode) => void;
  onTakeBack: () => void;
  onPlayOn: () => void;
}

/** Says why the last move is a blunder, and offers to take it back. */
export function GuardNote({ warning, blunder, current, onShow, onTakeBack, onPlayOn }: Props): VNode {
  const refutation = useMemo(() => sideLine(blunder, warning.refutation), [warning]);
  const title = tc(warning.judgement === 'blunder' ? 'grade.blunder' : 'grade.giveaway', { move: warning.text });
  // A screen reader passes over a live region that arrives with its words already in it.
  useEffect(() => announce(`${title}. ${warning.explanation ?? ''} ${tc('guard.question')}`), [warning]);
  // On a phone the buttons would be below the fold, and the game would seem to hang.
  const section = useInView<HTMLElement>(warning);
  return (
    <section ref={section} class="guard" aria-label={t('play.guard')}>
      <Note grade={warning.judgement === 'blunder' ? 'blunder' : 'giveaway'} title={title} text={warning.explanation}>
        <Line kind="refutation" nodes={refutation} current={current} onSelect={onShow} />
        <div class="button-row">
          <Button look="primary" icon={Undo2} label={tc('guard.takeBack')} onClick={onTakeBack} />
          <Button label={tc('guard.playOn')} onClick={onPlayOn} />
        </div>
      </Note>
    </section>
  );
}
