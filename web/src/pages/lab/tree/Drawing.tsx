/** The picture of a tree at one step, apart from the nodes' own content. */

import { ArrowUp, Scissors } from 'lucide-preact';
import type { ComponentChildren, CSSProperties, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Side } from '../../../api/generated';
import { opposite } from '../../../game/games';
import { range } from '../../../game/squares';
import { text } from '../texts';
import { useWidth } from '../useWidth';
import type { Layout } from './layout';
import {
  alternativeAt,
  type Branch,
  type BranchState,
  isBackUp,
  isLeaf,
  lineTo,
  type Replay,
  stateAt,
  type Step,
  subjectOf,
} from './replay';
import { alphaOf, betaOf, ROLES, stepBefore, valueAfter } from './sentences';

/** In pixels. */
const ROW_HEIGHTS = { small: 88, wide: 96 };
const NODE_HEIGHT = 40;
const MARGIN = 12;
/** Under the nodes of a wide tree, which a row's label must leave free. */
const FOLD_ARROW_HEIGHT = 10;
/** How far above the children their shared line runs, where edges are drawn with corners. */
const RAIL = 12;

interface Point {
  x: number;
  y: number;
}

/** What every node's element takes, so that it lies in its place and shows its state. */
export interface NodeLook {
  class: string;
  style: CSSProperties;
}

interface Props {
  replay: Replay;
  step: Step;
  layout: Layout;
  rows: number;
  /** A `small` tree is stretched to fill the room, with straight edges. A `wide` one has edges with corners. */
  shape: 'small' | 'wide';
  /** Kept in view. */
  focus: Branch;
  sideName?: (side: Side) => string;
  children: (lookOf: (branch: Branch, state: BranchState) => NodeLook) => ComponentChildren;
}

export function Drawing({ replay, step, layout, rows, shape, focus, sideName, children }: Props): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const room = useWidth(scroller);
  const columns = 2 * Math.max(...[...layout.values()].map(Math.abs)) + 1;
  const pitch = shape === 'wide' ? 60 : Math.max(37, Math.min(140, (room - 2 * MARGIN) / columns));
  const width = Math.max(room, Math.floor(columns * pitch + 2 * MARGIN));
  const rowHeight = ROW_HEIGHTS[shape];
  const labelTop = MARGIN + NODE_HEIGHT + (shape === 'wide' ? FOLD_ARROW_HEIGHT : 0);
  const height = (rows - 1) * rowHeight + NODE_HEIGHT + 2 * MARGIN;
  const pointOf = (branch: Branch): Point => ({
    x: (layout.get(branch) ?? 0) * pitch,
    y: MARGIN + branch.ply * rowHeight + NODE_HEIGHT / 2,
  });

  const focusX = pointOf(focus).x;
  useLayoutEffect(() => {
    scroller.current?.scrollTo({ left: (width - room) / 2 + focusX });
  }, [width, room, focusX, focus.key]);

  const subject = subjectOf(step);
  const stack = lineTo(subject);
  const marks = new Map([
    [alternativeAt(step), `${roleOf({ turn: opposite(step.branch.turn) })}-prefers`],
    [step.branch, 'current'],
  ]);
  const lookOf = (branch: Branch, { status }: BranchState): NodeLook => ({
    class: ['node', isLeaf(branch) ? 'leaf' : roleOf(branch), status, marks.get(branch)].join(' '),
    style: at(pointOf(branch)),
  });

  const edges = [...layout.keys()].flatMap((branch) => {
    const { parent } = branch;
    if (!parent) return [];
    const { status } = stateAt(branch, step.index);
    const best = stateAt(parent, step.index).best === branch;
    const kind = stack.includes(branch) ? 'walked' : best ? 'best' : status;
    return { branch, parent, kind, from: pointOf(parent), to: pointOf(branch) };
  });
  // Edges with corners share their first stretch, on which the one that matters most must lie on top.
  const layers = ['waiting', 'cut', 'open', 'done', 'best', 'walked'];
  edges.sort((a, b) => layers.indexOf(a.kind) - layers.indexOf(b.kind));

  const snips = edges.filter(
    ({ branch, parent, kind }) => kind === 'cut' && parent.node && parent.children.find(({ node }) => !node) === branch,
  );
  const between = ({ from, to }: { from: Point; to: Point }): Point =>
    shape === 'small' ? { x: (from.x + to.x) / 2, y: to.y - rowHeight / 2 } : { x: to.x - pitch / 2, y: railOf(to) };
  const rising = isBackUp(step) ? edges.find(({ branch }) => branch === subject) : undefined;
  const rootTurn = stack[0]?.turn ?? 'white';

  return (
    <div class={`drawing ${shape}`}>
      <div class="scroller" ref={scroller}>
        <div class="canvas" style={{ width: `${width}px`, height: `${height}px`, '--pitch': `${pitch}px` }}>
          <svg viewBox={`${-width / 2} 0 ${width} ${height}`} aria-hidden="true">
            {edges.map(({ branch, parent, kind, from, to }) => (
              <path key={branch.key} class={`edge ${kind} ${roleOf(parent)}`} d={PATHS[shape](from, to)} />
            ))}
          </svg>
          {children(lookOf)}
          <div aria-hidden="true">
            {snips.map((edge) => (
              <span key={edge.branch.key} class="snip" style={at(between(edge))}>
                <Scissors />
              </span>
            ))}
            {replay.prunes &&
              lineTo(step.branch)
                .filter((branch) => layout.has(branch) && branch.children.length > 0)
                .map((branch) => <Bounds key={branch.key} branch={branch} step={step} style={at(pointOf(branch))} />)}
            {rising && <RisingValue key={step.index} {...rising} step={step} straight={shape === 'small'} />}
          </div>
        </div>
      </div>
      {range(rows - 1).map((ply) => {
        const side = ply % 2 === 0 ? rootTurn : opposite(rootTurn);
        return (
          <p
            key={ply}
            class={`chooser ${roleOf({ turn: side })}`}
            style={{ top: `${labelTop + ply * rowHeight}px` }}
            aria-hidden="true"
          >
            <b>{[ROLES[side], sideName?.(side)].filter(Boolean).join(' · ')}</b>
            <span>{text(side === 'white' ? 'replay.highest' : 'replay.lowest')}</span>
          </p>
        );
      })}
    </div>
  );
}

export function roleOf({ turn }: Pick<Branch, 'turn'>): string {
  return ROLES[turn].toLowerCase();
}

function at({ x, y }: Point): Record<string, string> {
  return { '--x': `${x}px`, '--y': `${y}px` };
}

function railOf(child: Point): number {
  return child.y - NODE_HEIGHT / 2 - RAIL;
}

const PATHS = {
  small: (from: Point, to: Point): string => `M${from.x} ${from.y + NODE_HEIGHT / 2}L${to.x} ${to.y - NODE_HEIGHT / 2}`,
  wide(from: Point, to: Point): string {
    const bend = 8 * Math.sign(to.x - from.x);
    const y = railOf(to);
    return `M${from.x} ${from.y}V${y}H${to.x - bend}q${bend} 0 ${bend} 8V${to.y}`;
  },
};

/** Alpha and beta beside a node that is being searched. One that has just changed stands out. */
function Bounds({ branch, step, style }: { branch: Branch; step: Step; style: CSSProperties }): VNode | null {
  const now = stateAt(branch, step.index).step;
  if (!now) return null;
  const before = (now === step && stepBefore(step)) || now;
  const look = (read: (step: Step) => string): string => (read(before) === read(now) ? '' : 'changed');
  return (
    <span class="bounds" style={style}>
      <b class={`max ${look(alphaOf)}`}>α {alphaOf(now)}</b>
      <b class={`min ${look(betaOf)}`}>β {betaOf(now)}</b>
    </span>
  );
}

interface RisingProps {
  branch: Branch;
  from: Point;
  to: Point;
  step: Step;
  straight: boolean;
}

/** A child's value on its way up the edge. */
function RisingValue({ branch, from: parent, to: child, step, straight }: RisingProps): VNode {
  const x = straight ? (parent.x + child.x) / 2 : parent.x;
  const y = (parent.y + child.y) / 2;
  const start = { '--start-x': `${child.x - x}px`, '--start-y': `${child.y - y}px` };
  return (
    <span class={`rising ${step.reason} ${roleOf(step.branch)}`} style={{ ...at({ x, y }), ...start }}>
      <ArrowUp />
      {valueAfter(branch.steps.at(-1))}
    </span>
  );
}
