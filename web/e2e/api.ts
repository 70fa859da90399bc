import type { Page } from '@playwright/test';
import { FileServer } from './file-server.ts';
import type { Server } from './server.ts';

/** A test's own way to the library that a page shows: over HTTP to the server, or through a tab of the site. */
export class Api {
  constructor(
    private readonly page: Page,
    private readonly server: Server | FileServer,
  ) {}

  async get<Answer>(address: string): Promise<Answer> {
    return JSON.parse(await this.send('GET', address)) as Answer;
  }

  async post<Answer>(address: string, body?: object | string): Promise<Answer> {
    return JSON.parse((await this.send('POST', address, body)) || 'null') as Answer;
  }

  /** A string is sent as a file, and an object as JSON. A refusal is thrown. */
  async send(method: string, address: string, body?: object | string): Promise<string> {
    const { page, server } = this;
    if (server instanceof FileServer) {
      if (!page.url().startsWith(server.url)) await page.goto(`${server.url}editor.html`);
      await page.waitForFunction(() => 'riverrook' in window);
      return page.evaluate(sendInTab, { method, address, body });
    }
    const data = typeof body === 'string' ? Buffer.from(body) : body;
    return (
      await page.request.fetch(new URL(address, server.url).href, { method, data, failOnStatusCode: true })
    ).text();
  }
}

async function sendInTab({ method, address, body }: { method: string; address: string; body?: object | string }) {
  return (await window.riverrook.send(method, address, typeof body === 'string' ? new Blob([body]) : body)).text();
}
