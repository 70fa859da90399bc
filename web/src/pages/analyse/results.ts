import type { GameResult } from '../../api/generated';
import { formatResult } from '../../game/format';
import { t } from '../../i18n';

export const RESULTS: GameResult[] = ['1-0', '0-1', '1/2-1/2', '*'];

export function resultName(result: GameResult): string {
  return result === '*' ? t('library.unfinished') : formatResult(result);
}
