/** The tab's main connection to the server, which mends itself. */

import { transport } from '#transport';
import { batch, signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import type { ClientMessage, ServerInfo, ServerMessage } from './generated';
import { api, ApiError } from './http';
import type { Socket } from './transport';

const FIRST_RETRY = 250;
const SLOWEST_RETRY = 4000;

export const serverInfo = signal<ServerInfo | null>(null);
/** A new socket knows nothing, so whoever follows or analyses must say so again when this turns `open`. */
export const connection = signal<'starting' | 'open' | 'lost'>('starting');

const listeners = new Set<(message: ServerMessage) => void>();
let socket: Socket | undefined;

export function send(message: ClientMessage): void {
  socket?.send(message);
}

export function useMessages(listener: (message: ServerMessage) => void): void {
  useLayoutEffect(() => {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  });
}

/** Resolves, once the socket is lost, to whether it ever opened. */
function runSocket(): Promise<boolean> {
  return new Promise((resolve) => {
    socket = transport.openSocket({
      onOpen: () => (connection.value = 'open'),
      onMessage: (message) => batch(() => listeners.forEach((listener) => listener(message))),
      onLost: () => resolve(connection.value === 'open'),
    });
  });
}

export async function stayConnected(): Promise<never> {
  for (let pause = FIRST_RETRY; ; pause = Math.min(2 * pause, SLOWEST_RETRY)) {
    try {
      // This answer also sets a public server's cookie, which the socket needs.
      serverInfo.value = await api.server();
      if (await runSocket()) pause = FIRST_RETRY;
    } catch (error) {
      if (!(error instanceof ApiError)) console.error(error);
    }
    connection.value = 'lost';
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

let searches = 0;

/** Tells the answers to an `analyse` message from those to every earlier one. */
export function nextSearchId(): number {
  return ++searches;
}
