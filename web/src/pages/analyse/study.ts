/** Where an analysis comes from, and how it is kept in the address. */

import type { GameRecord, Notation } from '../../api/generated';
import { api, type Params } from '../../api/http';
import { positionIn, positionParams, type Visit } from '../../app/router';
import { notationOf } from '../../app/settings';
import { GAMES } from '../../game/games';
import {
  endOfLine,
  follow,
  recordOfTree,
  specOf,
  type Tree,
  type TreeNode,
  treeOfPosition,
  treeOfRecord,
} from '../../game/tree';

export interface Study {
  tree: Tree;
  /** The notation of the tree's move texts. */
  notation: Notation;
  /** The node to show first. */
  start: TreeNode;
}

/** Kept in the history entry, so that a reload or Back loses no variation or comment. */
export interface SavedStudy {
  version: 1;
  record: GameRecord;
  notation: Notation;
  path: string[];
}

/** A longer line would make an address that proxies refuse. */
const MOST_MOVES_IN_ADDRESS = 600;

export function studyOfRecord(record: GameRecord, notation = GAMES[record.game].notations[0], path?: string[]): Study {
  const tree = treeOfRecord(record);
  return { tree, notation, start: path ? follow(tree.root, path) : endOfLine(tree.root) };
}

export async function openStudy({ params, saved }: Visit): Promise<Study> {
  const kept = saved as SavedStudy | null;
  if (kept?.version === 1) return studyOfRecord(kept.record, kept.notation, kept.path);
  if (params.has('id')) return studyOfRecord(await api.record(Number(params.get('id'))));
  const spec = positionIn(params);
  const notation = notationOf(spec.game);
  const tree = treeOfPosition(await api.position(spec, notation));
  return { tree, notation, start: endOfLine(tree.root) };
}

/** The server writes move texts, so a tree changes its notation by way of a PGN. */
export async function inNotation(tree: Tree, notation: Notation): Promise<GameRecord> {
  const { record } = await api.readRecord(await api.writeRecord(recordOfTree(tree)), { notation });
  return { ...record, tags: tree.tags };
}

export function addressOf(tree: Tree, node: TreeNode): Params {
  const spec = specOf(tree, node);
  return positionParams(spec.moves.length > MOST_MOVES_IN_ADDRESS ? { ...spec, fen: node.fen, moves: [] } : spec);
}
