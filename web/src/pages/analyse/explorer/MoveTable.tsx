import type { VNode } from 'preact';
import type { Exploration, ExploredMove, GameName } from '../../../api/generated';
import { formatNumber, t } from '../../../i18n';
import { colorOf, formatPercent } from '../../../i18n/words';
import { ta } from '../texts';

/** A narrower part of a bar, in percent, has no room for its figure. */
const LEAST_LABELLED = 24;

interface BarProps {
  game: GameName;
  tally: Pick<ExploredMove, 'white' | 'draws' | 'black'>;
}

/** The results of the games that were finished. */
function ResultBar({ game, tally: { white, draws, black } }: BarProps): VNode {
  const finished = white + draws + black;
  if (finished === 0) return <span class="aside">{t('library.unfinished')}</span>;
  const first = colorOf(game, 'white');
  const parts = [
    { kind: first, name: t(`wins.${first}`), count: white },
    { kind: 'draws', name: t('play.drawn'), count: draws },
    { kind: 'black', name: t('wins.black'), count: black },
  ];
  const label = parts.map(({ name, count }) => `${name}: ${formatNumber(count)}`).join(', ');
  return (
    <div class="tally" role="img" aria-label={label} title={label}>
      {parts.map(({ kind, count }) => {
        const percent = (100 * count) / finished;
        return (
          <span key={kind} class={`tally-${kind}`} style={{ width: `${percent}%` }}>
            {percent >= LEAST_LABELLED && formatPercent(percent)}
          </span>
        );
      })}
    </div>
  );
}

interface Props {
  game: GameName;
  exploration: Exploration;
  onPlay: (move: string) => void;
}

export function MoveTable({ game, exploration, onPlay }: Props): VNode {
  return (
    <table class="explored-moves">
      <thead>
        <tr>
          <th scope="col">{t('moves.box')}</th>
          <th scope="col">{t('library.games')}</th>
          <th scope="col">{ta('explorer.results')}</th>
        </tr>
      </thead>
      <tbody>
        {exploration.moves.map((played) => (
          // The whole row takes a click, and its button passes the keyboard's on.
          <tr key={played.move} onClick={() => onPlay(played.move)}>
            <th scope="row">
              <button>{played.text}</button>
            </th>
            <td>{formatNumber(played.games)}</td>
            <td>
              <ResultBar game={game} tally={played} />
            </td>
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">{ta('explorer.total')}</th>
          <td>{formatNumber(exploration.games)}</td>
          <td>
            <ResultBar game={game} tally={exploration} />
          </td>
        </tr>
      </tfoot>
    </table>
  );
}
