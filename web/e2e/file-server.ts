import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';

export const SITE = process.env.RIVERROOK_SITE ?? join(import.meta.dirname, '../../dist/site');

const SUB_PATH = '/some/sub-path/';
/** Like a free host, it compresses these types and no others. */
const TEXT_TYPES: Record<string, string> = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain',
  '.wasm': 'application/wasm',
  '.webmanifest': 'application/manifest+json',
};

/** Serves the static site from a sub-path, with no rewrite rules and no special headers. */
export class FileServer {
  url = '';
  folder = SITE;
  /** Each file sent, with the size of its body as it was sent. */
  readonly sent: { name: string; bytes: number }[] = [];
  private held?: { names: RegExp; released: Promise<void> };
  private readonly server = createServer((request, response) => {
    this.answer(request, response).catch(() => response.writeHead(404).end());
  });

  /** A second start takes the same port. */
  async start(): Promise<void> {
    await once(this.server.listen(this.url ? Number(new URL(this.url).port) : 0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${SUB_PATH}`;
  }

  /** Keeps the answers for these files back until the function returned is called. */
  hold(names: RegExp): () => void {
    let release = () => {};
    this.held = { names, released: new Promise((resolve) => (release = resolve)) };
    return release;
  }

  async kill(): Promise<void> {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
  }

  remove(): Promise<void> {
    return this.kill();
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname } = new URL(request.url ?? '', this.url);
    if (!pathname.startsWith(SUB_PATH)) throw new Error('outside the site');
    const name = pathname.slice(SUB_PATH.length) || 'index.html';
    if (this.held?.names.test(name)) await this.held.released;
    const content = await readFile(join(this.folder, name));
    const etag = `"${createHash('sha1').update(content).digest('hex')}"`;
    if (request.headers['if-none-match'] === etag) return void response.writeHead(304).end();

    const type = TEXT_TYPES[extname(name)];
    const body = type ? gzipSync(content) : content;
    const encoding = type && { 'content-encoding': 'gzip' };
    this.sent.push({ name, bytes: body.length });
    response.writeHead(200, { etag, 'content-type': type ?? 'application/octet-stream', ...encoding }).end(body);
  }
}
