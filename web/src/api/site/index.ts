/** The transport of the static site, where the application runs in the tab's own workers. */

import { ApiError, type Transport } from '../transport';
import { Crew } from './crew';
import { compileEncodings, fetching } from './downloads';
import { missedTables } from './instance';
import { announceRestore, askToStay, onChange, unkept } from './lender';
import type { Job, Result, Work } from './messages';
import { WorkerSocket } from './sockets';

const NO_CONTENT = 204;

let starting: Promise<Crew> | undefined;

export const transport: Transport = {
  request,
  openSocket: (listener) => new WorkerSocket(startedCrew(), listener),
  local: {
    unkept,
    fetching,
    missedTables,
    backUp: async () => {
      const { body = '' } = await runOnFile({ type: 'back-up' });
      return new Blob([body], { type: 'application/vnd.sqlite3' });
    },
    countGames: async (file) => (await runOnFile({ type: 'count-games', file })).games ?? 0,
    restore,
  },
};

function startedCrew(): Promise<Crew> {
  return (starting ??= Crew.start().then(
    (crew) => {
      onChange((change) => {
        if (change === 'restored') startAgain(crew);
        else crew.regular('quick').post({ type: 'changed', games: change });
      });
      return crew;
    },
    () => {
      starting = undefined;
      throw new ApiError();
    },
  ));
}

async function request(method: string, address: string, content?: object, signal?: AbortSignal): Promise<Response> {
  const crew = await startedCrew();
  const body = content instanceof Blob ? content : content && JSON.stringify(content);
  const isUpload = body instanceof Blob;
  const run = async (work: Work): Promise<Result> => {
    const encodings = work === 'records' ? await compileEncodings() : undefined;
    // An upload has a worker to itself, like a search. Whoever imports games must not believe that they are kept.
    return crew.run(
      isUpload && work === 'records' ? 'search' : work,
      { type: 'request', work, method, address, body, encodings },
      { signal, mustBeKept: isUpload },
    );
  };
  const first = await run('quick');
  const { status, mediaType = '', body: answer } = first.belongsTo ? await run(first.belongsTo) : first;
  return new Response(status === NO_CONTENT ? null : answer, { status, headers: { 'content-type': mediaType } });
}

/** A stored library that cannot be read is still the one to be backed up, or replaced. */
async function runOnFile(job: Job): Promise<Result> {
  return (await startedCrew()).run('search', job, { usesStorage: unkept.value === 'unreadable', mustBeKept: true });
}

async function restore(file: Blob): Promise<void> {
  await runOnFile({ type: 'restore', file });
  const crew = await startedCrew();
  announceRestore();
  if (unkept.value === 'unreadable') startAgain(crew);
  else crew.dismiss();
}

/** Whatever the tab shows, or is working on, belongs to a library that is gone. */
function startAgain(crew: Crew): void {
  crew.dismiss();
  removeEventListener('beforeunload', askToStay);
  location.reload();
}
