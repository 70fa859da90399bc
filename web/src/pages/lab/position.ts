/** The position that all of the lab's views work on. */

import { useState } from 'preact/hooks';
import type { GameName, Position, PositionSpec } from '../../api/generated';
import { api } from '../../api/http';
import { navigate, pageUrl, positionParams } from '../../app/router';
import { notationOf } from '../../app/settings';
import { GAMES } from '../../game/games';
import { positionAfter } from '../../moves/typed';

export interface LabPosition {
  position: Position;
  spec: Required<PositionSpec>;
  /** Rejects if the server refuses the position. */
  open: (spec: PositionSpec) => Promise<void>;
  /** Plays moves in any notation. Rejects if one is refused. */
  play: (moves: string[]) => Promise<void>;
}

export const EXAMPLE_NAMES = ['start', 'opening', 'middlegame', 'endgame', 'mate'] as const;

export const EXAMPLES: Record<GameName, Record<(typeof EXAMPLE_NAMES)[number], { fen: string; moves?: string[] }>> = {
  chess: {
    start: { fen: GAMES.chess.startFen },
    opening: { fen: GAMES.chess.startFen, moves: ['e2e4'] },
    middlegame: { fen: 'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1' },
    endgame: { fen: '7k/8/8/3p4/4P3/8/8/K7 w - - 0 1' },
    mate: { fen: 'kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1' },
  },
  xiangqi: {
    start: { fen: GAMES.xiangqi.startFen },
    opening: { fen: GAMES.xiangqi.startFen, moves: ['h2e2'] },
    middlegame: { fen: 'r1ba1a3/4kn3/2n1b4/pNp1p1p1p/4c4/6P2/P1P2R2P/1CcC5/9/2BAKAB2 w - - 0 1' },
    endgame: { fen: '4k4/4a4/9/4p4/4P4/9/9/9/9/3K5 w - - 0 1' },
    mate: { fen: '4k4/9/9/9/9/9/9/R8/1R7/3K5 w - - 0 1' },
  },
};

function specOf({ game, chess960, start_fen: fen, moves }: Position): Required<PositionSpec> {
  return { game, chess960, fen, moves: moves.map(({ move }) => move) };
}

export function useLabPosition(initial: Position): LabPosition {
  const [position, setPosition] = useState(initial);
  const { game } = position;
  const spec = specOf(position);
  async function open(wanted: PositionSpec): Promise<void> {
    const opened = await api.position({ game, ...wanted }, notationOf(wanted.game ?? game));
    if (opened.game === game) setPosition(opened);
    // A board is built for one game, so the other needs a new visit.
    else navigate(pageUrl('/lab', positionParams(specOf(opened))));
  }
  return { position, spec, open, play: async (moves) => setPosition(await positionAfter(spec, moves)) };
}
