/** What `scripts/site` makes of `crates/wasm`. Each function throws a failure as its JSON. */
declare module '#wasm/riverrook.js' {
  /** What the module calls. */
  export interface Page {
    /** Waits for the right to the library. Gives its file, unless that is in the browser's storage. */
    borrow: () => Promise<Uint8Array | undefined>;
    /** With a `file`, the library is in memory from now on. `changed` has the ids of games. */
    giveBack: (file: Uint8Array | undefined, wrote: boolean, changed: BigInt64Array) => void;
    pause: (milliseconds: number) => Promise<void>;
    /** Whether the search is to stop. It is asked often, and may answer from memory unless told to look. */
    isStopped: (lookNow: boolean) => boolean;
    /** Gives one of the engine's files, or throws. */
    data: (name: string) => Uint8Array;
    /** Gives the module `#wasm/encodings.js`, or throws. */
    encodings: () => object;
    /** A table of endings could not be had. */
    wentWithout: () => void;
    /** Takes a search's message for its socket. */
    tell: (message: string) => void;
    /** Nothing in the module may be called after this. */
    crashed: (cause: string) => void;
  }

  export interface Answer {
    status: number;
    mediaType: string;
    intoBody: () => Uint8Array<ArrayBuffer>;
  }

  export default function load(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function start(page: Page): void;

  export function workOf(method: string, path: string): 'quick' | 'records' | 'search';
  export function answer(method: string, path: string, query: string, body: Uint8Array): Promise<Answer>;
  export function search(wanted: string): Promise<void>;
  /** The nodes of `riverrook bench`. */
  export function bench(game: string, depth: number): number;

  export function check(): Promise<void>;
  export function moveToMemory(): Promise<void>;
  export function backUp(): Promise<Uint8Array<ArrayBuffer>>;
  export function countGames(file: Uint8Array): number;
  export function restore(file: Uint8Array): Promise<void>;

  export class Socket {
    hear(message: string): boolean;
    refresh(): Promise<string | undefined>;
    catchUp(revision: number, elapsed: number): void;
    finished(number: number): void;
    followed(): bigint | undefined;
    flag(): number | undefined;
    wantedNumber(): number | undefined;
    wantedSearch(): string | undefined;
    free(): void;
  }
}

/** What `scripts/site` makes of `crates/wasm-encodings`. Only the first module calls its other functions. */
declare module '#wasm/encodings.js' {
  export function initSync(options: { module: WebAssembly.Module }): unknown;
}
