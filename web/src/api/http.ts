import { transport } from '#transport';
import type {
  ActionRequest,
  CastlingRights,
  Failure,
  Faults,
  GameList,
  GameName,
  GameQuery,
  GameRecord,
  GameState,
  ImportReport,
  Levels,
  NewGame,
  Notation,
  Position,
  PositionSpec,
  ReadRecord,
  RecordFormat,
  ServerInfo,
} from './generated';

export { ApiError } from './transport';

export type Params = Record<string, string | number | boolean | null | undefined>;

/** Milliseconds to wait after a refusal that `isPassing`. */
export const PASSING_PAUSE = 2000;

/** A crowded server asks for patience, so the request is worth repeating unprompted. */
export function isPassing(failure?: Failure | null): boolean {
  return failure?.code === 'busy' || failure?.code === 'too-many-requests';
}

/** Leaves out empty and false parameters, and keeps FENs and move lists readable. */
export function url(path: string, params: Params = {}): string {
  const given = Object.entries(params).filter(([, value]) => value != null && value !== '' && value !== false);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query ? `${path}?${query.replaceAll('%2F', '/')}` : path;
}

export const send = transport.request;

export async function ask<Answer>(
  method: string,
  address: string,
  body?: object,
  signal?: AbortSignal,
): Promise<Answer> {
  return (await (await send(method, address, body, signal)).json()) as Answer;
}

export const api = {
  server: (): Promise<ServerInfo> => ask('GET', '/api/server'),
  levels: (game: GameName): Promise<Levels> => ask('GET', url('/api/levels', { game })),

  position: (spec: PositionSpec, notation?: Notation, letters?: string): Promise<Position> =>
    ask('POST', url('/api/position', { notation, letters }), spec),
  faults: (spec: PositionSpec): Promise<Faults> => ask('POST', '/api/position/faults', spec),
  castling: (spec: PositionSpec): Promise<CastlingRights> => ask('POST', '/api/position/castling', spec),

  readRecord: (file: Blob, options: { index?: number; notation?: Notation }): Promise<ReadRecord> =>
    ask('POST', url('/api/records/read', options), file),
  writeRecord: async (
    record: GameRecord,
    options: { format?: RecordFormat; notation?: Notation } = {},
  ): Promise<Blob> => (await send('POST', url('/api/records/write', options), record)).blob(),

  createGame: (game: NewGame, notation?: Notation): Promise<GameState> =>
    ask('POST', url('/api/games', { notation }), game),
  game: (id: number, notation?: Notation): Promise<GameState> => ask('GET', url(`/api/games/${id}`, { notation })),
  act: (id: number, request: ActionRequest, notation: Notation): Promise<GameState> =>
    ask('POST', url(`/api/games/${id}/actions`, { notation }), request),

  games: (query: GameQuery): Promise<GameList> => ask('GET', url('/api/games', query)),
  deleteGame: (id: number): Promise<Response> => send('DELETE', `/api/games/${id}`),
  restoreGame: (id: number): Promise<Response> => send('POST', `/api/games/${id}/restore`),
  importGames: (file: Blob): Promise<ImportReport> => ask('POST', '/api/import', file),
};
