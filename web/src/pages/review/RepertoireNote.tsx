import { BookOpen } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Departure, GameName } from '../../api/generated';
import { tc } from '../../coach/texts';
import { moveName, type TreeNode } from '../../game/tree';
import { sideName } from '../../i18n/words';

interface Props {
  game: GameName;
  departures?: readonly Departure[];
  line: readonly TreeNode[];
  onSelect: (node: TreeNode) => void;
}

/** Says where the game left the reader's repertoire, and leads there. */
export function RepertoireNote({ game, departures = [], line, onSelect }: Props): VNode {
  function note({ side, ply, by, expected }: Departure): VNode | undefined {
    const node = line[ply + 1];
    if (!node) return undefined;
    const what = expected.length === 0 ? 'ended' : by === side ? 'youLeft' : 'opponentLeft';
    const values = { side: sideName(game, side), move: moveName(node), moves: expected.join(', ') };
    return (
      <button key={side} class="repertoire-note" onClick={() => onSelect(node)}>
        <BookOpen aria-hidden="true" />
        {tc(`repertoire.${what}`, values)}
      </button>
    );
  }
  return <>{departures.map(note)}</>;
}
