/** Shares the time of a person's turn among tabs and across reloads, since a worker counts only for as long as it lives. */

import type { GameState } from '../generated';

const PREFIX = 'riverrook.v1.turn.';
/** Milliseconds between notes, and so the most that a crash or a second tab gives back. */
const PERIOD = 250;

interface Note {
  /** An id and a revision alone may be those of another game, once a backup has been restored. */
  turn: string;
  elapsed: number;
}

export class TurnTime {
  private timer?: ReturnType<typeof setInterval>;

  /** `catchUp` is told of a longer time than this tab has counted. */
  constructor(private readonly catchUp: (revision: number, elapsed: number) => void) {}

  /** Takes each state of the followed game, with its time of arrival, or nothing once no game is followed. */
  follow(state?: GameState, receivedAt = 0): void {
    clearInterval(this.timer);
    if (!state) return;
    const { id, revision, running, reports, position } = state;
    const key = `${PREFIX}${id}`;
    const seat = running && state[running];
    if (seat?.player?.type !== 'human') {
      withStorage(() => localStorage.removeItem(key));
      return;
    }
    const ownMoves = reports.filter((_, index) => (reports.length - index) % 2 === 0);
    const before = ownMoves.reduce((sum, { spent }) => sum + spent, 0);
    const turn = [revision, before, position.fen].join();
    const compare = (): void => {
      const elapsed = Math.floor(seat.spent - before + performance.now() - receivedAt);
      const noted = JSON.parse(localStorage.getItem(key) ?? 'null') as Note | null;
      if (noted?.turn === turn && noted.elapsed > elapsed) this.catchUp(revision, noted.elapsed);
      else localStorage.setItem(key, JSON.stringify({ turn, elapsed } satisfies Note));
    };
    withStorage(compare);
    this.timer = setInterval(() => withStorage(compare), PERIOD);
  }
}

function withStorage(work: () => void): void {
  try {
    work();
  } catch {
    // Storage is blocked or full: each tab counts for itself.
  }
}
