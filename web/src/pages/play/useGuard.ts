import { useEffect, useState } from 'preact/hooks';
import type { Side, Verdict } from '../../api/generated';
import { settings } from '../../app/settings';
import { coach } from '../../coach/requests';
import { SIDES } from '../../game/games';
import { endOfLine, specOf, type TreeNode } from '../../game/tree';
import type { LiveGame } from '../../live/useLiveGame';
import { report } from '../../ui/notices';

export interface Guard {
  /** The engine must not reply yet. */
  holding: boolean;
  /** Why the last move is a blunder or loses a piece, until it is taken back or let stand. */
  warning?: Verdict;
  /** Makes a move, and has it checked if the guard is on. Rejects if the move is refused. */
  play: (move: string) => Promise<void>;
  release: () => void;
}

/** In a decided game a piece can be thrown away with no mark at all. */
function deservesWarning({ judgement, motifs }: Verdict): boolean {
  return judgement === 'blunder' || motifs.includes('hangs-piece');
}

interface Check {
  plies: number;
  warning?: Verdict;
}

/** A person's move that the engine has yet to answer, as after a reload while the guard held it. */
function unanswered({ state }: LiveGame): Check | undefined {
  const { moves, turn } = state.position;
  const isPerson = (side: Side): boolean => state[side].player?.type === 'human';
  const isWaiting = moves.length > 0 && !isPerson(turn) && SIDES.some(isPerson);
  return settings.value.guard && isWaiting ? { plies: moves.length } : undefined;
}

export function useGuard(live: LiveGame): Guard {
  const { state, tree, act } = live;
  const [check, setCheck] = useState(() => unanswered(live));
  const { moves, outcome } = state.position;
  const on = settings.value.guard;

  function judge(begun: Check, before: TreeNode, move: string): void {
    const finish = (warning?: Verdict): void =>
      setCheck((old) => (old === begun ? warning && { ...begun, warning } : old));
    coach.judge(specOf(tree, before), move).then(
      (verdict) => finish(deservesWarning(verdict) ? verdict : undefined),
      (error: unknown) => {
        finish();
        report(error);
      },
    );
  }

  useEffect(() => {
    const [{ parent }, last] = [endOfLine(tree.root), moves.at(-1)];
    if (check && parent && last) judge(check, parent, last.move);
  }, []);

  async function play(move: string): Promise<void> {
    const begun = on ? { plies: moves.length + 1 } : undefined;
    setCheck(begun);
    await act({ type: 'move', move }).catch((refusal: unknown) => {
      setCheck(check?.warning && check);
      throw refusal;
    });
    if (begun) judge(begun, endOfLine(tree.root), move);
  }

  // A move that stalemates is still worth taking back, but a game that was given up is not.
  const holding = on && check?.plies === moves.length && (!outcome || outcome.reason === 'stalemate');
  return { holding, warning: holding ? check.warning : undefined, play, release: () => setCheck(undefined) };
}
