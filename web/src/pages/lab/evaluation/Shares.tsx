/** Each piece's share of the score, on the board and as figures. */

import type { CSSProperties, VNode } from 'preact';
import type { GameName, LabEvaluation, Side } from '../../../api/generated';
import { onSquare, PieceIcon } from '../../../board/pieces';
import { pieceOf } from '../../../game/fen';
import { GAMES } from '../../../game/games';
import { cellOf } from '../../../game/squares';
import { formatNumber } from '../../../i18n';
import { pieceName, sideName } from '../../../i18n/words';
import { formatSigned, text } from '../texts';

interface Props {
  game: GameName;
  pieces: LabEvaluation['pieces'];
}

/** A xiangqi board has its file numbers just under the last row, so the tags there sit higher. */
function tagStyle(game: GameName, square: string): CSSProperties {
  const lowest = cellOf(game, square, 'white').row === GAMES[game].ranks - 1;
  const style = onSquare(game, square, 'white');
  if (GAMES[game].grid === 'points' && lowest) style.translate = '-50% -92%';
  return style;
}

export function ShareTags({ game, pieces }: Props): VNode {
  return (
    <div class="share-tags" aria-hidden="true">
      {pieces.map(
        ({ square, piece, share }) =>
          share !== null && (
            <span
              key={square}
              class={pieceOf(game, piece)?.side === 'white' ? 'max' : 'min'}
              style={tagStyle(game, square)}
            >
              <b>{formatSigned(share)}</b>
            </span>
          ),
      )}
    </div>
  );
}

export function ShareTable({ game, pieces, side }: Props & { side: Side }): VNode {
  const { roles } = GAMES[game];
  const own = pieces
    .flatMap((entry) => {
      const piece = pieceOf(game, entry.piece);
      return piece?.side === side ? { ...entry, piece } : [];
    })
    .sort((a, b) => roles.indexOf(a.piece.role) - roles.indexOf(b.piece.role));
  const adds = pieces.every(({ value }) => value !== null);
  const largest = Math.max(1, ...pieces.map(({ share }) => Math.abs(share ?? 0)));
  const total = own.reduce((sum, { share }) => sum + (share ?? 0), 0);

  return (
    <table class={`figures shares ${game} ${side === 'white' ? 'max' : 'min'}`}>
      <thead>
        <tr>
          <th scope="col">{sideName(game, side)}</th>
          {adds && <th scope="col">{text('evaluation.value')}</th>}
          {adds && <th scope="col">{text('evaluation.bonus')}</th>}
          <th scope="col">{text('evaluation.share')}</th>
        </tr>
      </thead>
      <tbody>
        {own.map(({ square, piece, value, bonus, share }) => (
          <tr key={square}>
            <th scope="row">
              <PieceIcon piece={piece} />
              <span class="unseen">{pieceName(game, piece)}</span> {square}
            </th>
            {adds && <td>{formatNumber(value ?? 0)}</td>}
            {adds && <td>{formatSigned(bonus ?? 0)}</td>}
            <td class="share" style={{ '--size': Math.abs(share ?? 0) / largest }}>
              {share === null ? '–' : formatSigned(share)}
            </td>
          </tr>
        ))}
      </tbody>
      {adds && (
        <tfoot>
          <tr>
            <th scope="row" colSpan={3}>
              {text('evaluation.total')}
            </th>
            <td>{formatSigned(total)}</td>
          </tr>
        </tfoot>
      )}
    </table>
  );
}
