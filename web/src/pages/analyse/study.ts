/** Where an analysis comes from, and how it is kept in the address. */

import type { GameRecord, Notation } from '../../api/generated';
import { api, type Params } from '../../api/http';
import { positionIn, positionParams, type Visit } from '../../app/router';
import { notationOf } from '../../app/settings';
import { GAMES } from '../../game/games';
import {
  endOfLine,
  follow,
  lineFrom,
  moveName,
  recordOfTree,
  specOf,
  type Tree,
  type TreeNode,
  treeOfPosition,
  treeOfRecord,
} from '../../game/tree';
import { t } from '../../i18n';

export interface Study {
  tree: Tree;
  /** The notation of the tree's move texts. */
  notation: Notation;
  /** The node to show first. */
  start: TreeNode;
  /** The name under which the browser keeps it, if it is unsaved work. */
  draft?: string;
}

/** Kept in the history entry, so that a reload or Back loses no variation or comment. */
export interface SavedStudy {
  version: 1;
  record: GameRecord;
  notation: Notation;
  path: string[];
  draft?: string;
}

/** A longer line would make an address that proxies refuse. */
const MOST_MOVES_IN_ADDRESS = 600;
const MOVES_IN_NAME = 6;

export function studyOfRecord(record: GameRecord, notation = GAMES[record.game].notations[0], path?: string[]): Study {
  const tree = treeOfRecord(record);
  return { tree, notation, start: path ? follow(tree.root, path) : endOfLine(tree.root) };
}

export function studyOfSaved({ record, notation, path, draft }: SavedStudy): Study {
  return { ...studyOfRecord(record, notation, path), draft };
}

/** Its players, or else its first moves. */
export function nameOfRecord(record: GameRecord): string {
  const tree = treeOfRecord(record);
  const moves = lineFrom(tree.root).slice(1);
  const opening = moves
    .slice(0, MOVES_IN_NAME)
    .map((node, index) => (index === 0 || node.ply % 2 === 1 ? moveName(node) : node.text));
  if (moves.length > MOVES_IN_NAME) opening.push('…');
  return playersOf(tree) ?? (opening.join(' ') || t('moves.start'));
}

/** The first of these tags that has more than a placeholder in it. */
export function tagOf({ tags }: Tree, ...names: string[]): string | undefined {
  return tags.find(([name, value]) => names.includes(name) && /[^?.\s-]/.test(value))?.[1];
}

export function playersOf(tree: Tree): string | undefined {
  const [white, black] = [tagOf(tree, 'White', 'Red'), tagOf(tree, 'Black')];
  return (white ?? black) && `${white ?? '?'} – ${black ?? '?'}`;
}

export async function openStudy({ params, saved }: Visit): Promise<Study> {
  const kept = saved as SavedStudy | null;
  if (kept?.version === 1) return studyOfSaved(kept);
  if (params.has('id')) return studyOfRecord(await api.record(Number(params.get('id'))));
  const spec = positionIn(params);
  const notation = notationOf(spec.game);
  const tree = treeOfPosition(await api.position(spec, notation));
  return { tree, notation, start: endOfLine(tree.root) };
}

/** The server writes move texts, so a tree's are had in another notation by way of a PGN. */
export async function inNotation(tree: Tree, notation: Notation): Promise<Tree> {
  const { record } = await api.readRecord(await api.writeRecord(recordOfTree(tree)), { notation });
  return treeOfRecord(record);
}

export function addressOf(tree: Tree, node: TreeNode): Params {
  const spec = specOf(tree, node);
  return positionParams(spec.moves.length > MOST_MOVES_IN_ADDRESS ? { ...spec, fen: node.fen, moves: [] } : spec);
}
