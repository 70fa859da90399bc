/** The page's end of a socket. Its conversation is in the worker for quick requests, and its search in another. */

import type { ClientMessage, GameState, ServerMessage } from '../generated';
import { ApiError, type Socket, type SocketListener } from '../transport';
import type { Crew } from './crew';
import type { Instance } from './instance';
import type { News } from './messages';
import type { TurnTime } from './turn-time';

const open = new Map<number, WorkerSocket>();
let nextId = 0;

export class WorkerSocket implements Socket {
  private readonly id = nextId++;
  private isClosed = false;
  private holder?: Instance;
  private search?: AbortController;
  private crew?: Crew;
  private followed?: number | null;
  private turnTime?: Promise<TurnTime | undefined>;

  constructor(
    crew: Promise<Crew>,
    private readonly listener: SocketListener,
  ) {
    crew.then(
      (started) => this.connect(started),
      () => this.lose(),
    );
  }

  send(message: ClientMessage): void {
    if (message.type === 'follow') {
      this.followed = message.id;
      this.time();
    }
    this.holder?.post({ type: 'hear', socket: this.id, message: JSON.stringify(message) });
  }

  close(): void {
    this.search?.abort();
    this.time();
    this.holder?.post({ type: 'hang-up', socket: this.id });
    this.holder = undefined;
    this.isClosed = true;
    open.delete(this.id);
  }

  private connect(crew: Crew): void {
    if (this.isClosed) return;
    this.crew = crew;
    this.holder = crew.regular('quick');
    this.holder.onNews = (news) => open.get(news.socket ?? -1)?.hear(news);
    this.holder.onEnd = () => open.forEach((socket) => socket.lose());
    open.set(this.id, this);
    this.listener.onOpen();
  }

  private lose(): void {
    if (this.isClosed) return;
    this.close();
    this.listener.onLost();
  }

  private hear(news: News): void {
    if (news.type === 'tell') {
      const message = JSON.parse(news.message) as ServerMessage;
      if (message.type === 'game' && message.id === this.followed) this.time(message);
      this.listener.onMessage(message);
    } else {
      this.search?.abort();
      if (news.search) void this.run(news.search.number, news.search.wanted);
    }
  }

  /** No time runs before the first move, so this part is fetched only then. */
  private time(state?: GameState): void {
    const receivedAt = performance.now();
    const catchUp = (revision: number, elapsed: number): void =>
      this.holder?.post({ type: 'catch-up', socket: this.id, revision, elapsed });
    if (state?.running)
      this.turnTime ??= import('./turn-time').then(
        ({ TurnTime }) => new TurnTime(catchUp),
        () => undefined,
      );
    void this.turnTime?.then((turnTime) => turnTime?.follow(state, receivedAt));
  }

  private async run(number: number, wanted: string): Promise<void> {
    const { signal } = (this.search = new AbortController());
    const search = this.crew?.run('search', { type: 'search', wanted }, { signal, onNews: (news) => this.hear(news) });
    const error: unknown = await search?.catch((thrown: unknown) => thrown);
    if (signal.aborted) return;
    this.holder?.post({ type: 'search-ended', socket: this.id, number });
    if (error instanceof ApiError && error.failure) this.listener.onMessage({ ...error.failure, type: 'error' });
  }
}
