import { signal } from '@preact/signals';
import type { GameName, PositionSpec } from '../api/generated';
import { type Params, url } from '../api/http';
import { gameOfFen } from '../game/fen';
import { DEFAULT_GAME, GAME_NAMES, GAMES } from '../game/games';

/** One arrival at an address. A page reads it once, and from then on writes the address itself. */
export interface Visit {
  serial: number;
  path: string;
  params: URLSearchParams;
  /** What the page left in this history entry. */
  saved: unknown;
}

let serial = 0;

/** The static site's pages are files side by side, in a folder that may lie anywhere on its host. */
const PAGES_ARE_FILES = import.meta.env.MODE === 'site';

/** The address of a page, such as `/play`. It may be relative to the page on the screen. */
export function pageUrl(path: string, params: Params = {}): string {
  return url(PAGES_ARE_FILES ? `.${path}.html` : path, params);
}

/** The reverse of `pageUrl`. */
function pathOf({ pathname }: { pathname: string }): string {
  if (!PAGES_ARE_FILES) return pathname.replace(/\/$/, '') || '/play';
  // Some hosts redirect to the name without its ending.
  const name = pathname.slice(pathname.lastIndexOf('/')).replace(/\.html$/, '');
  return name === '/' || name === '/index' ? '/play' : name;
}

function arrive(): Visit {
  const params = new URLSearchParams(location.search);
  return { serial: serial++, path: pathOf(location), params, saved: history.state };
}

export const visit = signal(arrive());
/** The game on the screen, which the links in the header carry along. */
export const shownGame = signal(gameIn(visit.value.params));

function enter(): void {
  visit.value = arrive();
  const { params } = visit.value;
  if (params.has('game') || params.has('fen')) shownGame.value = gameIn(params);
}

export function navigate(
  address: string,
  { replace, saved = null }: { replace?: boolean; saved?: unknown } = {},
): void {
  history[replace ? 'replaceState' : 'pushState'](saved, '', address);
  enter();
  scrollTo(0, 0);
}

/** Keeps the address in step with the page, without loading it again. */
export function showInAddress(path: string, params: Params, saved: unknown = null): void {
  // A late answer for a page that has been left.
  if (path !== visit.peek().path) return;
  try {
    history.replaceState(saved, '', pageUrl(path, params));
  } catch {
    // Browsers limit how often an entry may change, and how much it may hold.
  }
}

/** Starts a new history entry, so that Back returns to what is on the screen now. */
export function keepInHistory(): void {
  history.pushState(null, '', location.href);
}

/** Follows the Back button, and links to other pages, without a reload. */
export function startRouter(isPage: (path: string) => boolean): void {
  addEventListener('popstate', enter);
  document.addEventListener('click', (event) => {
    const link = event.target instanceof Element ? event.target.closest('a') : null;
    const modified = event.button !== 0 || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || modified || link.origin !== location.origin || !isPage(pathOf(link))) return;
    event.preventDefault();
    navigate(link.href);
  });
}

export function gameIn(params: URLSearchParams): GameName {
  return GAME_NAMES.find((name) => name === params.get('game')) ?? gameOfFen(params.get('fen') ?? '') ?? DEFAULT_GAME;
}

export function positionIn(params: URLSearchParams): PositionSpec & { game: GameName } {
  return {
    game: gameIn(params),
    fen: params.get('fen') || undefined,
    chess960: params.has('chess960') && params.get('chess960') !== 'false',
    moves: params.get('moves')?.match(/[^\s,]+/g) ?? [],
  };
}

/** The reverse of `positionIn`. */
export function positionParams({ game = DEFAULT_GAME, fen, chess960, moves }: PositionSpec): Params {
  const usualStart = fen === GAMES[game].startFen && !chess960;
  return { game, chess960, fen: usualStart ? undefined : fen, moves: moves?.join(' ') };
}
