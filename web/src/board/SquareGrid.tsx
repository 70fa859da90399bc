import type { TargetedKeyboardEvent, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { GameName, Side } from '../api/generated';
import { readPlacement } from '../game/fen';
import { cellOf, screenRows, squareAt } from '../game/squares';
import { t } from '../i18n';
import { pieceName } from '../i18n/words';

interface Props {
  game: GameName;
  fen: string;
  orientation: Side;
  /** Squares to mark as faulty. */
  faulty?: readonly string[];
  onActivate: (square: string) => void;
  onCancel: () => void;
}

const STEPS: Partial<Record<string, [columns: number, rows: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The board for a keyboard and a screen reader: an invisible grid that the mouse passes through. */
export function SquareGrid({ game, fen, orientation, faulty, onActivate, onCancel }: Props): VNode {
  const rows = screenRows(game, orientation);
  const placement = useMemo(() => readPlacement(game, fen), [game, fen]);
  const [visited, setVisited] = useState<string | null>(null);
  const cursor = visited ?? rows.at(-2)?.[4] ?? squareAt(game, 0, 0);

  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { column, row } = cellOf(game, cursor, orientation);
    const focus = (square?: string): void =>
      event.currentTarget.querySelector<HTMLElement>(`[data-square="${square ?? cursor}"]`)?.focus();
    const step = STEPS[event.key];
    if (step) focus(rows[row + step[1]]?.[column + step[0]]);
    else if (event.key === 'Home') focus(rows[row]?.[0]);
    else if (event.key === 'End') focus(rows[row]?.at(-1));
    else if (event.key === 'Enter' || event.key === ' ') onActivate(cursor);
    else if (event.key === 'Escape') onCancel();
    else return;
    event.preventDefault();
  }

  return (
    <div class="square-grid" role="grid" aria-label={t('board.name')} onKeyDown={onKeyDown}>
      {rows.map((row) => (
        <div key={row[0]} role="row">
          {row.map((square) => {
            const piece = placement.get(square);
            return (
              <div
                key={square}
                role="gridcell"
                class={faulty?.includes(square) ? 'faulty' : undefined}
                data-square={square}
                tabIndex={square === cursor ? 0 : -1}
                aria-label={piece ? `${square}, ${pieceName(game, piece)}` : square}
                onFocus={() => setVisited(square)}
                onClick={() => onActivate(square)}
              />
            );
          })}
        </div>
      ))}
    </div>
  );
}
