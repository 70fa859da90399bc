import { ArrowDown, ArrowUp } from 'lucide-preact';
import type { VNode } from 'preact';
import type { GameQuery } from '../../api/generated';
import { REPEATABLE } from '../../ui/doubleClicks';
import { sortName } from './names';
import { type Column, nextOrder } from './search';
import { text } from './texts';

const COLUMNS: Column[][] = [['title', 'white', 'black'], ['event'], ['opening'], ['date'], ['moves'], ['result']];

export function ColumnHeads({ query, onChange }: { query: GameQuery; onChange: (changes: GameQuery) => void }): VNode {
  const Arrow = query.reverse ? ArrowDown : ArrowUp;
  const head = (sort: Column): VNode => (
    <button
      key={sort}
      {...REPEATABLE}
      aria-pressed={query.sort === sort}
      onClick={() => onChange(nextOrder(query, sort))}
    >
      {sortName(query.game, sort)}
      {query.sort === sort && <Arrow role="img" aria-label={text(query.reverse ? 'sort.falling' : 'sort.rising')} />}
    </button>
  );
  return (
    <div class="column-heads" role="group" aria-label={text('sort.columns')}>
      {COLUMNS.map((sorts) => (
        <div key={sorts[0]}>{sorts.map(head)}</div>
      ))}
    </div>
  );
}
