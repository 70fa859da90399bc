import { useState } from 'preact/hooks';
import type { Verdict } from '../../api/generated';
import { settings } from '../../app/settings';
import { coach } from '../../coach/requests';
import { endOfLine, specOf } from '../../game/tree';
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

export function useGuard({ state, tree, act }: LiveGame): Guard {
  const [check, setCheck] = useState<{ plies: number; warning?: Verdict }>();
  const { moves, outcome } = state.position;
  const on = settings.value.guard;

  async function play(move: string): Promise<void> {
    const begun = on ? { plies: moves.length + 1 } : undefined;
    setCheck(begun);
    await act({ type: 'move', move }).catch((refusal: unknown) => {
      setCheck(check?.warning && check);
      throw refusal;
    });
    if (!begun) return;
    const finish = (warning?: Verdict): void =>
      setCheck((old) => (old === begun ? warning && { ...begun, warning } : old));
    coach.judge(specOf(tree, endOfLine(tree.root)), move).then(
      (verdict) => finish(deservesWarning(verdict) ? verdict : undefined),
      (error: unknown) => {
        finish();
        report(error);
      },
    );
  }

  // A move that stalemates is still worth taking back, but a game that was given up is not.
  const holding = on && check?.plies === moves.length && (!outcome || outcome.reason === 'stalemate');
  return { holding, warning: holding ? check.warning : undefined, play, release: () => setCheck(undefined) };
}
