/** Says when the numbers on show are not the ones that a search would use. */

import type { Position } from '../../../api/generated';
import { t } from '../../../i18n';
import { outcomeReason } from '../../../i18n/words';
import { text } from '../texts';

export function heatCaption(pieceValue: number, used: boolean): string {
  return used
    ? text('evaluation.heat', { value: pieceValue })
    : text('evaluation.unused', { name: t('evaluation.tables') });
}

export function gameOverCaption({
  game,
  outcome,
  legal,
}: Pick<Position, 'game' | 'outcome' | 'legal'>): string | undefined {
  if (!outcome) return undefined;
  // The textbook searches know only the endings that leave no legal move.
  return text(legal.length === 0 ? 'evaluation.over' : 'evaluation.overUnseen', {
    reason: outcomeReason(game, outcome),
  });
}
