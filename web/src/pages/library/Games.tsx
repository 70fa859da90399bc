import { Copy, FolderInput, Trash2, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { GameList, GameQuery, GameSummary } from '../../api/generated';
import { formatNumber, t } from '../../i18n';
import { Button, IconButton } from '../../ui/Button';
import { ColumnHeads } from './ColumnHeads';
import { deleteGames } from './deleting';
import { MoveGamesDialog } from './dialogs';
import { GameCard } from './GameCard';
import { Pager } from './Pager';
import { conditions, isFiltered, packed, wholeSearch } from './search';
import { text } from './texts';
import type { Tree } from './tree';
import { useSelection } from './useSelection';

interface Props {
  list: GameList;
  /** The list is that of an earlier search, and the present one is on its way. */
  outdated: boolean;
  query: GameQuery;
  tree: Tree;
  onChange: (changes: GameQuery) => void;
}

/** One page of a search, and what can be done to the games selected. */
export function Games({ list: { games, total }, outdated, query, tree, onChange }: Props): VNode {
  const selection = useSelection(games, packed(conditions(query)));
  const [placing, setPlacing] = useState<'move' | 'copy' | null>(null);
  const section = useRef<HTMLDivElement>(null);
  const selectAll = useRef<HTMLInputElement>(null);
  const count = selection.games.length;
  const allSelected = games.length > 0 && games.every(selection.has);
  const search = packed(wholeSearch(query));
  const { collection_id, sort, reverse, offset = 0 } = query;
  const isNumbered = collection_id !== undefined && !sort && !reverse && !isFiltered(query);

  /** The button that had the keyboard's focus goes with the games. */
  function release(released: GameSummary[]): void {
    selection.set(released, false);
    requestAnimationFrame(() => selectAll.current?.focus({ preventScroll: true }));
  }

  function remove(removed: GameSummary[]): void {
    release(removed);
    void deleteGames(removed);
  }

  function turn(offset: number): void {
    onChange({ offset: offset || undefined });
    if (section.current && section.current.getBoundingClientRect().top < 0) section.current.scrollIntoView();
  }

  return (
    <div ref={section} class="game-list" aria-busy={outdated}>
      <div class={count > 0 ? 'list-bar selecting' : 'list-bar'}>
        <label class="tick">
          <input
            ref={selectAll}
            type="checkbox"
            aria-label={text('list.selectPage')}
            disabled={games.length === 0}
            checked={allSelected}
            indeterminate={count > 0 && !allSelected}
            onChange={() => selection.set(games, !allSelected)}
          />
        </label>
        <p class="game-count" role="status">
          {count > 0
            ? text('list.selected', { number: formatNumber(count) })
            : t('library.gameCount', { count: total })}
        </p>
        {count > 0 && (
          <div class="selection-tools" role="group" aria-label={text('list.selection')}>
            <Button icon={FolderInput} label={text('games.move')} onClick={() => setPlacing('move')} />
            <Button icon={Copy} label={text('games.copy')} onClick={() => setPlacing('copy')} />
            <Button icon={Trash2} label={t('library.delete')} onClick={() => remove(selection.games)} />
            <IconButton icon={X} label={text('list.selectNone')} onClick={() => release(selection.games)} />
          </div>
        )}
        <Pager offset={offset} total={total} onTurn={turn} />
      </div>
      {games.length > 0 && <ColumnHeads query={query} onChange={onChange} />}
      <ul aria-label={t('library.games')}>
        {games.map((summary, index) => (
          <GameCard
            key={summary.id}
            summary={summary}
            search={search}
            within={collection_id}
            place={isNumbered ? offset + index + 1 : undefined}
            selected={selection.has(summary)}
            onSelect={(range) => selection.toggle(summary, range)}
            onDelete={() => remove([summary])}
          />
        ))}
      </ul>
      {placing && (
        <MoveGamesDialog
          tree={tree}
          games={selection.games.map(({ id }) => id)}
          action={placing}
          onDone={() => release(selection.games)}
          onClose={() => setPlacing(null)}
        />
      )}
    </div>
  );
}
