/** The marks that the coach gives to moves. */

import { Check, Gift, Star, X } from 'lucide-preact';
import type { ComponentChild, VNode } from 'preact';
import type { GameName, Judgement, Side } from '../api/generated';
import { onSquare } from '../board/pieces';
import { endsOf } from '../game/squares';

export type Grade = Judgement | 'giveaway' | 'best' | 'right' | 'wrong';

export const JUDGEMENTS = ['inaccuracy', 'mistake', 'blunder'] as const;
/** As numeric annotation glyphs. */
export const GLYPH_OF: Record<Judgement, number> = { inaccuracy: 6, mistake: 2, blunder: 4 };

const SIGNS: Record<Grade, () => ComponentChild> = {
  inaccuracy: () => '?!',
  mistake: () => '?',
  blunder: () => '??',
  giveaway: () => <Gift />,
  best: () => <Star />,
  right: () => <Check />,
  wrong: () => <X />,
};

/** Always beside words that say the same. */
export function Badge({ grade }: { grade: Grade }): VNode {
  return (
    <span class={`badge ${grade}`} aria-hidden="true">
      {SIGNS[grade]()}
    </span>
  );
}

interface OnBoard {
  game: GameName;
  orientation: Side;
  move: string;
  grade: Grade;
}

/** A badge on the corner of the square that a move went to. */
export function BoardBadge({ game, orientation, move, grade }: OnBoard): VNode {
  return (
    <div class="board-badge" style={onSquare(game, endsOf(move)[1], orientation)}>
      <Badge grade={grade} />
    </div>
  );
}
