import { ChevronDown, ChevronRight, Folder, LibraryBig } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Collection } from '../../api/generated';
import { formatNumber, t } from '../../i18n';
import { REPEATABLE } from '../../ui/doubleClicks';
import { TextField } from '../../ui/fields';
import { text } from './texts';
import type { Tree } from './tree';

/** Siblings are drawn so many at a time, which keeps a tree of thousands quick. */
const BATCH = 100;
/** Fewer are taken in at a glance, and need no search. */
const MANY = 12;

interface Props {
  tree: Tree;
  /** What the top of the tree is called. Its id is `null`. */
  top: string;
  chosen?: number | null;
  onChoose: (id: number | null) => void;
}

export function CollectionTree({ tree, top, chosen, onChoose }: Props): VNode {
  const [wanted, setWanted] = useState('');
  const [open, setOpen] = useState(new Set<number>());
  const [lengths, setLengths] = useState(new Map<number | null, number>());
  const found = useMemo(() => (wanted.trim() ? tree.named(wanted) : null), [tree, wanted]);
  const lineage = tree.lineage(chosen ?? null).map(({ id }) => id);
  useLayoutEffect(() => setOpen((open) => new Set([...open, ...lineage])), [lineage.join()]);

  function toggle(id: number): void {
    const next = new Set(open);
    if (!next.delete(id)) next.add(id);
    setOpen(next);
  }

  function branch(parent: number | null, collections: Collection[]): VNode {
    const length = lengths.get(parent) ?? BATCH;
    return (
      <ul>
        {collections.filter(({ id }, index) => index < length || lineage.includes(id)).map(node)}
        {collections.length > length && (
          <li class="tree-row">
            <button
              type="button"
              class="tree-more"
              onClick={() => setLengths(new Map(lengths).set(parent, length + BATCH))}
            >
              {t('library.more')}
            </button>
          </li>
        )}
      </ul>
    );
  }

  function node({ id, name, path, games }: Collection): VNode {
    const inside = found ? [] : tree.inside(id);
    const isOpen = inside.length > 0 && open.has(id);
    return (
      <li key={id}>
        <div class="tree-row">
          {inside.length > 0 ? (
            <button
              type="button"
              class="tree-toggle"
              {...REPEATABLE}
              aria-label={text('collection.inside', { name })}
              aria-expanded={isOpen}
              onClick={() => toggle(id)}
            >
              {isOpen ? <ChevronDown aria-hidden="true" /> : <ChevronRight aria-hidden="true" />}
            </button>
          ) : (
            <Folder aria-hidden="true" />
          )}
          <button type="button" class="tree-name" aria-current={id === chosen} onClick={() => onChoose(id)}>
            <span>{found ? path : name}</span> <small>{formatNumber(games)}</small>
          </button>
        </div>
        {isOpen && branch(id, inside)}
      </li>
    );
  }

  return (
    <div class="collection-tree">
      {(tree.all.length > MANY || found) && (
        <TextField label={text('collection.find')} value={wanted} onChange={setWanted} />
      )}
      <div class="tree-rows">
        <div class="tree-row">
          <LibraryBig aria-hidden="true" />
          <button type="button" class="tree-name" aria-current={chosen === null} onClick={() => onChoose(null)}>
            {top}
          </button>
        </div>
        {branch(null, found ?? tree.inside(null))}
        {found?.length === 0 && <p class="aside">{text('collection.noMatch')}</p>}
      </div>
    </div>
  );
}
