import { Eraser } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { t } from '../../i18n';
import { firstUnread, type HeldUnread } from '../../moves/comments';
import { UnreadNote } from '../../moves/UnreadNote';
import { IconButton } from '../../ui/Button';
import { toast } from '../../ui/notices';
import type { OpenStudy } from './useStudy';

/** Warns of unread text for as long as the study holds it, and offers to discard it. */
export function StudyFault({ study: { tree, edits, edit } }: { study: OpenStudy }): VNode | null {
  const held = useMemo(() => firstUnread(tree), [tree, edits]);
  if (!held) return null;

  function discard({ node, rest }: HeldUnread): void {
    const before = node.comment;
    edit(() => (node.comment = rest));
    toast(t('unread.discarded'), { undo: () => edit(() => (node.comment = before)) });
  }

  return (
    <UnreadNote unread={[held.unread]}>
      <IconButton icon={Eraser} label={t('unread.discard')} onClick={() => discard(held)} />
    </UnreadNote>
  );
}
