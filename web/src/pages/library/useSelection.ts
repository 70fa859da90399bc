import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { GameSummary } from '../../api/generated';

export interface Selection {
  /** In the order in which they were selected. */
  games: GameSummary[];
  has: (game: GameSummary) => boolean;
  set: (games: GameSummary[], selected: boolean) => void;
  /** With `range`, the games between this one and the one toggled before follow suit. */
  toggle: (game: GameSummary, range: boolean) => void;
  clear: () => void;
}

/** A selection outlasts a turn of the page, and ends when `search` changes. */
export function useSelection(page: GameSummary[], search: string): Selection {
  const [chosen, setChosen] = useState(new Map<number, GameSummary>());
  const lastToggled = useRef<number>(null);
  const clear = (): void => setChosen(new Map());
  useLayoutEffect(clear, [search]);

  function set(games: GameSummary[], selected: boolean): void {
    const next = new Map(chosen);
    for (const game of games) {
      if (selected) next.set(game.id, game);
      else next.delete(game.id);
    }
    setChosen(next);
  }

  function toggle(game: GameSummary, range: boolean): void {
    const ends = [page.indexOf(game), page.findIndex(({ id }) => id === lastToggled.current)];
    const games = range && !ends.includes(-1) ? page.slice(Math.min(...ends), Math.max(...ends) + 1) : [game];
    lastToggled.current = game.id;
    set(games, !chosen.has(game.id));
  }

  return { games: [...chosen.values()], has: ({ id }) => chosen.has(id), set, toggle, clear };
}
