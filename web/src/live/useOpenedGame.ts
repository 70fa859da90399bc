import { useLayoutEffect } from 'preact/hooks';
import type { GameState } from '../api/generated';
import { navigate, pageUrl, showInAddress, shownGame, type Visit } from '../app/router';
import { SIDES } from '../game/games';
import { isComputer } from '../game/players';
import { type Loaded, useLoaded } from '../ui/hooks';

/** Opens a page's game and puts its id in the address. A game that belongs on the other page is sent there. */
export function useOpenedGame(visit: Visit, open: (params: URLSearchParams) => Promise<GameState>): Loaded<GameState> {
  const loaded = useLoaded(() => open(visit.params), []);
  const state = loaded.value;
  const path = state && SIDES.every((side) => isComputer(state[side].player)) ? '/watch' : '/play';

  useLayoutEffect(() => {
    if (!state) return;
    const params = { game: state.position.game, id: state.id };
    shownGame.value = params.game;
    if (path === visit.path) showInAddress(path, params);
    else navigate(pageUrl(path, params), { replace: true });
  }, [state]);
  return path === visit.path ? loaded : { ...loaded, value: undefined };
}
