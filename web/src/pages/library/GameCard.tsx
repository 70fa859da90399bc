import { ChartSpline, Download, Swords, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import type { GameSummary, Side } from '../../api/generated';
import { url } from '../../api/http';
import { MiniBoard } from '../../board/pieces';
import { tc } from '../../coach/texts';
import { SIDES } from '../../game/games';
import { isComputer } from '../../game/players';
import { shownLanguage, t } from '../../i18n';
import { colorOf, formatPercent, openingName, playerTitle, sideName } from '../../i18n/words';
import { UnreadNote } from '../../moves/UnreadNote';
import { IconButton } from '../../ui/Button';
import { resultName } from './Filters';

/** A date may lack its day, or its month too. */
function formatDate(date: string): string {
  const [, month, day] = date.split('-');
  const time = new Date(date);
  if (!month || Number.isNaN(time.getTime())) return date;
  const parts = { year: 'numeric', month: 'short', day: day ? 'numeric' : undefined, timeZone: 'UTC' } as const;
  return time.toLocaleDateString(shownLanguage.value, parts);
}

function aboutGame({ plies, date, event, played }: GameSummary): string {
  const length = t('library.moveCount', { count: Math.ceil(plies / 2) });
  return [length, date && formatDate(date), played ? t('library.casual') : event].filter(Boolean).join(' · ');
}

/** A computer player is named in the reader's language, and anyone else as in the record. */
function playerName(summary: GameSummary, side: Side): string {
  const player = summary.players?.[side] ?? null;
  if (!isComputer(player)) return summary[side] || sideName(summary.game, side);
  const { name, detail } = playerTitle(player);
  return detail ? `${name} (${detail})` : name;
}

/** Tells a game from the others of the same players. */
export function nameOfGame(summary: GameSummary): string {
  const players = SIDES.map((side) => playerName(summary, side));
  return `${players.join(' – ')} · ${aboutGame(summary)}`;
}

export function GameCard({ summary, onDelete }: { summary: GameSummary; onDelete: () => void }): VNode {
  const { id, game, result, opening, plies, accuracy } = summary;
  return (
    <li class="game-card">
      <MiniBoard game={game} fen={summary.final_fen} />
      <div class="game-about">
        <a href={url('/analyse', { game, id })}>
          {SIDES.map((side) => (
            <b key={side}>
              <span class={`dot ${colorOf(game, side)}`} />
              <span class="name">{playerName(summary, side)}</span>{' '}
              {accuracy?.[side] != null && (
                <small title={tc('review.accuracy')}>
                  <span class="unseen">{tc('review.accuracy')}</span> {formatPercent(accuracy[side])}{' '}
                </small>
              )}
            </b>
          ))}
        </a>
        {opening && <p>{[opening.code, openingName(opening)].filter(Boolean).join(' ')}</p>}
        <p>{aboutGame(summary)}</p>
        <UnreadNote unread={summary.unread} />
        <div class="game-foot">
          <span class="result">{resultName(result)}</span>
          {result === '*' && <IconButton icon={Swords} label={t('library.playOn')} href={url('/play', { game, id })} />}
          {plies > 0 && <IconButton icon={ChartSpline} label={t('play.review')} href={url('/review', { game, id })} />}
          <IconButton
            icon={Download}
            label={t('library.download')}
            href={`/api/games/${id}/export`}
            download={`game-${id}.pgn`}
          />
          <IconButton icon={Trash2} label={t('library.delete')} onClick={onDelete} />
        </div>
      </div>
    </li>
  );
}
