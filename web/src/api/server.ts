/** The transport to `riverrook serve`: HTTP and a WebSocket. */

import type { Failure, ServerMessage } from './generated';
import { ApiError, type Socket, type SocketListener, type Transport } from './transport';

/** The server sends a heartbeat every ten seconds. */
const LONGEST_SILENCE = 25_000;

export const transport: Transport = { request, openSocket };

async function request(method: string, address: string, body?: object, signal?: AbortSignal): Promise<Response> {
  const content =
    body instanceof Blob
      ? { body, headers: { 'content-type': 'application/octet-stream' } }
      : body && { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
  const response = await fetch(address, { method, signal, ...content }).catch(() => {
    throw new ApiError();
  });
  if (!response.ok) throw new ApiError(await failureOf(response));
  return response;
}

async function failureOf(response: Response): Promise<Failure | undefined> {
  if (response.headers.get('content-type')?.includes('json')) return (await response.json()) as Failure;
  // A reverse proxy answered in the server's place.
  return response.status === 413 ? { code: 'too-large', error: response.statusText } : undefined;
}

function openSocket({ onOpen, onMessage, onLost }: SocketListener): Socket {
  const socket = new WebSocket(`${location.origin.replace('http', 'ws')}/api/socket`);
  const close = (): void => {
    clearTimeout(watchdog);
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  };
  const lose = (): void => {
    close();
    onLost();
  };
  let watchdog = setTimeout(lose, LONGEST_SILENCE);
  socket.onopen = onOpen;
  socket.onclose = lose;
  socket.onmessage = ({ data }: MessageEvent<string>) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(lose, LONGEST_SILENCE);
    onMessage(JSON.parse(data) as ServerMessage);
  };
  return {
    send: (message) => {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    },
    close,
  };
}
