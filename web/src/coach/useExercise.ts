import { useMemo, useRef, useState } from 'preact/hooks';
import type { Hint, Ply, Position, Verdict } from '../api/generated';
import { lineFrom, specOf, type Tree, type TreeNode, treeOfPosition } from '../game/tree';
import { positionAfter } from '../moves/typed';
import { report } from '../ui/notices';
import { type Hints, useHints } from './hints';

export interface Judged extends Pick<Verdict, 'good' | 'marks' | 'refutation'> {
  explanation?: string | null;
  /** In place of the usual words. */
  title?: string;
  remark?: string;
  /** Played on the board after a good move. */
  reply?: Ply | null;
}

/** Whoever sets an exercise judges it, and hears how it went. */
export interface Examiner {
  /** `helped` is true after a hint or a wrong try. */
  judge: (move: string, helped: boolean) => Promise<Judged>;
  /** The solution was shown, or the exercise skipped. */
  giveUp: () => Promise<unknown>;
  /** In place of the coach's. */
  hint?: () => Promise<Hint>;
  solution?: () => Promise<Ply[]>;
}

interface Progress {
  position: Position;
  phase: 'thinking' | 'judging' | 'wrong' | 'right' | 'shown';
  helped: boolean;
  verdict?: Judged;
  /** The move tried and its refutation, or the solution. */
  plies: Ply[];
  /** How many of them are on the board. Below 0, the moves that led to the position are being looked at. */
  played: number;
}

export interface OpenExercise extends Pick<Progress, 'phase' | 'helped' | 'verdict'> {
  tree: Tree;
  /** The position to solve. */
  start: TreeNode;
  /** The moves after it. */
  line: TreeNode[];
  node: TreeNode;
  select: (node: TreeNode) => void;
  hints: Hints;
  /** Takes a move in any notation, and rejects if it is not legal. */
  attempt: (move: string) => Promise<void>;
  again: () => void;
  showSolution: () => void;
}

const UNTRIED = { phase: 'thinking', verdict: undefined, plies: [], played: 0 } satisfies Partial<Progress>;

/** A position in which a good move is to be found. */
export function useExercise(position: Position, { judge, giveUp, hint, solution }: Examiner): OpenExercise {
  const fresh: Progress = { ...UNTRIED, position, helped: false };
  const [latest, setLatest] = useState(fresh);
  const { phase, helped, verdict, plies, played } = latest.position === position ? latest : fresh;
  const onBoard = useRef(position);
  onBoard.current = position;

  function change(changes: Partial<Progress>): void {
    // A late answer about an exercise that has been left.
    if (onBoard.current !== position) return;
    setLatest((old) => ({ ...(old.position === position ? old : fresh), ...changes }));
  }

  const tree = useMemo(() => treeOfPosition({ ...position, moves: [...position.moves, ...plies] }), [position, plies]);
  const nodes = lineFrom(tree.root);
  const before = position.moves.length;
  const start = nodes[before] ?? tree.root;
  const spec = specOf(tree, start);
  const hints = useHints(spec, position, hint);

  async function attempt(text: string): Promise<void> {
    const after = await positionAfter(spec, [text]);
    const tried = after.moves.slice(-1);
    change({ ...UNTRIED, phase: 'judging', plies: tried, played: 1 });
    try {
      const verdict = await judge(tried[0]?.move ?? text, helped);
      const plies = verdict.reply ? [...tried, verdict.reply] : tried;
      if (verdict.good) change({ phase: 'right', verdict, plies, played: plies.length });
      else change({ phase: 'wrong', verdict, helped: true, plies: [...tried, ...verdict.refutation] });
    } catch (error) {
      change(UNTRIED);
      throw error;
    }
  }

  async function showSolution(): Promise<void> {
    const [line] = await Promise.all([solution?.() ?? hints.fetch().then(({ line }) => line), giveUp()]);
    change({ ...UNTRIED, phase: 'shown', helped: true, plies: line, played: 1 });
  }

  function reveal(): void {
    change({ ...UNTRIED, helped: true });
    hints.reveal();
  }

  return {
    phase,
    helped,
    verdict,
    tree,
    start,
    line: nodes.slice(before + 1),
    node: nodes[before + played] ?? start,
    select: ({ ply }) => change({ played: ply - start.ply }),
    hints: { ...hints, reveal },
    attempt,
    again: () => change(UNTRIED),
    showSolution: () => void showSolution().catch(report),
  };
}
