import { useState } from 'preact/hooks';
import type { LegalMove } from '../../api/generated';
import { nextSearchId, send, useMessages } from '../../api/socket';
import { specOf } from '../../game/tree';
import type { LiveGame } from '../../live/useLiveGame';

const THINKING_TIME = 500;

/** The engine's advice for the position on the board. It lapses when the game moves on. */
export function useHint({ state, tree, node }: LiveGame): [hint: LegalMove | undefined, ask: () => void] {
  const [search, setSearch] = useState<{ id: number; revision: number; move?: string } | null>(null);
  useMessages((message) => {
    if (message.type === 'analysis' && message.id === search?.id && message.done) {
      setSearch({ ...search, move: message.lines[0]?.pv[0] });
    }
  });

  function ask(): void {
    const id = nextSearchId();
    setSearch({ id, revision: state.revision });
    send({ type: 'analyse', id, position: specOf(tree, node), movetime: THINKING_TIME });
  }

  const advised = search?.revision === state.revision ? search.move : undefined;
  return [state.position.legal.find(({ move }) => move === advised), ask];
}
