/** Edits a FEN. The text is the editor's only state, so a typed FEN is never rewritten unasked. */

import type { CastlingRights, GameName, Side } from '../../api/generated';
import { fieldsOf, type Placement, readPlacement, turnOf, writePlacement } from '../../game/fen';

export const RIGHTS = ['K', 'Q', 'k', 'q'] as const;

export interface Setup {
  game: GameName;
  chess960: boolean;
  fen: string;
}

export interface Changes {
  placement?: Placement;
  turn?: Side;
  /** The FEN's castling letters. */
  rights?: string;
}

/** The castling letters as they are written, if the FEN has a field that could be them. */
export function writtenRights(fen: string): string {
  return /^[a-z]{1,4}$/i.exec(fieldsOf(fen)[2] ?? '')?.[0] ?? '';
}

/** A changed position has no past: its en passant square and counters are cleared. */
export function edited(setup: Setup, changes: Changes): Setup {
  const { game, fen } = setup;
  const { placement = readPlacement(game, fen), turn = turnOf(fen), rights = writtenRights(fen) } = changes;
  return { ...setup, fen: `${writePlacement(game, placement)} ${turn.charAt(0)} ${rights || '-'} - 0 1` };
}

/** Drops the rights that have lost their king or rook. Gives `setup` itself if nothing changes. */
export function withPossibleRights(setup: Setup, { claimed, possible }: CastlingRights): Setup {
  const rights = RIGHTS.filter((right) => claimed.includes(right) && possible.includes(right)).join('');
  return rights === writtenRights(setup.fen) ? setup : edited(setup, { rights });
}
