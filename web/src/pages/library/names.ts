/** What the library's games and columns are called. */

import type { GameName, GameResult, GameSummary, Opening, Side } from '../../api/generated';
import { formatResult } from '../../game/format';
import { GAME_NAMES, SIDES } from '../../game/games';
import { isComputer } from '../../game/players';
import { shownLanguage, t } from '../../i18n';
import { openingName, playerTitle, sideName } from '../../i18n/words';
import type { Column } from './search';
import { text } from './texts';

export function resultName(result: GameResult): string {
  return result === '*' ? t('library.unfinished') : formatResult(result);
}

/** In a list of both games, the first side has both its names. */
export function sideLabel(game: GameName | undefined, side: Side): string {
  return [...new Set((game ? [game] : GAME_NAMES).map((name) => sideName(name, side)))].join(' / ');
}

export function sortName(game: GameName | undefined, sort: Column): string {
  if (sort === 'white' || sort === 'black') return sideLabel(game, sort);
  return sort === 'opening' || sort === 'result' ? t(`library.${sort}`) : text(`sort.${sort}`);
}

/** A date may lack its day, or its month too. */
export function formatDate(date: string): string {
  const [, month, day] = date.split('-');
  const time = new Date(date);
  if (!month || Number.isNaN(time.getTime())) return date;
  const parts = { year: 'numeric', month: 'short', day: day ? 'numeric' : undefined, timeZone: 'UTC' } as const;
  return time.toLocaleDateString(shownLanguage.value, parts);
}

/** The opening and its variation, without the lines below that. */
export function shortOpeningName(opening: Opening): string {
  return [opening.code, openingName(opening).replace(/(:[^,]*),.*/, '$1')].filter(Boolean).join(' ');
}

export function eventName({ played, event }: GameSummary): string | null {
  return played ? t('library.casual') : event;
}

/** A problem or a lesson has none. */
export function hasPlayers({ played, white, black }: GameSummary): boolean {
  return played || white !== '' || black !== '';
}

/** A computer player is named in the reader's language, and anyone else as in the record. */
export function playerName(summary: GameSummary, side: Side): string {
  const player = summary.players?.[side] ?? null;
  if (!isComputer(player)) return summary[side] || sideName(summary.game, side);
  const { name, detail } = playerTitle(player);
  return detail ? `${name} (${detail})` : name;
}

/** The title, unless it is only the name of the file, which the collection has too. */
export function ownTitle({ title, collection }: GameSummary): string | null {
  return title && !`/${collection ?? ''}`.endsWith(`/${title}`) ? title : null;
}

export function headline(summary: GameSummary): string {
  if (hasPlayers(summary)) return SIDES.map((side) => playerName(summary, side)).join(' – ');
  return ownTitle(summary) ?? summary.event ?? summary.title ?? text('list.untitled');
}

/** Tells a game from the others of the same players. */
export function nameOfGame(summary: GameSummary): string {
  const length = t('library.moveCount', { count: Math.ceil(summary.plies / 2) });
  const parts = [headline(summary), length, summary.date && formatDate(summary.date), eventName(summary)];
  return [...new Set(parts)].filter(Boolean).join(' · ');
}
