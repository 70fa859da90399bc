import { ChartSpline, Download, Folder, Swords, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import type { GameSummary } from '../../api/generated';
import { pageUrl } from '../../app/router';
import { MiniBoard } from '../../board/pieces';
import { tc } from '../../coach/texts';
import { SIDES } from '../../game/games';
import { t } from '../../i18n';
import { colorOf, formatPercent } from '../../i18n/words';
import { UnreadNote } from '../../moves/UnreadNote';
import { IconButton } from '../../ui/Button';
import {
  eventName,
  formatDate,
  hasPlayers,
  headline,
  ownTitle,
  playerName,
  resultName,
  shortOpeningName,
} from './names';
import { text } from './texts';

interface Props {
  summary: GameSummary;
  /** The search that Analyse steps through, `packed`. */
  search: string;
  /** The collection that the list shows, which its games need not repeat. */
  within?: number;
  /** Its number in that collection's own order, which tells apart a file's untitled problems. */
  place?: number;
  selected: boolean;
  /** With Shift held, the games since the last one pressed follow suit. */
  onSelect: (range: boolean) => void;
  onDelete: () => void;
}

export function GameCard({ summary, search, within, place, selected, onSelect, onDelete }: Props): VNode {
  const { id, game, result, opening, plies, played, date, collection } = summary;
  const [title, event, isGame] = [ownTitle(summary), eventName(summary), hasPlayers(summary)];
  const name = place && !isGame && !title ? `${headline(summary)} · ${place}` : headline(summary);
  return (
    <li class="game-card">
      <label class="tick">
        <input
          type="checkbox"
          aria-label={text('list.select', { name })}
          checked={selected}
          onClick={(event) => onSelect(event.shiftKey)}
        />
      </label>
      <MiniBoard game={game} fen={(!isGame && summary.start_fen) || summary.final_fen} />
      <div class="game-name">
        <a href={pageUrl('/analyse', { game, id, search: !played && search })}>
          {isGame ? <Players summary={summary} /> : <b>{name}</b>}
        </a>
        {isGame && title && title !== event && <p>{title}</p>}
        <UnreadNote unread={summary.unread} />
      </div>
      <div class="game-event">
        {event && event !== headline(summary) && <p>{event}</p>}
        {collection && summary.collection_id !== within && (
          <p>
            <Folder aria-hidden="true" /> {collection}
          </p>
        )}
      </div>
      <p class="game-opening">{opening && shortOpeningName(opening)}</p>
      <div class="game-foot">
        <p>{date && formatDate(date)}</p>
        <p>{plies > 0 && t('library.moveCount', { count: Math.ceil(plies / 2) })}</p>
        <p>{(isGame || result !== '*') && <span class="result">{resultName(result)}</span>}</p>
        <div class="game-tools">
          {result === '*' && (
            <IconButton icon={Swords} label={t('library.playOn')} href={pageUrl('/play', { game, id })} />
          )}
          {plies > 0 && (
            <IconButton icon={ChartSpline} label={t('play.review')} href={pageUrl('/review', { game, id })} />
          )}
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

function Players({ summary }: { summary: GameSummary }): VNode {
  const { game, accuracy } = summary;
  return (
    <>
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
    </>
  );
}
