import { ArrowUpDown, ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from 'lucide-preact';
import type { VNode } from 'preact';
import { endOfLine, type TreeNode } from '../game/tree';
import { t } from '../i18n';
import { IconButton } from '../ui/Button';
import { useShortcuts } from '../ui/hooks';

interface Props {
  root: TreeNode;
  current: TreeNode;
  onSelect: (node: TreeNode) => void;
  onFlip: () => void;
}

/** The buttons and keys that walk through a game. */
export function MoveSteps({ root, current, onSelect, onFlip }: Props): VNode {
  const siblings = current.parent?.children ?? [];
  const go = (node?: TreeNode | null) => (): void => {
    if (node) onSelect(node);
  };
  const first = go(root);
  const previous = go(current.parent);
  const next = go(current.children[0]);
  const last = go(endOfLine(current));
  const forks = siblings.length > 1 && {
    ArrowUp: go(siblings[siblings.indexOf(current) - 1]),
    ArrowDown: go(siblings[siblings.indexOf(current) + 1]),
  };
  useShortcuts({ Home: first, ArrowLeft: previous, ArrowRight: next, End: last, f: onFlip, ...forks });

  const [atStart, atEnd] = [!current.parent, current.children.length === 0];
  return (
    <div class="move-steps">
      <IconButton icon={ArrowUpDown} label={t('board.flip')} onClick={onFlip} />
      <IconButton icon={ChevronFirst} label={t('moves.start')} disabled={atStart} onClick={first} />
      <IconButton repeatable icon={ChevronLeft} label={t('moves.previous')} disabled={atStart} onClick={previous} />
      <IconButton repeatable icon={ChevronRight} label={t('moves.next')} disabled={atEnd} onClick={next} />
      <IconButton icon={ChevronLast} label={t('moves.end')} disabled={atEnd} onClick={last} />
    </div>
  );
}
