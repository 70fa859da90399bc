import type { VNode } from 'preact';
import type { GameName, Outcome, Position } from '../api/generated';
import { formatResult } from '../game/format';
import { GAMES } from '../game/games';
import { t } from '../i18n';
import { openingName, outcomeReason, outcomeTitle } from '../i18n/words';

/** The name of the opening, or else of what is being played. */
export function OpeningCaption({ position }: { position: Position }): VNode {
  const { game, chess960, opening, start_fen } = position;
  const usualStart = start_fen === GAMES[game].startFen;
  const name = opening
    ? openingName(opening)
    : t(chess960 ? 'game.chess960' : usualStart ? `game.${game}` : 'setup.position');
  return (
    <p class="opening" title={name}>
      {opening?.code && <b>{opening.code}</b>}
      <span>{name}</span>
    </p>
  );
}

/** Who won, and why. */
export function Verdict({ game, outcome }: { game: GameName; outcome: Outcome }): VNode {
  return (
    <div class="verdict">
      <span class="result">{formatResult(outcome.result)}</span>
      <p>
        <b>{outcomeTitle(game, outcome)}</b> <span>{outcomeReason(game, outcome)}</span>
      </p>
    </div>
  );
}
