import type { Score } from '../../../api/generated';
import type { VNode } from 'preact';
import { formatNumber } from '../../../i18n';
import { formatValue, text } from '../texts';
import { isBackUp, isCutOff, isLeaf, magnitudeOf, type Replay, type Step } from './replay';
import { alphaOf, betaOf, sentenceOf } from './sentences';

interface Props {
  replay: Replay;
  step: Step;
}

/** Why the step on show happens. A screen reader could not keep up with a search that is `playing`. */
export function Narration({ replay, step, playing }: Props & { playing: boolean }): VNode {
  return (
    <div class={isCutOff(step) ? 'narration cut' : 'narration'}>
      <p role="status" aria-live={playing ? 'off' : 'polite'}>
        {sentenceOf(step, replay.tree.run.algorithm)}
      </p>
      {replay.prunes && <Window step={step} />}
    </div>
  );
}

/** Alpha and beta on a number line. It keeps the order of a node's values, and not their distances. */
function Window({ step: shown }: { step: Step }): VNode {
  // A leaf's value is about to meet its parent's window.
  const above = isLeaf(shown.branch) ? shown.branch.parent?.steps : undefined;
  const step = above?.findLast(({ index }) => index < shown.index) ?? shown;
  const arriving = isBackUp(shown) ? shown.child?.node?.value : shown.value;

  const scores = step.branch.steps.flatMap(({ alpha, beta, value, child }) => [alpha, beta, value, child?.node?.value]);
  const stops = [...new Set(scores.flatMap((score) => (score ? magnitudeOf(score) : [])))].sort((a, b) => a - b);
  const placeOf = (score: Score): number => (100 * (stops.indexOf(magnitudeOf(score)) + 1)) / (stops.length + 1);
  const alpha = step.alpha ? placeOf(step.alpha) : 0;
  const beta = step.beta ? placeOf(step.beta) : 100;
  const closed = alpha >= beta;

  return (
    <div
      class={closed ? 'window closed' : 'window'}
      role="img"
      aria-label={`α = ${alphaOf(step)}, β = ${betaOf(step)}`}
    >
      <div class="track">
        <span class="span" style={{ left: `${Math.min(alpha, beta)}%`, right: `${100 - Math.max(alpha, beta)}%` }} />
        <span class={alpha > beta ? 'bound max crossed' : 'bound max'} style={{ left: `${alpha}%` }}>
          <b>α {alphaOf(step)}</b>
        </span>
        <span class={alpha > beta ? 'bound min crossed' : 'bound min'} style={{ left: `${beta}%` }}>
          <b>β {betaOf(step)}</b>
        </span>
        {arriving && (
          <span class="arriving" style={{ left: `${placeOf(arriving)}%` }}>
            <b>{closed ? 'α ≥ β' : formatValue(arriving)}</b>
          </span>
        )}
      </div>
    </div>
  );
}

/** The work done so far, out of the whole search's. */
export function Tally({ replay: { tree, prunes }, step }: Props): VNode {
  // The cut-offs in plies that were not sent cannot be counted as they happen.
  const counted = (name: string): boolean => name !== 'cutoffs' || tree.shown_plies === null;
  const names = prunes ? (['nodes', 'leaves', 'cutoffs'] as const) : (['nodes', 'leaves'] as const);
  return (
    <dl class="tally">
      {names.map((name) => (
        <div key={name}>
          <dt>{text(`measure.${name}`)}</dt>
          <dd>
            {counted(name) && (
              <>
                <b>{formatNumber(step.counts[name])}</b>
                {' / '}
              </>
            )}
            {formatNumber(tree.run[name] ?? 0)}
          </dd>
        </div>
      ))}
    </dl>
  );
}
