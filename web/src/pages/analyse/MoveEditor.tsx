import { ChevronsUp, ChevronUp, MessageSquareText, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { cut, makeMainLine, moveName, promote, variationStart } from '../../game/tree';
import { t } from '../../i18n';
import { proseOf, withProse } from '../../moves/comments';
import { Button, IconButton } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { TextField } from '../../ui/fields';
import { useShortcuts } from '../../ui/hooks';
import { toast } from '../../ui/notices';
import type { OpenStudy } from './useStudy';

/** The buttons that comment on, promote and delete the move on the board. */
export function MoveEditor({ study }: { study: OpenStudy }): VNode {
  const { node, edit, select } = study;
  const [writing, setWriting] = useState(false);
  const name = node.parent ? moveName(node) : t('moves.start');
  const onMainLine = !variationStart(node);
  const comment = (): void => setWriting(true);

  function remove(): void {
    const { parent } = node;
    if (!parent) return;
    edit(() => {
      const restore = cut(node);
      select(parent);
      const undo = (): void => {
        edit(restore);
        select(node);
      };
      toast(t('analyse.deleted', { move: name }), { undo });
    });
  }

  useShortcuts({ c: comment, Delete: remove });
  return (
    <div class="move-editor">
      <IconButton icon={MessageSquareText} label={t('analyse.comment')} onClick={comment} />
      <IconButton
        icon={ChevronUp}
        label={t('analyse.promote')}
        disabled={onMainLine}
        onClick={() => edit(() => promote(node))}
      />
      <IconButton
        icon={ChevronsUp}
        label={t('analyse.makeMain')}
        disabled={onMainLine}
        onClick={() => edit(() => makeMainLine(node))}
      />
      <IconButton icon={Trash2} label={t('analyse.delete')} disabled={!node.parent} onClick={remove} />
      {writing && <CommentDialog study={study} name={name} onClose={() => setWriting(false)} />}
    </div>
  );
}

/** The comment goes into the study as it is typed, so that no way of leaving the dialog loses it. */
function CommentDialog({ study, name, onClose }: { study: OpenStudy; name: string; onClose: () => void }): VNode {
  const [{ node, before }] = useState({ node: study.node, before: study.node.comment });
  const [text, setText] = useState(proseOf(before));
  const setComment = (comment?: string): void => study.edit(() => (node.comment = comment));

  function write(typed: string): void {
    setText(typed);
    setComment(withProse(before, typed));
  }

  // Escape may have been meant to cancel.
  function dismiss(): void {
    if (node.comment !== before) toast(t('analyse.commented', { move: name }), { undo: () => setComment(before) });
    onClose();
  }

  return (
    <Dialog title={name} onClose={dismiss} onSubmit={onClose}>
      <TextField label={t('analyse.comment')} rows={5} value={text} onChange={write} />
      <div class="dialog-buttons">
        <Button label={t('common.save')} look="primary" />
      </div>
    </Dialog>
  );
}
