/** A game as linked nodes. Lines can be 20,000 plies long, so nothing here recurses. */

import type { GameRecord, Ply, Position, PositionSpec, RecordNode } from '../api/generated';
import { plyOf } from './fen';
import { NULL_MOVE } from './squares';

/** A move and the position after it. The root has the start position and an empty move. */
export interface TreeNode extends Omit<RecordNode, 'parent'> {
  parent: TreeNode | null;
  /** The first is the main line. */
  children: TreeNode[];
  /** Odd after a move by White. */
  ply: number;
}

export interface Tree extends Pick<GameRecord, 'game' | 'chess960' | 'tags' | 'result' | 'unread'> {
  root: TreeNode;
}

function append(parent: TreeNode, move: Ply): TreeNode {
  const node = { ...move, parent, children: [], ply: parent.ply + 1 };
  parent.children.push(node);
  return node;
}

export function treeOfRecord({ start_fen: fen, comment, nodes, ...header }: GameRecord): Tree {
  const start = { move: '', text: '', fen, check: false, captured: null, comment: comment ?? undefined };
  const root: TreeNode = { ...start, parent: null, children: [], ply: plyOf(fen) };
  const made: TreeNode[] = [];
  for (const node of nodes) made.push(append(made[node.parent ?? -1] ?? root, node));
  return { ...header, root };
}

export function treeOfPosition({ game, chess960, start_fen, moves }: Position): Tree {
  const nodes = moves.map((ply, index) => ({ ...ply, parent: index === 0 ? null : index - 1 }));
  return treeOfRecord({ game, chess960, start_fen, nodes, tags: [], result: '*', comment: null });
}

export function recordOfTree({ root, ...header }: Tree): GameRecord {
  const nodes: RecordNode[] = [];
  const queue = root.children.map((node): [TreeNode, number | null] => [node, null]);
  for (const [{ children, ply, ...recorded }, parent] of queue) {
    for (const child of children) queue.push([child, nodes.length]);
    nodes.push({ ...recorded, parent });
  }
  return { ...header, start_fen: root.fen, comment: root.comment ?? null, nodes };
}

/** The moves that lead from the root to `node`. */
export function pathTo(node: TreeNode): TreeNode[] {
  const path = [];
  for (let step = node; step.parent; step = step.parent) path.push(step);
  return path.reverse();
}

export function movesTo(node: TreeNode): string[] {
  return pathTo(node).map((step) => step.move);
}

/** `node` and the main moves that follow it. */
export function lineFrom(node: TreeNode): TreeNode[] {
  const line = [];
  for (let step: TreeNode | undefined = node; step; step = step.children[0]) line.push(step);
  return line;
}

export function endOfLine(node: TreeNode): TreeNode {
  return lineFrom(node).at(-1) ?? node;
}

/** Follows `moves` as far as the tree has them. */
export function follow(root: TreeNode, moves: readonly string[]): TreeNode {
  let node = root;
  for (const move of moves) {
    const child = node.children.find((candidate) => candidate.move === move);
    if (!child) break;
    node = child;
  }
  return node;
}

/** Names a node's position with its history, which begins anew after a null move. */
export function specOf({ game, chess960, root }: Tree, node: TreeNode): Required<PositionSpec> {
  const path = pathTo(node);
  const lastNull = path.findLastIndex((step) => step.move === NULL_MOVE);
  const moves = path.slice(lastNull + 1).map((step) => step.move);
  return { game, chess960, fen: (path[lastNull] ?? root).fen, moves };
}

/** Adds the moves that the tree lacks, and returns the node of the last. */
export function addLine(from: TreeNode, plies: readonly Ply[]): TreeNode {
  return plies.reduce<TreeNode>(
    (node, ply) => node.children.find((child) => child.move === ply.move) ?? append(node, ply),
    from,
  );
}

/** Gives each move under `root` the text that it has under `source`, and changes nothing else. */
export function copyTexts(source: TreeNode, root: TreeNode): void {
  const pairs: [from: TreeNode, to: TreeNode][] = [[source, root]];
  for (const [from, to] of pairs) {
    to.text = from.text;
    for (const [index, child] of to.children.entries()) {
      // A record may have the same move twice at one fork.
      const twin = [from.children[index], ...from.children].find((other) => other?.move === child.move);
      if (twin) pairs.push([twin, child]);
    }
  }
}

/** Moves that branch off at `from` and lead back to it, but which the tree does not hold. */
export function sideLine(from: TreeNode, plies: readonly Ply[]): TreeNode[] {
  const stump: TreeNode = { ...from, children: [] };
  addLine(stump, plies);
  const line = lineFrom(stump).slice(1);
  if (line[0]) line[0].parent = from;
  return line;
}

/** The first move of the innermost variation that holds `node`; none on the main line. */
export function variationStart(node: TreeNode): TreeNode | undefined {
  return pathTo(node).findLast((step) => step.parent?.children[0] !== step);
}

/** Makes the variation that holds `node` the first choice at its fork. */
export function promote(node: TreeNode): void {
  const start = variationStart(node);
  if (start?.parent) start.parent.children = [start, ...start.parent.children.filter((child) => child !== start)];
}

export function makeMainLine(node: TreeNode): void {
  while (variationStart(node)) promote(node);
}

/** Cuts off `node` and what follows it, and returns a function that puts them back. */
export function cut(node: TreeNode): () => void {
  const { parent } = node;
  if (!parent) return () => undefined;
  const index = parent.children.indexOf(node);
  parent.children.splice(index, 1);
  return () => {
    // The same move may have been played again in the meantime.
    parent.children = parent.children.filter((child) => child.move !== node.move).toSpliced(index, 0, node);
  };
}

/** `12.` for a move by White and `12…` for one by Black. */
export function moveNumber(ply: number): string {
  return `${Math.ceil(ply / 2)}${ply % 2 === 1 ? '.' : '…'}`;
}

export function moveName({ ply, text }: Pick<TreeNode, 'ply' | 'text'>): string {
  return `${moveNumber(ply)} ${text}`;
}
