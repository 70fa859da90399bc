import type { TargetedPointerEvent, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { text } from '../texts';
import { type Branch, isFinal, type Replay, type Step } from './replay';

const WIDTH = 1000;
/** Quiescence can go on for many plies, of which the last would be too thin to see. */
const MOST_ROWS = 6;

interface Picture {
  rows: number;
  searched: string;
  cut: string;
  /** How far to the right the search has come after each step. */
  reach: number[];
}

/** One row a ply. A node's moves share its width evenly, so a skipped move leaves a gap as large as its subtree. */
function pictureOf({ roots, steps }: Replay): Picture {
  const spans = new Map<Branch, [left: number, right: number]>();
  const picture = { rows: 1, searched: '', cut: '' };
  const box = (left: number, right: number, top: number, height: number): string =>
    `M${left.toFixed(3)} ${top}H${right.toFixed(3)}v${height}H${left.toFixed(3)}z`;

  function divide(branches: Branch[], left: number, right: number): void {
    const [first] = branches;
    if (!first) return;
    const share = (right - left) / branches.length;
    const middle = left + share * branches.filter((branch) => branch.node).length;
    if (first.ply > 0 && first.ply <= MOST_ROWS) {
      picture.rows = Math.max(picture.rows, first.ply);
      picture.searched += box(left, middle, first.ply - 1, 0.88);
      const plies = Math.max(1, first.parent?.node?.depth ?? 1);
      for (let row = 0; row < plies && middle < right; row++)
        picture.cut += box(middle, right, first.ply - 1 + row, 0.88);
    }
    branches.forEach((branch, place) => {
      const span: [number, number] = [left + place * share, left + (place + 1) * share];
      spans.set(branch, span);
      divide(branch.children, ...span);
    });
  }
  divide(roots, 0, WIDTH);

  const reach = steps.map((step) => {
    const [left, right] = spans.get((!isFinal(step) && step.child) || step.branch) ?? [0, 0];
    return isFinal(step) || step.child ? right : left;
  });
  return { ...picture, reach };
}

interface Props {
  replay: Replay;
  step: Step;
  onSeek: (index: number) => void;
}

/** The whole tree at a glance: what has been searched, and what has been cut. */
export function Overview({ replay, step, onSeek }: Props): VNode {
  const { rows, searched, cut, reach } = useMemo(() => pictureOf(replay), [replay]);
  const reached = reach[step.index] ?? 0;

  function seek({ buttons, clientX, currentTarget }: TargetedPointerEvent<HTMLElement>): void {
    if (buttons !== 1) return;
    const { left, width } = currentTarget.getBoundingClientRect();
    onSeek(reach.findLastIndex((x) => x <= ((clientX - left) / width) * WIDTH));
  }

  return (
    <figure class="overview">
      <div onPointerDown={seek} onPointerMove={seek}>
        <svg viewBox={`0 0 ${WIDTH} ${rows - 0.12}`} preserveAspectRatio="none" aria-hidden="true">
          <path class="searched" d={searched} />
          <path class="cut" d={cut} />
        </svg>
        <span style={{ left: `${(100 * reached) / WIDTH}%` }} />
      </div>
      <figcaption>
        {text('tree.overview')}
        <span class="searched">{text('status.done')}</span>
        <span class="cut">{text('status.cut')}</span>
      </figcaption>
    </figure>
  );
}
