/** Picks moves out of a review. A move is named by its number among the game's plies, from 1. */

import type { GameState, Review, ReviewedMove, Side } from '../../api/generated';
import { SIDES } from '../../game/games';

export function pliesWhere(moves: readonly ReviewedMove[], wanted: (move: ReviewedMove) => boolean): number[] {
  return moves.flatMap((move, index) => (wanted(move) ? [index + 1] : []));
}

/** The first of `plies` after `ply`, going round to the start. */
export function nextOf(plies: readonly number[], ply: number): number | undefined {
  return plies.find((other) => other > ply) ?? plies[0];
}

/** The side of the one person who played, if there was just one, or that of an imported game which has the user's name. */
export function learnerOf(state: Pick<GameState, Side>, review?: Review): Side | undefined {
  const people = SIDES.filter((side) => state[side].player?.type === 'human');
  return people.length === 1 ? people[0] : (review?.learner ?? undefined);
}

/** The mistakes, blunders and pieces thrown away of one side or both, or the inaccuracies if there is nothing worse. */
export function worthRetrying(moves: readonly ReviewedMove[], learner?: Side): number[] {
  const judged = pliesWhere(moves, ({ side, explanation }) => explanation !== null && side === (learner ?? side));
  const serious = judged.filter((ply) => moves[ply - 1]?.judgement !== 'inaccuracy');
  return serious.length > 0 ? serious : judged;
}
