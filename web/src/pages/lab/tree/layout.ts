/** Where the nodes of a tree go. Columns are one node wide, and count from the middle of the drawing. */

import { type Branch, lineTo, stateAt, subtreeOf } from './replay';

/** Each node's column, in the order of the search. */
export type Layout = Map<Branch, number>;

/** The classic picture: the leaves in a row, and each parent above the middle of its children. */
export function spreadLayout(root: Branch, childrenOf: (branch: Branch) => Branch[]): Layout {
  const layout: Layout = new Map();
  let leaves = 0;
  function place(branch: Branch): number {
    layout.set(branch, 0);
    const below = childrenOf(branch).map(place);
    const column = below.length > 0 ? (Math.min(...below) + Math.max(...below)) / 2 : leaves++;
    layout.set(branch, column);
    return column;
  }
  place(root);
  return new Map([...layout].map(([branch, column]) => [branch, column - (leaves - 1) / 2]));
}

/** The line from the root through `focus`, and on along the best moves known at step `index`. */
export function spineThrough(focus: Branch, index: number, childrenOf: (branch: Branch) => Branch[]): Branch[] {
  const spine = lineTo(focus);
  for (let last = focus; ;) {
    const [first] = childrenOf(last);
    if (!first) return spine;
    last = stateAt(last, index).best ?? first;
    spine.push(last);
  }
}

/** For trees too wide to spread: only one line is unfolded, and each row slides to keep that line in the middle. */
export function spineLayout(spine: Branch[]): Layout {
  const [root] = spine;
  if (!root) return new Map();
  const shown = subtreeOf(root, (branch) => (spine[branch.ply + 1]?.parent === branch ? branch.children : []));
  const place = (branch?: Branch): number => branch?.parent?.children.indexOf(branch) ?? 0;
  return new Map(shown.map((branch) => [branch, place(branch) - place(spine[branch.ply])]));
}
