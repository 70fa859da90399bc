import { transport } from '#transport';
import { useLayoutEffect } from 'preact/hooks';
import type { GameState } from '../api/generated';
import { api } from '../api/http';
import { gameIn, navigate, pageUrl, showInAddress, shownGame, type Visit } from '../app/router';
import { SIDES } from '../game/games';
import { isComputer } from '../game/players';
import { type Loaded, useLoaded } from '../ui/hooks';

type Open = (params: URLSearchParams) => Promise<GameState>;

/** Whoever passes on the static site's address copies the id of their own game too. A newcomer gets a new game. */
async function openOrWelcome(open: Open, params: URLSearchParams): Promise<GameState> {
  try {
    return await open(params);
  } catch (error) {
    if (!transport.local || !params.has('id') || (await api.games({ limit: 1 })).total > 0) throw error;
    return open(new URLSearchParams({ game: gameIn(params) }));
  }
}

/** Opens a page's game and puts its id in the address. A game that belongs on the other page is sent there. */
export function useOpenedGame(visit: Visit, open: Open): Loaded<GameState> {
  const loaded = useLoaded(() => openOrWelcome(open, visit.params), []);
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
