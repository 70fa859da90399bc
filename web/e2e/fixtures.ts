import { test as base, expect } from '@playwright/test';
import { FileServer } from './file-server.ts';
import { Server } from './server.ts';
import { Visitor } from './visitor.ts';

export { expect, Visitor };

/** For a test of what only the server has, or one that steps in between the page and the server. */
export const SERVER_ONLY = { tag: '@server' };
/** For a test of one of the site's main jobs, which runs in Firefox as well. */
export const MAIN_JOB = { tag: '@main' };

export interface Options {
  /** The static site is tested, in place of the page that the program serves. */
  onSite: boolean;
}

interface Fixtures {
  serverFlags: { flags: string[] };
  /** The console errors that a test causes on purpose: Chromium logs every refused request. */
  expectedErrors: RegExp[];
  server: Server | FileServer;
  visitor: Visitor;
}

/** Every test gets its own server, and fails on a console error or a request to any address outside it. */
export const test = base.extend<Options & Fixtures>({
  onSite: [false, { option: true }],
  serverFlags: [{ flags: [] }, { option: true }],

  server: async ({ onSite, serverFlags }, use) => {
    const server = onSite ? new FileServer() : new Server(serverFlags.flags);
    await server.start();
    await use(server);
    await server.remove();
  },

  baseURL: ({ server }, use) => use(server.url),

  expectedErrors: [
    async ({ context, server }, use) => {
      const expected: RegExp[] = [];
      const faults: string[] = [];
      context.on('console', (message) => {
        if (message.type() === 'error') faults.push(message.text());
      });
      context.on('weberror', (error) => faults.push(String(error.error())));
      context.on('request', (request) => {
        const address = request.url();
        if (!address.startsWith(server.url) && !/^(blob|data):/.test(address)) faults.push(`request to ${address}`);
      });
      await use(expected);
      expect(faults.filter((fault) => !expected.some((pattern) => pattern.test(fault)))).toEqual([]);
    },
    { auto: true },
  ],

  visitor: ({ page, server }, use) => use(new Visitor(page, server)),
});
