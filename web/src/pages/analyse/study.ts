/** Where an analysis comes from, and how it is kept in the address. */

import type { Entry, GameName, GameRecord, Notation } from '../../api/generated';
import { api, type Params } from '../../api/http';
import { gameIn, positionIn, positionParams, type Visit } from '../../app/router';
import { notationOf } from '../../app/settings';
import { GAMES } from '../../game/games';
import {
  endOfLine,
  follow,
  lineFrom,
  moveName,
  pathTo,
  recordOfTree,
  specOf,
  type Tree,
  type TreeNode,
  treeOfPosition,
  treeOfRecord,
} from '../../game/tree';
import { t } from '../../i18n';
import { library } from './requests';
import { foundIn, readSearch } from './searches';
import { playersOf, titleOf } from './tags';

/** The game of the library that Save changes. */
export interface Stored {
  id: number;
  /** The one that the analysis began from, so that a save cannot undo a change made elsewhere. */
  revision: number;
  /** Tells it from a game with the same id and revision in another library, such as a restored one. */
  mark?: string;
  collection: number | null;
  /** The search that it was opened from. An empty one is the whole library. */
  search?: string;
}

export interface Study {
  tree: Tree;
  /** The notation of the tree's move texts. */
  notation: Notation;
  /** The node to show first. */
  start: TreeNode;
  /** The name under which the browser keeps it, if it is unsaved work. */
  draft?: string;
  stored?: Stored;
  /** It has been edited since it was opened or saved. */
  changed?: boolean;
}

/** Kept in the history entry, so that a reload or Back loses no variation or comment. */
export interface SavedStudy {
  version: 1;
  record: GameRecord;
  notation: Notation;
  path: string[];
  draft?: string;
  stored?: Stored;
  changed?: boolean;
}

/** A longer line would make an address that proxies refuse. */
const MOST_MOVES_IN_ADDRESS = 600;
const MOVES_IN_NAME = 6;

export function studyOfRecord(record: GameRecord, notation = GAMES[record.game].notations[0], path?: string[]): Study {
  const tree = treeOfRecord(record);
  return { tree, notation, start: path ? follow(tree.root, path) : endOfLine(tree.root) };
}

export function studyOfSaved({ record, notation, path, draft, stored, changed }: SavedStudy): Study {
  return { ...studyOfRecord(record, notation, path), draft, stored, changed: changed ?? draft !== undefined };
}

export function storedOf({ summary, revision }: Entry, search?: string): Stored {
  const mark = [summary.white, summary.black, summary.final_fen].join();
  return { id: summary.id, revision, mark, collection: summary.collection_id, search };
}

/** It begins where the search found it. Otherwise a problem or a lesson shows its start, and a game its end. */
export function studyOfEntry(entry: Entry, search?: string, notation?: Notation): Study {
  const { game, chess960, start_fen, nodes } = entry.record;
  const { played, white, black } = entry.summary;
  const study = studyOfRecord(entry.record, notation);
  const isProblem = start_fen !== GAMES[game].startFen && !chess960 && !played;
  const isLesson = !played && !white && !black && nodes.some((node) => node.comment);
  const start =
    foundIn(study.tree, readSearch(search ?? '')) ?? (isProblem || isLesson ? study.tree.root : study.start);
  return { ...study, start, stored: storedOf(entry, search) };
}

/** If it is of the `likely` game, its moves come in the reader's notation at once. */
export async function openStored({ id, search }: Pick<Stored, 'id' | 'search'>, likely: GameName): Promise<Study> {
  const notation = notationOf(likely);
  const entry = await library.open(id, notation);
  return studyOfEntry(entry, search, GAMES[entry.record.game].notations.includes(notation) ? notation : undefined);
}

/** The game as the library has it now, as far along `path` as it goes. */
export async function reopen(stored: Stored, game: GameName, path: string[]): Promise<Study> {
  const study = await openStored(stored, game);
  return { ...study, start: follow(study.tree.root, path) };
}

/** Its players, or else its title or its first moves. */
export function nameOfRecord(record: GameRecord): string {
  const tree = treeOfRecord(record);
  const moves = lineFrom(tree.root).slice(1);
  const opening = moves
    .slice(0, MOVES_IN_NAME)
    .map((node, index) => (index === 0 || node.ply % 2 === 1 ? moveName(node) : node.text));
  if (moves.length > MOVES_IN_NAME) opening.push('…');
  return playersOf(tree.tags) ?? titleOf(tree.tags) ?? (opening.join(' ') || t('moves.start'));
}

export async function openStudy({ params, saved }: Visit): Promise<Study> {
  const kept = saved as SavedStudy | null;
  if (kept?.version === 1) {
    if (!kept.stored || kept.changed) return studyOfSaved(kept);
    // The library may have a later version by now. If it has none at all, the page's copy is the last.
    return reopen(kept.stored, kept.record.game, kept.path).catch(() => studyOfSaved(kept));
  }
  if (params.has('id')) {
    const id = Number(params.get('id'));
    const study = await openStored({ id, search: params.get('search') ?? undefined }, gameIn(params));
    const line = lineFrom(study.tree.root);
    const ply = Math.min(parseInt(params.get('ply') ?? '', 10), line.length - 1);
    return { ...study, start: line[ply] ?? study.start };
  }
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

/** An address cannot name a variation of a stored game, so it names the place where that leaves the main line. */
export function addressOfStudy({ tree, start, stored }: Study): Params {
  if (!stored) return addressOf(tree, start);
  const path = pathTo(start);
  const fork = path.findIndex((step) => step.parent?.children[0] !== step);
  return { game: tree.game, id: stored.id, ply: fork < 0 ? path.length : fork, search: stored.search };
}
