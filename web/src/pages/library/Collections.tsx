import { FolderPlus, FolderTree } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button, IconButton } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { CollectionTree } from './CollectionTree';
import { NewCollectionDialog } from './dialogs';
import { text } from './texts';
import type { Tree } from './tree';

interface Props {
  tree: Tree;
  chosen: number | null;
  onChoose: (id: number | null) => void;
}

/** The tree beside the list. On a narrow screen a button opens it in a dialog. */
export function Collections({ tree, chosen, onChoose }: Props): VNode {
  const [dialog, setDialog] = useState<'tree' | 'new' | null>(null);
  const close = (): void => setDialog(null);
  function choose(id: number | null): void {
    close();
    onChoose(id);
  }
  const rows = <CollectionTree tree={tree} top={text('collection.all')} chosen={chosen} onChoose={choose} />;
  return (
    <nav class="collections" aria-label={text('collection.title')}>
      <div class="collections-head">
        <h2>{text('collection.title')}</h2>
        <Button icon={FolderTree} label={text('collection.title')} onClick={() => setDialog('tree')} />
        <IconButton icon={FolderPlus} label={text('collection.new')} onClick={() => setDialog('new')} />
      </div>
      {dialog === 'tree' ? (
        <Dialog title={text('collection.title')} onClose={close}>
          {rows}
        </Dialog>
      ) : (
        rows
      )}
      {tree.all.length === 0 && <p class="aside">{text('collection.none')}</p>}
      {dialog === 'new' && <NewCollectionDialog tree={tree} within={chosen} onClose={close} />}
    </nav>
  );
}
