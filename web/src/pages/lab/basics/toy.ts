/** The small tree that stands for no game. */

import type { SearchTree } from '../../../api/generated';
import { range } from '../../../game/squares';
import { addChild, type Branch, type Replay, replayOf } from '../tree/replay';

export interface Toy {
  branching: number;
  depth: number;
  /** From left to right. */
  leaves: number[];
}

/** Alpha-beta makes one cut-off of each kind here. */
export const FIRST_TOY: Toy = { branching: 2, depth: 3, leaves: [4, 7, 8, 2, 1, 3, 9, 6] };

export function randomToy(branching: number, depth: number): Toy {
  return { branching, depth, leaves: range(branching ** depth).map(() => Math.floor(Math.random() * 20)) };
}

/** The same tree with each player's best moves first, or last. */
export function sortedToy(toy: Toy, order: 'best' | 'worst'): Toy {
  function sorted(leaves: number[], sign: number): { leaves: number[]; value: number } {
    if (leaves.length === 1) return { leaves, value: leaves[0] ?? 0 };
    const size = leaves.length / toy.branching;
    const moves = range(toy.branching)
      .map((place) => sorted(leaves.slice(place * size, (place + 1) * size), -sign))
      .sort((a, b) => sign * (b.value - a.value));
    const value = moves[0]?.value ?? 0;
    return { leaves: (order === 'best' ? moves : moves.reverse()).flatMap((move) => move.leaves), value };
  }
  return { ...toy, leaves: sorted(toy.leaves, 1).leaves };
}

const NAME_PARTS = ['ABCD', '1234', 'abcd', '1234'];

/** Names the nodes `A`, `A1`, `A1a`, and adds those below a cut, which the search never saw. */
export function toyReplayOf(tree: SearchTree, { branching, depth }: Toy): Replay {
  function complete(branch: Branch): void {
    if (branch.ply === depth) return;
    for (const place of range(branching)) {
      const child = branch.children[place] ?? addChild(branch, String(place), '');
      child.label = branch.label + (NAME_PARTS[branch.ply]?.[place] ?? '');
      complete(child);
    }
  }
  const replay = replayOf(tree);
  replay.roots.forEach(complete);
  return replay;
}
