/** The commands that Riverrook keeps in comments: how a reader sees them, and how they outlast an edit. */

import type { Unread } from '../api/generated';
import type { Tree, TreeNode } from '../game/tree';

const SIGNATURE = /\[%review[^\]]*\]/g;
const UNREAD = /\[%unread\s+(variation\s+)?(\w+)\s+([^\]]*)\]/g;

function unescaped(text: string): string {
  return text.replace(/&#(\d{1,3});/g, (_, code: string) => String.fromCharCode(Number(code)));
}

/** A comment without a review's signature, and with any unread text under `label`. */
export function shownComment(comment: string | undefined, label: string): string {
  const spelled = (_: string, _variation: unknown, _cause: unknown, text: string): string =>
    `${label} ${unescaped(text)}`;
  return comment?.replace(SIGNATURE, '').replace(UNREAD, spelled).trim() ?? '';
}

/** The part of a comment that a person may edit. */
export function proseOf(comment = ''): string {
  return comment.replace(SIGNATURE, '').replace(UNREAD, '').trim();
}

/** `comment` with other prose and the same commands. A signature comes first, since it signs the text before it. */
export function withProse(comment: string | undefined, prose: string): string | undefined {
  if (prose.trim() === proseOf(comment)) return comment;
  const commands = [SIGNATURE, UNREAD].flatMap((command) => comment?.match(command) ?? []);
  return [prose.trim(), ...commands].join(' ').trim() || undefined;
}

export interface HeldUnread {
  unread: Unread;
  node: TreeNode;
  /** The node's comment without this text. */
  rest?: string;
}

/** The first of the faults that the tree was read with whose text it still holds. */
export function firstUnread({ root, unread: faults }: Tree): HeldUnread | undefined {
  if (!faults) return undefined;
  const nodes = [root];
  for (const node of nodes) nodes.push(...node.children);
  const held = nodes.flatMap((node) => Array.from(node.comment?.matchAll(UNREAD) ?? [], (match) => ({ node, match })));
  for (const unread of faults) {
    for (const { node, match } of held) {
      const [command, variation, cause, text = ''] = match;
      if (cause !== unread.cause || Boolean(variation) !== unread.variation) continue;
      const place = `${unread.number} ${unread.word}`.trim();
      if (unescaped(text).replace(/\s+/, ' ').startsWith(place))
        return { unread, node, rest: node.comment?.replace(command, '').trim() || undefined };
    }
  }
  return undefined;
}
