import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

export const BINARY = process.env.RIVERROOK ?? join(import.meta.dirname, '../../target/debug/riverrook');

/** The real program, serving an empty library of its own. */
export class Server {
  url = '';
  private child?: ChildProcess;
  private readonly data = mkdtempSync(join(tmpdir(), 'riverrook-'));

  constructor(private readonly flags: string[]) {}

  /** A second start takes the same port. */
  async start(): Promise<void> {
    const port = this.url ? new URL(this.url).port : '0';
    const child = spawn(BINARY, ['serve', '--port', port, '--data', this.data, ...this.flags]);
    this.child = child;
    let log = '';
    child.stderr.on('data', (chunk: Buffer) => (log += chunk.toString()));
    await once(child, 'spawn');
    for await (const line of createInterface(child.stdout)) {
      this.url = /http:\/\/[^\s/]+/.exec(line)?.[0].concat('/') ?? '';
      if (this.url) return;
    }
    throw new Error(`the server did not start: ${log}`);
  }

  async kill(): Promise<void> {
    if (this.child?.kill('SIGKILL')) await once(this.child, 'exit');
  }

  async remove(): Promise<void> {
    await this.kill();
    rmSync(this.data, { recursive: true });
  }
}
