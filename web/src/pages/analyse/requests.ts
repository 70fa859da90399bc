import type {
  Collection,
  CollectionList,
  Entry,
  Exploration,
  ExplorerRequest,
  GameQuery,
  Neighbours,
  NewEntry,
  Notation,
  RevertRequest,
  SaveRequest,
} from '../../api/generated';
import { ask, url } from '../../api/http';

export const library = {
  open: (id: number, notation?: Notation): Promise<Entry> => ask('GET', url(`/api/games/${id}/entry`, { notation })),
  add: (request: NewEntry): Promise<Entry> => ask('POST', '/api/entries', request),
  save: (id: number, request: SaveRequest): Promise<Entry> => ask('POST', `/api/games/${id}/entry`, request),
  revert: (id: number, request: RevertRequest): Promise<Entry> => ask('POST', `/api/games/${id}/revert`, request),
  neighbours: (id: number, query: GameQuery): Promise<Neighbours> =>
    ask('GET', url(`/api/games/${id}/neighbours`, query)),
  collections: async (): Promise<Collection[]> => (await ask<CollectionList>('GET', '/api/collections')).collections,
  explore: (request: ExplorerRequest, notation: Notation): Promise<Exploration> =>
    ask('POST', url('/api/explorer', { notation }), request),
};
