import { signal } from '@preact/signals';
import type {
  Collection,
  CollectionList,
  CollectionPlace,
  FormerPlaces,
  ImportReport,
  MoveRequest,
} from '../../api/generated';
import { ApiError, ask, isPassing, PASSING_PAUSE, send, url } from '../../api/http';

export const shelves = {
  list: (): Promise<CollectionList> => ask('GET', '/api/collections'),
  create: (place: CollectionPlace): Promise<Collection> => ask('POST', '/api/collections', place),
  change: (id: number, place: CollectionPlace): Promise<Collection> => ask('POST', `/api/collections/${id}`, place),
  delete: (id: number): Promise<Response> => send('DELETE', `/api/collections/${id}`),
  restore: (id: number): Promise<Response> => send('POST', `/api/collections/${id}/restore`),
  moveGames: (request: MoveRequest): Promise<FormerPlaces> => ask('POST', '/api/collections/move', request),
  moveBack: (former: FormerPlaces): Promise<Response> => send('POST', '/api/collections/move-back', former),
  importFile: (file: Blob, name: string, collection_id?: number): Promise<ImportReport> =>
    ask('POST', url('/api/import', { name, collection_id }), file),
};

/** Counts the changes to the library. It outlives the page, as an import and an offer to undo do. */
export const changes = signal(0);

export function noteChange(): void {
  changes.value++;
}

const MOST_TRIES = 15;

/** Repeats a request for as long as a crowded server asks for patience, up to half a minute. */
export async function patiently<Answer>(request: () => Promise<Answer>, onWait?: () => void): Promise<Answer> {
  for (let tries = 1; ; tries++) {
    try {
      return await request();
    } catch (error) {
      if (tries === MOST_TRIES || !(error instanceof ApiError && isPassing(error.failure))) throw error;
      onWait?.();
      await new Promise((resolve) => setTimeout(resolve, PASSING_PAUSE));
    }
  }
}
