import type { ComponentChild, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { lineFrom, moveNumber, type TreeNode } from '../game/tree';
import { t } from '../i18n';
import { shownComment } from './comments';

interface Props {
  root: TreeNode;
  /** Changes whenever the tree is edited in place. */
  edits?: number | string;
  current: TreeNode;
  onSelect: (node: TreeNode) => void;
}

const GLYPHS: Partial<Record<number, string>> = {
  ...{ 1: '!', 2: '?', 3: '!!', 4: '??', 5: '!?', 6: '?!', 7: '□' },
  ...{ 10: ' =', 13: ' ∞', 14: ' ⩲', 15: ' ⩱', 16: ' ±', 17: ' ∓', 18: ' +−', 19: ' −+' },
};
/** Deeper variations are reached with the arrow keys, and not listed: a browser cannot nest a thousand lists. */
const DEEPEST_LISTED = 60;

/** Of a longer list, the browser lays out only the rows in view. */
const MANY_ROWS = 400;

/** `scrollIntoView` would scroll the whole page too, and take a phone's board out of sight. */
function scrollToMiddle(list: HTMLElement, move?: HTMLElement | null): void {
  if (!move) list.scrollTop = 0;
  else list.scrollTop += move.getBoundingClientRect().top - list.getBoundingClientRect().top - list.clientHeight / 2;
}

function alternativesTo(node: TreeNode): TreeNode[] {
  const [main, ...others] = node.parent?.children ?? [];
  return main === node ? others : [];
}

const shown = (comment?: string): string => (comment ? shownComment(comment, t('unread.text')) : '');

/** Lays out a tree as two columns of main moves, broken by comments and variations. */
class Layout {
  /** Each button's `value` is an index into this. */
  readonly nodes: TreeNode[] = [];
  readonly rows: VNode[] = [];

  constructor(root: TreeNode) {
    if (shown(root.comment)) this.aside(this.comment(root.comment));
    let row: TreeNode[] = [];
    const endRow = (): void => {
      this.row(row);
      row = [];
    };
    for (const node of lineFrom(root).slice(1)) {
      if (node.preface) {
        endRow();
        this.aside(this.comment(node.preface));
      }
      row.push(node);
      const variations = this.variations(alternativesTo(node), 1);
      const interrupted = Boolean(shown(node.comment) || variations);
      if (interrupted || node.ply % 2 === 0) endRow();
      if (interrupted) this.aside(this.comment(node.comment), variations);
    }
    endRow();
  }

  private row(nodes: TreeNode[]): void {
    const [first] = nodes;
    if (!first) return;
    this.rows.push(
      <li class="move-row">
        <span class="move-number">{Math.ceil(first.ply / 2)}</span>
        {first.ply % 2 === 0 && <span class="move-gap">…</span>}
        {nodes.map((node) => this.move(node, false))}
      </li>,
    );
  }

  private aside(...content: ComponentChild[]): void {
    this.rows.push(<li class="move-aside">{content}</li>);
  }

  private move(node: TreeNode, numbered: boolean): VNode {
    return (
      <button class="move" tabIndex={-1} value={this.nodes.push(node) - 1} data-glyph={node.glyphs?.[0]}>
        {numbered && <span class="move-number">{moveNumber(node.ply)}</span>}
        {node.text + (node.glyphs ?? []).map((glyph) => GLYPHS[glyph] ?? '').join('')}
      </button>
    );
  }

  private comment(comment?: string): VNode | null {
    const text = shown(comment);
    return text ? <span class="comment">{text}</span> : null;
  }

  private variations(starts: TreeNode[], depth: number): VNode | null {
    if (starts.length === 0) return null;
    if (depth > DEEPEST_LISTED) return <span class="comment">(…)</span>;
    return (
      <ul class="variations">
        {starts.map((start) => (
          <li>{this.variation(start, depth)}</li>
        ))}
      </ul>
    );
  }

  private variation(start: TreeNode, depth: number): ComponentChild[] {
    let resumed = true;
    return lineFrom(start).flatMap((node) => {
      const move = this.move(node, resumed || node.ply % 2 === 1);
      const variations = this.variations(alternativesTo(node), depth + 1);
      resumed = Boolean(shown(node.comment) || variations);
      return [this.comment(node.preface), move, this.comment(node.comment), variations];
    });
  }
}

export function MoveList({ root, edits, current, onSelect }: Props): VNode {
  const list = useRef<HTMLOListElement>(null);
  const { nodes, rows } = useMemo(() => new Layout(root), [root, edits]);

  // Marked by hand, so that stepping through a tree of many thousand moves does not lay it out again.
  useLayoutEffect(() => {
    const scroller = list.current;
    if (!scroller) return;
    const button = scroller.querySelector<HTMLElement>(`[value="${nodes.indexOf(current)}"]`);
    scrollToMiddle(scroller, button);
    button?.setAttribute('aria-current', 'true');
    // The list's neighbours take room from it later, as when a long opening name arrives.
    const resizing = new ResizeObserver(() => scrollToMiddle(scroller, button));
    resizing.observe(scroller);
    return () => {
      resizing.disconnect();
      button?.removeAttribute('aria-current');
    };
  }, [nodes, current]);

  return (
    <ol
      ref={list}
      class={rows.length > MANY_ROWS ? 'move-list long' : 'move-list'}
      aria-label={t('moves.list')}
      tabIndex={0}
      onClick={({ target }) => {
        const node = nodes[Number((target as Element).closest('button')?.value)];
        if (node) onSelect(node);
      }}
    >
      {rows}
    </ol>
  );
}
