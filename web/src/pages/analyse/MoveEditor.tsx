import { ChevronsUp, ChevronUp, MessageSquareText, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { cut, makeMainLine, moveName, promote, variationStart } from '../../game/tree';
import { t } from '../../i18n';
import { Button, IconButton } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { TextField } from '../../ui/fields';
import { useShortcuts } from '../../ui/hooks';
import { toast } from '../../ui/notices';
import type { OpenStudy } from './useStudy';

/** The buttons that comment on, promote and delete the move on the board. */
export function MoveEditor({ study: { node, edit, select } }: { study: OpenStudy }): VNode {
  const [draft, setDraft] = useState<string | null>(null);
  const name = node.parent ? moveName(node) : t('moves.start');
  const onMainLine = !variationStart(node);
  const comment = (): void => setDraft(node.comment ?? '');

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

  function saveComment(): void {
    edit(() => (node.comment = draft?.trim() || undefined));
    setDraft(null);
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
      {draft !== null && (
        <Dialog title={name} onClose={() => setDraft(null)} onSubmit={saveComment}>
          <TextField label={t('analyse.comment')} rows={5} value={draft} onChange={setDraft} />
          <div class="dialog-buttons">
            <Button label={t('common.save')} look="primary" />
          </div>
        </Dialog>
      )}
    </div>
  );
}
