import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import type { GameName, LabEvaluation, Side } from '../../../api/generated';
import { PieceIcon } from '../../../board/pieces';
import { Surface } from '../../../board/Surface';
import { pieceOf, readPlacement } from '../../../game/fen';
import { GAMES, type Role, SIDES } from '../../../game/games';
import { screenRows } from '../../../game/squares';
import { pieceName, sideName } from '../../../i18n/words';
import { Segmented } from '../../../ui/fields';
import { formatSigned, text } from '../texts';
import { heatCaption } from './captions';

interface Props {
  game: GameName;
  fen: string;
  tables: LabEvaluation['tables'];
  /** Whether the chosen evaluation uses these tables. */
  used: boolean;
}

/** One piece's table on the board: what each square is worth to the piece's owner. */
export function HeatMap({ game, fen, tables, used }: Props): VNode {
  const [role, setRole] = useState<Role>('n');
  const [side, setSide] = useState<Side>('white');
  const group = useId();
  const { value = 0, bonus = [] } = tables.find(({ piece }) => pieceOf(game, piece)?.role === role) ?? {};
  const rows = side === 'white' ? bonus : bonus.toReversed();
  const strongest = Math.max(1, ...bonus.flat().map(Math.abs));
  const placement = readPlacement(game, fen);
  const name = pieceName(game, { side, role });

  return (
    <>
      <div class={`board mini heat-map ${game}`}>
        <div class="field-of-play">
          <Surface game={game} orientation="white" />
          <div class="heat" role="table" aria-label={name}>
            {screenRows(game, 'white').map((squares, row) => (
              <div key={row} role="row">
                {squares.map((square, column) => {
                  const worth = rows[row]?.[column] ?? 0;
                  const piece = placement.get(square);
                  const here = used && piece?.role === role && piece.side === side;
                  return (
                    <div
                      key={square}
                      role="cell"
                      class={[worth < 0 ? 'poor' : 'good', here ? 'occupied' : ''].join(' ')}
                      style={{ '--heat': Math.abs(worth) / strongest }}
                      aria-label={`${square}: ${formatSigned(worth)}`}
                    >
                      {formatSigned(worth)}
                    </div>
                  );
                })}
              </div>
            ))}
          </div>
        </div>
      </div>
      <div class="heat-fields">
        <fieldset class="field">
          <legend class="unseen">{text('evaluation.piece')}</legend>
          <div class={`segmented ${game}`}>
            {GAMES[game].roles.map((option) => (
              <label key={option}>
                <input
                  type="radio"
                  name={group}
                  aria-label={pieceName(game, { side, role: option })}
                  checked={option === role}
                  onChange={() => setRole(option)}
                />
                <PieceIcon piece={{ side, role: option }} />
              </label>
            ))}
          </div>
        </fieldset>
        <Segmented
          bare
          label={text('evaluation.side')}
          value={side}
          options={SIDES}
          name={(option) => sideName(game, option)}
          onChange={setSide}
        />
      </div>
      <p class="aside">{heatCaption(value, used)}</p>
    </>
  );
}
