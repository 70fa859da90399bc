/** The lab's algorithms, as players. */

import type { Algorithm, EvaluationName } from '../api/generated';
import { serverInfo } from '../api/socket';
import type { Computer } from '../game/players';

export type TextbookChoice = {
  algorithm: Algorithm;
  /** `own` stands for tables that the visitor wrote in the lab. */
  evaluation: EvaluationName | 'own';
  plies: number;
  /** An algorithm that can stop on time takes `movetime`, and not `plies`. */
  timed: boolean;
  movetime: number;
};

/** The deepest search on offer, in the order of the course. One ply more could take many minutes a move. */
export const DEEPEST: Record<Algorithm, number> = {
  random: 1,
  greedy: 1,
  minimax: 5,
  alphabeta: 6,
  ordered: 7,
  iterative: 8,
  transposition: 8,
  quiescence: 8,
};

export const ALGORITHMS = Object.keys(DEEPEST) as Algorithm[];
export const EVALUATIONS = ['material', 'tables', 'network'] as const;

export const USUAL_TEXTBOOK: TextbookChoice = {
  algorithm: 'alphabeta',
  evaluation: 'tables',
  plies: 3,
  timed: false,
  movetime: 1000,
};

export function canStopOnTime(algorithm: Algorithm): boolean {
  return ALGORITHMS.indexOf(algorithm) >= ALGORITHMS.indexOf('iterative');
}

export function textbookPlayerOf(
  { algorithm, evaluation, plies, timed, movetime }: TextbookChoice,
  ownTables?: string,
): Computer {
  const judge = evaluation === 'own' ? { tables: ownTables || undefined } : { eval: evaluation };
  const player = { type: 'algorithm', algorithm, ...judge } as const;
  const deepest = DEEPEST[algorithm];
  if (timed && canStopOnTime(algorithm))
    return { ...player, movetime: Math.min(movetime, serverInfo.value?.max_movetime ?? movetime) };
  return deepest > 1 ? { ...player, depth: Math.min(plies, deepest) } : player;
}
