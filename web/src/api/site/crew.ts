/** The tab's workers: one for quick requests and sockets, one for records, and one for each running search. */

import { ApiError } from '../transport';
import { compileApplication, fetchNetwork } from './downloads';
import { Instance, type Outcome } from './instance';
import { startInMemory, unkept } from './lender';
import type { Job, News, Result, Work } from './messages';

/** A worker that has searched keeps its hash tables for the next search, and with them much memory. */
const MOST_IDLE_SEARCHERS = 2;
/** Milliseconds that a search has to stop by itself, before its worker is ended. */
const STOPPING_TIME = 1000;

export interface JobOptions {
  /** Ends a search. Other work runs to its end. */
  signal?: AbortSignal;
  onNews?: (news: News) => void;
  /** The job is on the stored library, even if the tab has gone over to one in memory. */
  usesStorage?: boolean;
  /** A full disk fails the job, and is no reason to go over to memory. */
  mustBeKept?: boolean;
}

export class Crew {
  private readonly regulars: Partial<Record<'quick' | 'records', Instance>> = {};
  private idleSearchers: Instance[] = [];
  private readonly all = new Set<Instance>();
  private moving?: Promise<Outcome>;

  private constructor(private readonly module: WebAssembly.Module) {}

  static async start(): Promise<Crew> {
    const crew = new Crew(await compileApplication());
    const { failure } = await crew.regular('quick').run({ type: 'check' });
    if (failure?.code === 'forbidden') startInMemory('refused');
    else if (failure?.code === 'disk-full') startInMemory('full');
    else if (failure?.code === 'storage') startInMemory('unreadable');
    else if (failure) {
      crew.dismiss();
      throw new ApiError(failure);
    }
    return crew;
  }

  regular(work: 'quick' | 'records'): Instance {
    const present = this.regulars[work];
    return present && !present.hasEnded ? present : (this.regulars[work] = this.hire());
  }

  /** Runs a job, and runs it again if it lacked a network or room. */
  async run(work: Work, job: Job, options: JobOptions = {}): Promise<Result> {
    for (;;) {
      options.signal?.throwIfAborted();
      const wasKept = unkept.value === null;
      const outcome = await (work === 'search' ? this.runAlone(job, options) : this.regular(work).run(job));
      options.signal?.throwIfAborted();
      if (outcome.network) await fetchNetwork(outcome.network, options.signal);
      else if (outcome.failure?.code === 'disk-full' && wasKept && !options.mustBeKept) await this.moveToMemory();
      else if (outcome.failure) throw new ApiError(outcome.failure);
      else return outcome;
    }
  }

  /** Ends every worker, and with them all that they remember. */
  dismiss(): void {
    this.all.forEach((instance) => instance.end());
    this.all.clear();
    this.idleSearchers = [];
  }

  private hire(): Instance {
    this.all.forEach((instance) => instance.hasEnded && this.all.delete(instance));
    const instance = new Instance(this.module);
    this.all.add(instance);
    return instance;
  }

  private async runAlone(job: Job, { signal, onNews, usesStorage = false }: JobOptions): Promise<Outcome> {
    const instance = this.idleSearchers.pop() ?? this.hire();
    instance.usesStorage = usesStorage;
    instance.onNews = (news) => signal?.aborted || onNews?.(news);
    const ticket = URL.createObjectURL(new Blob(['go']));
    let overdue: ReturnType<typeof setTimeout> | undefined;
    const stop = (): void => {
      URL.revokeObjectURL(ticket);
      overdue = setTimeout(() => instance.end(), STOPPING_TIME);
    };
    signal?.addEventListener('abort', stop);
    const outcome = await instance.run(job, ticket);
    signal?.removeEventListener('abort', stop);
    URL.revokeObjectURL(ticket);
    clearTimeout(overdue);
    if (!instance.hasEnded) this.idleSearchers.push(instance);
    if (this.idleSearchers.length > MOST_IDLE_SEARCHERS) this.idleSearchers.shift()?.end();
    return outcome;
  }

  private async moveToMemory(): Promise<void> {
    await (this.moving ??= this.regular('quick').run({ type: 'move-to-memory' }));
    startInMemory('full');
  }
}
