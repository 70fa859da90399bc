/** One worker, as the page sees it. */

import { signal } from '@preact/signals';
import { networks, site } from './downloads';
import { lend } from './lender';
import type { GivenBack, Job, News, Order, Report, Result } from './messages';

/** How a job ends when its worker does. With `network`, it can be run again once that has been fetched. */
export type Outcome = Result & { network?: string };

export const missedTables = signal(0);

export class Instance {
  hasEnded = false;
  /** It uses the browser's storage even while the tab's library is in memory. */
  usesStorage = false;
  onNews: (news: News) => void = () => undefined;
  onEnd: () => void = () => undefined;

  private readonly worker = new Worker(new URL('./worker/main.ts', import.meta.url), { type: 'module' });
  private readonly jobs = new Map<number, (outcome: Outcome) => void>();
  private readonly sentNetworks = new Set<string>();
  private nextJob = 0;
  private wentWithout = false;
  private endLoan?: (given?: GivenBack) => void;

  constructor(module: WebAssembly.Module) {
    this.worker.onmessage = ({ data }: MessageEvent<Report>) => this.hear(data);
    this.worker.onerror = () => this.hear({ type: 'crashed', cause: 'a worker could not be started' });
    this.post({ type: 'start', module, site });
  }

  post(order: Order): void {
    this.worker.postMessage(order);
  }

  run(job: Job, ticket?: string): Promise<Outcome> {
    for (const [name, file] of networks) {
      if (!this.sentNetworks.has(name)) this.post({ type: 'network', name, file });
      this.sentNetworks.add(name);
    }
    const id = this.nextJob++;
    this.post({ type: 'job', id, job, ticket });
    return new Promise((resolve) => this.jobs.set(id, resolve));
  }

  /** Ends the worker, though not before it has given the library back. */
  end(outcome: Outcome = { failure: { code: 'busy', error: 'the work was stopped' } }): void {
    if (!this.endLoan) this.worker.terminate();
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.jobs.forEach((resolve) => resolve(outcome));
    this.onEnd();
  }

  private hear(report: Report): void {
    switch (report.type) {
      case 'done':
        // Work that has failed for want of a table says so itself.
        if (this.wentWithout && !report.result.failure) missedTables.value++;
        this.wentWithout = false;
        this.jobs.get(report.id)?.(report.result);
        this.jobs.delete(report.id);
        break;
      case 'borrow':
        lend((file) => this.borrow(file), this.usesStorage);
        break;
      case 'give-back':
        this.giveBack(report);
        break;
      case 'went-without':
        this.wentWithout = true;
        break;
      case 'crashed':
        if (!report.network) console.error(report.cause);
        this.giveBack();
        this.end({ network: report.network, failure: { code: 'internal', error: report.cause } });
        break;
      default:
        if (!this.hasEnded) this.onNews(report);
    }
  }

  private async borrow(file?: Uint8Array): Promise<GivenBack | undefined> {
    if (this.hasEnded) return undefined;
    this.post({ type: 'lend', file });
    return new Promise((resolve) => (this.endLoan = resolve));
  }

  private giveBack(given?: GivenBack): void {
    this.endLoan?.(given);
    this.endLoan = undefined;
    if (this.hasEnded) this.worker.terminate();
  }
}
