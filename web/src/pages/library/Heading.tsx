import { FolderInput, Pencil, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Collection, GameQuery } from '../../api/generated';
import { t } from '../../i18n';
import { IconButton } from '../../ui/Button';
import { useConfirm } from '../../ui/Dialog';
import { report } from '../../ui/notices';
import { deleteCollection } from './deleting';
import { MoveCollectionDialog, RenameDialog } from './dialogs';
import { text } from './texts';
import type { Tree } from './tree';

interface Props {
  tree: Tree;
  query: GameQuery;
  onChoose: (id: number | null) => void;
}

/** Names the collection that is shown, and offers to change it. */
export function Heading({ tree, query, onChoose }: Props): VNode {
  const [dialog, setDialog] = useState<'rename' | 'move' | null>(null);
  const [question, confirm] = useConfirm();
  const close = (): void => setDialog(null);
  const above = tree.lineage(query.collection_id ?? null);
  const collection = above.pop();

  async function remove(collection: Collection): Promise<void> {
    const title = text('collection.deleteTitle', { name: collection.name });
    const asked = { title, text: text('collection.deleteMeans'), answer: t('library.delete') };
    if (collection.games > 0 && !(await confirm(asked))) return;
    onChoose(collection.parent);
    await deleteCollection(collection);
  }

  return (
    <div class="library-heading">
      {above.length > 0 && (
        <p>
          {above.map(({ id, name }) => (
            <button key={id} onClick={() => onChoose(id)}>
              {name}
            </button>
          ))}
        </p>
      )}
      <h2>{collection?.name ?? query.collection ?? (query.collection_id ? '…' : text('collection.all'))}</h2>
      {collection && (
        <div>
          <IconButton icon={Pencil} label={text('collection.rename')} onClick={() => setDialog('rename')} />
          <IconButton icon={FolderInput} label={text('collection.move')} onClick={() => setDialog('move')} />
          <IconButton
            icon={Trash2}
            label={text('collection.delete')}
            onClick={() => void remove(collection).catch(report)}
          />
          {dialog === 'rename' && <RenameDialog collection={collection} onClose={close} />}
          {dialog === 'move' && <MoveCollectionDialog tree={tree} collection={collection} onClose={close} />}
          {question}
        </div>
      )}
    </div>
  );
}
