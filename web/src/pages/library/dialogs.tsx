/** The dialogs that name a collection, or ask for one. */

import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import type { Collection } from '../../api/generated';
import { t } from '../../i18n';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { TextField } from '../../ui/fields';
import { report, toast } from '../../ui/notices';
import { InlineError } from '../../ui/Problem';
import { CollectionTree } from './CollectionTree';
import { noteChange, shelves } from './requests';
import { text } from './texts';
import type { Tree } from './tree';

interface Props {
  tree: Tree;
  onClose: () => void;
}

interface ChangeProps {
  title: string;
  /** The label of the button that makes the change. */
  answer: string;
  ready?: boolean;
  change: () => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

/** Stays open, with the reason, if the change is refused. */
function ChangeDialog({ title, answer, ready = true, change, onClose, children }: ChangeProps): VNode {
  const [error, setError] = useState<unknown>();
  const isBusy = useRef(false);

  async function submit(): Promise<void> {
    if (!ready || isBusy.current) return;
    isBusy.current = true;
    await change().then(onClose, setError);
    isBusy.current = false;
    noteChange();
  }

  return (
    <Dialog title={title} onClose={onClose} onSubmit={() => void submit()}>
      {children}
      <InlineError error={error} />
      <div class="dialog-buttons">
        <Button label={t('common.cancel')} onClick={onClose} />
        <Button label={answer} look="primary" disabled={!ready} />
      </div>
    </Dialog>
  );
}

export function NewCollectionDialog({ tree, within, onClose }: Props & { within: number | null }): VNode {
  const [name, setName] = useState('');
  const [parent, setParent] = useState(within);
  async function create(): Promise<void> {
    const { path } = await shelves.create({ name, parent });
    toast(text('collection.created', { name: path }));
  }
  return (
    <ChangeDialog
      title={text('collection.new')}
      answer={text('collection.create')}
      ready={name.trim() !== ''}
      change={create}
      onClose={onClose}
    >
      <TextField label={text('collection.name')} value={name} onChange={setName} />
      {tree.all.length > 0 && (
        <fieldset class="field">
          <legend>{text('collection.parent')}</legend>
          <CollectionTree tree={tree} top={text('collection.top')} chosen={parent} onChoose={setParent} />
        </fieldset>
      )}
    </ChangeDialog>
  );
}

export function RenameDialog({ collection, onClose }: { collection: Collection; onClose: () => void }): VNode {
  const [name, setName] = useState(collection.name);
  return (
    <ChangeDialog
      title={text('collection.rename')}
      answer={t('common.save')}
      ready={name.trim() !== ''}
      change={() => shelves.change(collection.id, { name, parent: collection.parent })}
      onClose={onClose}
    >
      <TextField label={text('collection.name')} value={name} onChange={setName} />
    </ChangeDialog>
  );
}

export function MoveCollectionDialog({ tree, collection, onClose }: Props & { collection: Collection }): VNode {
  const { id, name } = collection;
  const [parent, setParent] = useState(collection.parent);
  const places = useMemo(() => tree.without(id), [tree, id]);
  return (
    <ChangeDialog
      title={text('collection.move')}
      answer={text('games.move')}
      change={() => shelves.change(id, { name, parent })}
      onClose={onClose}
    >
      <fieldset class="field">
        <legend>{text('collection.parent')}</legend>
        <CollectionTree tree={places} top={text('collection.top')} chosen={parent} onChoose={setParent} />
      </fieldset>
    </ChangeDialog>
  );
}

interface MoveGamesProps extends Props {
  games: number[];
  action: 'move' | 'copy';
  onDone: () => void;
}

export function MoveGamesDialog({ tree, games, action, onDone, onClose }: MoveGamesProps): VNode {
  // Nothing is chosen at first, or a stray Enter would take the games out of their collections.
  const [chosen, setChosen] = useState<number | null>();
  const [newName, setNewName] = useState('');
  const isNew = newName.trim() !== '';
  const count = t('library.gameCount', { count: games.length });

  async function move(): Promise<void> {
    const parent = chosen ?? null;
    const target = isNew ? await shelves.create({ name: newName, parent }) : tree.get(parent);
    // If the move fails, the next try goes to the collection just made.
    setChosen(target?.id ?? null);
    setNewName('');
    const former = await shelves.moveGames({ games, to: target?.id ?? parent, stay: action === 'copy' });
    toast(
      target ? text('games.placed', { games: count, name: target.path }) : text('games.released', { games: count }),
      { undo: () => void shelves.moveBack(former).then(noteChange, report) },
    );
    onDone();
  }

  return (
    <ChangeDialog
      title={`${text(`games.${action}`)}: ${count}`}
      answer={text(`games.${action}`)}
      ready={isNew || (action === 'move' ? chosen !== undefined : chosen != null)}
      change={move}
      onClose={onClose}
    >
      <p class="aside">{text(`games.${action}Means`)}</p>
      <CollectionTree tree={tree} top={text('games.noCollection')} chosen={chosen} onChoose={setChosen} />
      <TextField label={text('games.newCollection')} value={newName} onChange={setNewName} />
    </ChangeDialog>
  );
}
