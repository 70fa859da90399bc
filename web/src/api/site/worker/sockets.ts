/** The tab's sockets, which the worker for quick requests holds. */

import { Socket } from '#wasm/riverrook.js';
import type { SocketOrder } from '../messages';
import { report } from './page';

const conversations = new Map<number, Conversation>();

export function obeySocketOrder(order: SocketOrder): void {
  if (order.type === 'changed') {
    conversations.forEach((conversation) => conversation.notice(order.games));
    return;
  }
  const conversation = conversations.get(order.socket) ?? new Conversation(order.socket);
  conversations.set(order.socket, conversation);
  if (order.type === 'hear') conversation.hear(order.message);
  else if (order.type === 'search-ended') conversation.searchEnded(order.number);
  else if (order.type === 'catch-up') conversation.catchUp(order.revision, order.elapsed);
  else conversation.hangUp();
}

class Conversation {
  private socket?: Socket = new Socket();
  private searchNumber?: number;
  private flag?: ReturnType<typeof setTimeout>;

  constructor(private readonly id: number) {}

  hear(message: string): void {
    try {
      if (this.socket?.hear(message)) this.refresh();
    } catch (thrown) {
      this.tell(thrown);
    }
    this.settle();
  }

  notice(changedGames: BigInt64Array): void {
    const followed = this.socket?.followed();
    if (followed !== undefined && changedGames.includes(followed)) this.refresh();
  }

  searchEnded(number: number): void {
    this.socket?.finished(number);
    this.settle();
  }

  catchUp(revision: number, elapsed: number): void {
    this.socket?.catchUp(revision, elapsed);
    this.refresh();
  }

  hangUp(): void {
    clearTimeout(this.flag);
    this.socket?.free();
    this.socket = undefined;
    conversations.delete(this.id);
  }

  private refresh(): void {
    const conclude = (message: unknown): void => {
      this.settle();
      if (message !== undefined) this.tell(message);
    };
    this.socket?.refresh().then(conclude, conclude);
  }

  /** A refusal is a message too. Anything else that is thrown is a crash. */
  private tell(message: unknown): void {
    if (typeof message !== 'string') throw message;
    report({ type: 'tell', socket: this.id, message });
  }

  /** Brings the timer and the search in line with the conversation. */
  private settle(): void {
    const [delay, number] = [this.socket?.flag(), this.socket?.wantedNumber()];
    clearTimeout(this.flag);
    if (delay !== undefined) this.flag = setTimeout(() => this.refresh(), delay);
    if (number === this.searchNumber) return;
    this.searchNumber = number;
    const wanted = this.socket?.wantedSearch();
    report({ type: 'wanted', socket: this.id, search: number && wanted ? { number, wanted } : undefined });
  }
}
