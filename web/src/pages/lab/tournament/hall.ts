/** The tab's tournament of each game. It has a socket of its own, so that it goes on while a game of it is analysed. */

import { transport } from '#transport';
import { batch, signal } from '@preact/signals';
import type { GameName, ServerMessage, Standings, TournamentGame, TournamentRequest } from '../../../api/generated';
import { ApiError } from '../../../api/http';
import type { Socket } from '../../../api/transport';
import type { Computer } from '../../../game/players';

export interface Results {
  version: 1;
  /** In milliseconds since 1970. */
  started: number;
  players: Computer[];
  seed: number;
  standings: Standings;
  games: TournamentGame[];
  /** The server has ended it. */
  done: boolean;
}

/** The games of one player, or of two against each other, by their places in the line-up. Empty for all games. */
export type Focus = number[];

export class Hall {
  readonly results = signal<Results | null>(null);
  readonly focus = signal<Focus>([]);
  readonly running = signal(false);
  readonly error = signal<ApiError | null>(null);
  private readonly key: string;
  private socket?: Socket;

  constructor(readonly game: GameName) {
    this.key = `riverrook.v1.tournament.${game}`;
    try {
      const kept = JSON.parse(sessionStorage.getItem(this.key) ?? 'null') as Results | null;
      if (kept?.version === 1) this.results.value = kept;
    } catch {
      // Storage is blocked or damaged: there are no results.
    }
    addEventListener('pagehide', () => this.keep());
    addEventListener('beforeunload', (event) => {
      if (!this.keep() || this.running.value) event.preventDefault();
    });
  }

  /** The last results stay until the server has accepted the request. */
  start(request: Omit<TournamentRequest, 'id'> & { players: Computer[] }): void {
    this.stop();
    const started = Date.now();
    let games: TournamentGame[] = [];
    this.running.value = true;
    const onMessage = (message: ServerMessage): void => {
      if (message.type === 'error') this.stop(new ApiError(message));
      if (message.type !== 'tournament') return;
      const { seed, standings, finished, done } = message;
      games = [...games, ...finished];
      batch(() => {
        if (this.results.value?.started !== started) this.focus.value = [];
        this.results.value = { version: 1, started, players: request.players, seed, standings, games, done };
        if (done) this.stop();
      });
    };
    this.socket = transport.openSocket({
      onOpen: () => this.socket?.send({ type: 'tournament', id: 1, ...request }),
      onMessage,
      onLost: () => this.stop(new ApiError()),
    });
  }

  stop(error: ApiError | null = null): void {
    this.socket?.close();
    this.running.value = false;
    this.error.value = error;
    this.keep();
  }

  /** Whether a reload would find the results: the browser's storage may be full or blocked. */
  private keep(): boolean {
    if (!this.results.value) return true;
    try {
      sessionStorage.removeItem(this.key);
      sessionStorage.setItem(this.key, JSON.stringify(this.results.value));
      return true;
    } catch {
      return false;
    }
  }
}

export const HALLS: Record<GameName, Hall> = { chess: new Hall('chess'), xiangqi: new Hall('xiangqi') };
