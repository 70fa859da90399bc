/** Says why each step of a search happens. */

import type { Method, Score, Side } from '../../../api/generated';
import { opposite } from '../../../game/games';
import { formatValue, text } from '../texts';
import { alternativeAt, boundOf, type Branch, type BranchState, isFinal, type Step } from './replay';

/** The textbooks' names, which are the same in every language and both games. */
export const ROLES: Record<Side, 'MAX' | 'MIN'> = { white: 'MAX', black: 'MIN' };

const BOUND_SIGNS = { exact: '', lower: '≥', upper: '≤' };

export function nameOf(branch: Branch): string {
  return branch.label || text('term.root');
}

export function alphaOf({ alpha }: Step): string {
  return alpha ? formatValue(alpha) : '−∞';
}

export function betaOf({ beta }: Step): string {
  return beta ? formatValue(beta) : '+∞';
}

/** A node's value after a step. A final one says if it is only a bound. */
export function valueAfter(step?: Step): string {
  if (!step?.value) return '';
  return BOUND_SIGNS[isFinal(step) ? boundOf(step.branch) : 'exact'] + formatValue(step.value);
}

export function stepBefore({ branch, index }: Step): Step | undefined {
  return branch.steps.findLast((step) => step.index < index);
}

/** The end of a sentence, if the step moved alpha or beta. */
function shiftIn(step: Step): string {
  const before = stepBefore(step) ?? step;
  if (alphaOf(before) !== alphaOf(step)) return text('why.alphaRises', { alpha: alphaOf(step) });
  return betaOf(before) === betaOf(step) ? '' : text('why.betaFalls', { beta: betaOf(step) });
}

function inWords(score?: Score | null): string {
  if (!score) return '';
  const value = formatValue(score);
  return 'mate' in score && score.mate !== 0 ? text('why.mate', { value, moves: Math.abs(score.mate) }) : value;
}

export function sentenceOf(step: Step, algorithm: Method): string {
  const { branch, child, reason } = step;
  const role = branch.turn === 'white' ? 'Max' : 'Min';
  const count = branch.node?.skipped.length ?? 0;
  const depth = branch.node?.depth ?? 0;
  const alternative = alternativeAt(step);
  const slots = {
    node: nameOf(branch),
    child: child?.label ?? '',
    mover: ROLES[branch.turn],
    other: ROLES[opposite(branch.turn)],
    value: inWords(step.value),
    result: valueAfter(step),
    offered: inWords(child?.node?.value),
    previous: inWords(stepBefore(step)?.value),
    alpha: alphaOf(step),
    beta: betaOf(step),
    depth,
    nodes: branch.node?.nodes ?? 0,
    shift: shiftIn(step),
    where: alternative ? text('why.by', { move: alternative.label }) : text('why.elsewhere'),
    skipped: count > 0 ? text('why.skipped', { count }) : text('why.noneSkipped'),
  };
  if (!branch.parent && (reason === 'checkmate' || reason === 'stalemate')) return text(`why.${reason}Root`, slots);
  if (algorithm === 'random' && (reason === 'start' || reason === 'first' || reason === 'done')) {
    return text(`why.${reason}Random`, slots);
  }
  if (reason === 'better' || reason === 'no-better' || reason === 'cut-off') return text(`why.${reason}${role}`, slots);
  if (reason === 'enter' && depth <= 0) return text('why.unquiet', slots);
  if (reason === 'done' && !child) return text('why.stands', slots);
  if (reason === 'done' && !branch.parent) return text('why.chosen', slots);
  return text(`why.${reason}`, slots);
}

/** A node in words, for a screen reader. */
export function descriptionOf(branch: Branch, { status, step }: BranchState): string {
  return [nameOf(branch), valueAfter(step), text(`status.${status}`)].filter(Boolean).join(', ');
}
