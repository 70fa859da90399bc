/** The search that the page shows, as the address and other pages have it. */

import type { GameQuery, GameResult, Sort } from '../../api/generated';
import { url } from '../../api/http';
import { GAME_NAMES, SIDES } from '../../game/games';

/** A collection's own order is its default, and has no column. */
export type Column = Exclude<Sort, 'place'>;

export const PAGE_SIZE = 50;
export const RESULTS: GameResult[] = ['1-0', '0-1', '1/2-1/2', '*'];
export const SORTS: Column[] = ['title', 'white', 'black', 'event', 'opening', 'date', 'moves', 'result', 'added'];

export function queryIn(params: URLSearchParams): GameQuery {
  const text = (name: string): string | undefined => params.get(name) ?? undefined;
  const flag = (name: string): true | undefined => text(name) === 'true' || undefined;
  const whole = (name: string): number | undefined =>
    /^[1-9]\d{0,8}$/.test(text(name) ?? '') ? Number(text(name)) : undefined;
  return {
    collection: text('collection'),
    collection_id: whole('collection_id'),
    game: GAME_NAMES.find((name) => name === text('game')),
    text: text('text'),
    words: text('words'),
    player: text('player'),
    side: SIDES.find((side) => side === text('side')),
    result: RESULTS.find((result) => result === text('result')),
    opening: text('opening'),
    from: text('from'),
    to: text('to'),
    fen: text('fen'),
    mirrored: flag('mirrored'),
    sort: SORTS.find((sort) => sort === text('sort')),
    reverse: flag('reverse'),
    offset: whole('offset'),
  };
}

/** All the pages of a search. A side counts only once there is a player to have it. */
export function wholeSearch({ offset, ...query }: GameQuery): GameQuery {
  return { ...query, side: query.player?.trim() ? query.side : undefined };
}

/** Which games match, whatever their order. */
export function conditions(query: GameQuery): GameQuery {
  const { sort, reverse, ...rest } = wholeSearch(query);
  return rest;
}

export function isFiltered(query: GameQuery): boolean {
  const { collection, collection_id, ...filters } = conditions(query);
  return Object.values(filters).some(Boolean);
}

/** A search as the value of one parameter. An empty one would be left out, so it spells out the default order. */
export function packed(query: GameQuery): string {
  return (url('', query) || url('', { sort: 'added', reverse: true })).slice(1);
}

/** What a press on a column's head leads to: its natural direction, then the other, then the default order. */
export function nextOrder(query: GameQuery, sort: Sort): GameQuery {
  const startsReversed = sort === 'date';
  if (query.sort !== sort) return { sort, reverse: startsReversed };
  if ((query.reverse ?? false) === startsReversed) return { sort, reverse: !startsReversed };
  return { sort: undefined, reverse: undefined };
}
