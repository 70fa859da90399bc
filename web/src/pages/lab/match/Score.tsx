import type { VNode } from 'preact';
import type { MatchUpdate, Player } from '../../../api/generated';
import { isComputer } from '../../../game/players';
import { formatNumber } from '../../../i18n';
import { playerTitle } from '../../../i18n/words';
import { formatPoints, formatSigned, text } from '../texts';

export const LETTERS = ['A', 'B'] as const;
const COLOURS = ['max', 'min'];

interface Props {
  players: readonly Player[];
  score: Pick<MatchUpdate, 'wins' | 'draws' | 'losses' | 'elo' | 'elo_error'>;
}

export function Scoreboard({ players, score: { wins, draws, losses } }: Props): VNode {
  const outcomes = [
    { look: 'max', count: wins, label: text('match.wins', { player: 'A' }) },
    { look: 'drawn', count: draws, label: text('match.draws') },
    { look: 'min', count: losses, label: text('match.wins', { player: 'B' }) },
  ];
  return (
    <>
      <div class="scoreboard">
        {players.filter(isComputer).map((player, place) => {
          const { name, detail } = playerTitle(player);
          return (
            <p key={place} class={COLOURS[place]}>
              <b>{formatPoints((place === 0 ? wins : losses) + draws / 2)}</b>
              <span>{`${LETTERS[place] ?? ''}: ${name}`}</span>
              <span class="aside">{detail}</span>
            </p>
          );
        })}
      </div>
      <div class="outcome-bar" aria-hidden="true">
        {outcomes.map(({ look, count }) => (
          <span key={look} class={look} style={{ flexGrow: count }} />
        ))}
      </div>
      <dl class="outcomes">
        {outcomes.map(({ look, count, label }) => (
          <div key={look}>
            <dt>{label}</dt>
            <dd>{formatNumber(count)}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

/** The rating difference with its interval, on a line whose middle is equal strength. A's side is the left, as above. */
export function EloInterval({ elo, error }: { elo: number; error: number }): VNode {
  const reach = Math.max(100, 1.15 * (Math.abs(elo) + error));
  const place = (difference: number): string => `${50 - (50 * difference) / reach}%`;
  return (
    <figure class="elo">
      <figcaption class="headline">
        <b>{`${formatSigned(elo)} ± ${formatNumber(Math.round(error))}`}</b> {text('match.elo')}
      </figcaption>
      <div class="elo-line" aria-hidden="true">
        <span class="interval" style={{ left: place(elo + error), width: `${(100 * error) / reach}%` }} />
        <span class="estimate" style={{ left: place(elo) }} />
      </div>
      <div class="elo-ends aside" aria-hidden="true">
        <span>← {text('match.stronger', { player: 'A' })}</span>
        <span>{text('match.equal')}</span>
        <span>{text('match.stronger', { player: 'B' })} →</span>
      </div>
    </figure>
  );
}

export function verdictOf({ wins, draws, losses, elo, elo_error }: Props['score']): string {
  const player = wins > losses ? 'A' : 'B';
  if (wins + draws + losses === 0) return text('match.noGames');
  if (elo === null) return text('match.sweep', { player });
  return elo_error !== null && Math.abs(elo) > elo_error ? text('match.clear', { player }) : text('match.unclear');
}
