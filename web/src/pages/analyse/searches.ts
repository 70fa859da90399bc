/** A search of the library as one parameter of an address. */

import type { GameQuery } from '../../api/generated';
import { url } from '../../api/http';
import { readPlacement, turnOf, writePlacement } from '../../game/fen';
import { lineFrom, type Tree, type TreeNode } from '../../game/tree';
import { queryIn, wholeSearch } from '../library/search';

export function readSearch(search: string): GameQuery {
  return wholeSearch(queryIn(new URLSearchParams(search)));
}

export function writeSearch(query: GameQuery): string {
  return url('', query).slice(1);
}

/** Where the main line first reaches the position that was searched for, or else its mirror image. */
export function foundIn({ game, root }: Tree, { fen, mirrored }: GameQuery): TreeNode | undefined {
  if (!fen) return undefined;
  const placement = writePlacement(game, readPlacement(game, fen));
  const mirror = placement.replace(/[^/]+/g, (rank) => Array.from(rank).reverse().join(''));
  const line = lineFrom(root).filter((node) => turnOf(node.fen) === turnOf(fen));
  const find = (pieces: string): TreeNode | undefined => line.find((node) => node.fen.startsWith(`${pieces} `));
  return find(placement) ?? (mirrored ? find(mirror) : undefined);
}
