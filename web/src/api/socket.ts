/** The tab's main connection to the server, which mends itself. */

import { batch, signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import type { ClientMessage, ServerInfo, ServerMessage } from './generated';
import { api, ApiError } from './http';

/** The server sends a heartbeat every ten seconds. */
const LONGEST_SILENCE = 25_000;
const FIRST_RETRY = 250;
const SLOWEST_RETRY = 4000;

export const serverInfo = signal<ServerInfo | null>(null);
/** A new socket knows nothing, so whoever follows or analyses must say so again when this turns `open`. */
export const connection = signal<'starting' | 'open' | 'lost'>('starting');

const listeners = new Set<(message: ServerMessage) => void>();
let socket: WebSocket | undefined;

export function send(message: ClientMessage): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

export function useMessages(listener: (message: ServerMessage) => void): void {
  useLayoutEffect(() => {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  });
}

export function openSocket(): WebSocket {
  return new WebSocket(`${location.origin.replace('http', 'ws')}/api/socket`);
}

/** Resolves, once the socket has closed or fallen silent, to whether it ever opened. */
function runSocket(): Promise<boolean> {
  return new Promise((resolve) => {
    const current = openSocket();
    const finish = (): void => {
      clearTimeout(watchdog);
      current.onclose = current.onmessage = null;
      current.close();
      resolve(connection.value === 'open');
    };
    let watchdog = setTimeout(finish, LONGEST_SILENCE);
    socket = current;
    current.onopen = () => (connection.value = 'open');
    current.onclose = finish;
    current.onmessage = ({ data }: MessageEvent<string>) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(finish, LONGEST_SILENCE);
      const message = JSON.parse(data) as ServerMessage;
      batch(() => listeners.forEach((listener) => listener(message)));
    };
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
