import type { ComponentChildren, VNode } from 'preact';
import type { Standings } from '../../../api/generated';
import { formatNumber } from '../../../i18n';
import { formatPoints, formatSigned, text } from '../texts';
import type { Focus } from './hall';

interface Props {
  standings: Standings;
  /** In the order of the line-up. */
  names: string[];
  onFocus: (focus: Focus) => void;
}

function TableCard({ title, look, children }: { title: string; look: string; children: ComponentChildren }): VNode {
  return (
    <div class="card">
      <div class="pane-head">
        <h3>{title}</h3>
      </div>
      <div class="table-scroller" role="region" aria-label={title} tabIndex={0}>
        <table class={`figures ${look}`}>{children}</table>
      </div>
    </div>
  );
}

export function Ranking({ standings: { players }, names, onFocus }: Props): VNode {
  return (
    <TableCard title={text('tournament.standings')} look="ranking">
      <thead>
        <tr>
          <th scope="col">#</th>
          {(['player', 'points', 'elo', 'record'] as const).map((column) => (
            <th key={column} scope="col">
              {text(`tournament.${column}`)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {players.map(({ entry, points, games, elo, elo_error, wins, draws, losses }, rank) => (
          <tr key={entry}>
            <td>{rank + 1}</td>
            <th scope="row">
              <button onClick={() => onFocus([entry])}>{names[entry]}</button>
            </th>
            <td>
              <b>{formatPoints(points)}</b> / {formatNumber(games)}
            </td>
            <td>
              {elo === null ? '–' : formatSigned(elo)}{' '}
              {elo_error !== null && <span class="aside">{`±\u00a0${formatNumber(Math.round(elo_error))}`}</span>}
            </td>
            <td>{[wins, draws, losses].join('–')}</td>
          </tr>
        ))}
      </tbody>
    </TableCard>
  );
}

export function Crosstable({ standings: { players, crosstable }, names, onFocus }: Props): VNode {
  function cell(row: number, column: number): VNode {
    const [own, other, meeting] = [players[row]?.entry ?? 0, players[column]?.entry ?? 0, crosstable[row]?.[column]];
    if (!meeting?.games) return <td key={other} class={meeting ? undefined : 'void'} />;
    const score = `${formatPoints(meeting.points)}–${formatPoints(meeting.games - meeting.points)}`;
    const label = `${names[own] ?? ''} ${score} ${names[other] ?? ''}`;
    const look = ['behind', 'even', 'ahead'][Math.sign(2 * meeting.points - meeting.games) + 1];
    return (
      <td key={other} class={look}>
        <button aria-label={label} title={label} onClick={() => onFocus([own, other])}>
          {score}
        </button>
      </td>
    );
  }

  return (
    <TableCard title={text('tournament.crosstable')} look="crosstable">
      <thead>
        <tr>
          <th scope="col">#</th>
          <th scope="col">{text('tournament.player')}</th>
          {players.map(({ entry }, rank) => (
            <th key={entry} scope="col" title={names[entry]}>
              {rank + 1}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {players.map(({ entry }, row) => (
          <tr key={entry}>
            <td>{row + 1}</td>
            <th scope="row">{names[entry]}</th>
            {players.map((_, column) => cell(row, column))}
          </tr>
        ))}
      </tbody>
    </TableCard>
  );
}

export function Forfeits({ standings: { players }, names }: Omit<Props, 'onFocus'>): VNode | null {
  const items = players.flatMap(({ entry, forfeits }) =>
    forfeits.map(({ cause, games, detail }) => (
      <li key={`${entry} ${cause}`}>
        <b>{names[entry]}</b>: {text(`forfeit.${cause}`)} × {formatNumber(games)}
        {detail && <samp>{detail}</samp>}
      </li>
    )),
  );
  return items.length === 0 ? null : (
    <div class="card fields">
      <h3>{text('tournament.forfeits')}</h3>
      <ul class="forfeits" aria-label={text('tournament.forfeits')}>
        {items}
      </ul>
    </div>
  );
}
