/** A recorded search, linked up so that it can be shown as it stood at any step. */

import type { Score, SearchTree, Side, StepReason, TreeNode, TreeStep } from '../../../api/generated';
import { opposite } from '../../../game/games';

/** A node of the search, or a move that a cut-off skipped. */
export interface Branch {
  /** The way here, which is the same in any search of the same tree. */
  key: string;
  parent: Branch | null;
  children: Branch[];
  move: string;
  /** Empty for a root. */
  label: string;
  ply: number;
  turn: Side;
  /** Absent if it was skipped. */
  node?: TreeNode;
  /** What happened in this node, in order. */
  steps: Step[];
}

export interface Counts {
  nodes: number;
  leaves: number;
  cutoffs: number;
}

export interface Step extends Pick<TreeStep, 'reason' | 'value' | 'alpha' | 'beta'> {
  index: number;
  branch: Branch;
  child?: Branch;
  /** Up to and including this step. */
  counts: Counts;
}

export interface Replay {
  tree: SearchTree;
  /** One for each depth of an iterative search. */
  roots: Branch[];
  steps: Step[];
  /** Whether the algorithm keeps an alpha and a beta. */
  prunes: boolean;
}

export interface BranchState {
  status: 'waiting' | 'open' | 'done' | 'cut';
  /** The latest step in this node. */
  step?: Step;
  /** The child whose value is the best so far. */
  best?: Branch;
}

const LEAF_REASONS: StepReason[] = ['evaluate', 'checkmate', 'stalemate', 'table', 'stand-pat-cut-off'];
const FINAL_REASONS: StepReason[] = [...LEAF_REASONS, 'folded', 'cut-off', 'done'];

export function isLeaf({ steps: [first] }: Branch): boolean {
  return first !== undefined && LEAF_REASONS.includes(first.reason);
}

export function isCutOff({ reason }: Step): boolean {
  return reason === 'cut-off';
}

export function isFinal({ reason }: Step): boolean {
  return FINAL_REASONS.includes(reason);
}

/** Whether a child's value comes up to its parent in this step. */
export function isBackUp({ reason }: Step): boolean {
  return reason === 'first' || reason === 'better' || reason === 'no-better';
}

export function addChild(parent: Branch, move: string, label: string, node?: TreeNode): Branch {
  const [key, ply, turn] = [`${parent.key} ${move}`, parent.ply + 1, opposite(parent.turn)];
  const child = { key, parent, children: [], move, label, ply, turn, node, steps: [] };
  parent.children.push(child);
  return child;
}

function countsAfter(step: Step, before: Counts): Counts {
  const { branch, reason } = step;
  const cutoffs = before.cutoffs + Number(isCutOff(step));
  if (branch.steps.length > 0) return { ...before, cutoffs };
  const added = (reason === 'folded' && branch.node) || { nodes: 1, leaves: Number(LEAF_REASONS.includes(reason)) };
  return { nodes: before.nodes + added.nodes, leaves: before.leaves + added.leaves, cutoffs };
}

export function replayOf(tree: SearchTree): Replay {
  const roots: Branch[] = [];
  const branches: Branch[] = [];
  for (const node of tree.nodes) {
    const parent = branches[node.parent ?? -1];
    const branch = parent
      ? addChild(parent, node.move ?? '', node.text ?? '', node)
      : {
          key: `${roots.length}`,
          parent: null,
          children: [],
          move: '',
          label: '',
          ply: 0,
          turn: node.turn,
          node,
          steps: [],
        };
    branches.push(branch);
    if (!parent) roots.push(branch);
  }
  for (const branch of branches) for (const { move, text } of branch.node?.skipped ?? []) addChild(branch, move, text);

  const steps: Step[] = [];
  let counts = { nodes: 0, leaves: 0, cutoffs: 0 };
  for (const { node, child, ...values } of tree.steps) {
    const branch = branches[node];
    if (!branch) continue;
    const step = { ...values, index: steps.length, branch, child: branches[child ?? -1], counts };
    step.counts = counts = countsAfter(step, counts);
    branch.steps.push(step);
    steps.push(step);
  }
  return { tree, roots, steps, prunes: !['random', 'greedy', 'minimax'].includes(tree.run.algorithm) };
}

/** A search that has ended stays at its last step. */
export function stepAt({ steps }: Replay, index: number): Step | undefined {
  return steps[Math.min(index, steps.length - 1)];
}

export function stateAt(branch: Branch, index: number): BranchState {
  if (!branch.node) {
    const above = branch.parent && stateAt(branch.parent, index).status;
    return { status: above === 'done' || above === 'cut' ? 'cut' : 'waiting' };
  }
  const past = branch.steps.filter((step) => step.index <= index);
  const step = past.at(-1);
  if (!step) return { status: 'waiting' };
  const best = past.findLast(({ reason }) => reason === 'first' || reason === 'better')?.child;
  return { status: isFinal(step) ? 'done' : 'open', step, best };
}

/** Whether moves below a node may have gone unsearched. If none did, its value is exact, whatever alpha and beta were. */
function hasGaps(branch: Branch): boolean {
  const reason = branch.steps[0]?.reason;
  return !reason || ['table', 'folded', 'stand-pat-cut-off'].includes(reason) || branch.children.some(hasGaps);
}

export function boundOf(branch: Branch): TreeNode['bound'] {
  const bound = branch.node?.bound ?? 'exact';
  return bound !== 'exact' && hasGaps(branch) ? bound : 'exact';
}

/** At a cut-off, the earlier move that the opponent would rather play than come here. */
export function alternativeAt(step: Step): Branch | undefined {
  const { branch, index, reason } = step;
  const limit = branch.turn === 'white' ? step.beta : step.alpha;
  if (!limit || (reason !== 'cut-off' && reason !== 'stand-pat-cut-off')) return undefined;
  return lineTo(branch)
    .filter(({ turn }) => turn !== branch.turn)
    .map((above) => stateAt(above, index))
    .find(({ step: latest }) => latest?.value && magnitudeOf(latest.value) === magnitudeOf(limit))?.best;
}

/** The node that a step is about: the child whose value comes up, or else the node itself. */
export function subjectOf(step: Step): Branch {
  return (isBackUp(step) && step.child) || step.branch;
}

/** From the root down to `branch`. */
export function lineTo(branch: Branch): Branch[] {
  return branch.parent ? [...lineTo(branch.parent), branch] : [branch];
}

/** `branch` and all below it, in the order of the search. */
export function subtreeOf(branch: Branch, childrenOf = (parent: Branch) => parent.children): Branch[] {
  return [branch, ...childrenOf(branch).flatMap((child) => subtreeOf(child, childrenOf))];
}

const MATE = 1e6;

/** Puts scores in order: a nearer mate is further from zero. */
export function magnitudeOf(score: Score): number {
  if ('cp' in score) return score.cp;
  return (score.mate > 0 || score.winner === 'white' ? 1 : -1) * (MATE - Math.abs(score.mate));
}
