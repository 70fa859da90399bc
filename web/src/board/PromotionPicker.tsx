import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Side } from '../api/generated';
import { cellOf, endsOf } from '../game/squares';
import { t } from '../i18n';
import { pieceName } from '../i18n/words';
import { PieceIcon } from './pieces';

interface Props {
  /** The pawn's move, without the letter of the new piece. */
  gesture: string;
  side: Side;
  orientation: Side;
  /** Gets the whole move, or nothing if the player backs out. */
  onPick: (move?: string) => void;
}

const ROLES = ['q', 'n', 'r', 'b'] as const;

export function PromotionPicker({ gesture, side, orientation, onPick }: Props): VNode {
  const picker = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const before = document.activeElement;
    picker.current?.querySelector('button')?.focus();
    return () => {
      if (before instanceof HTMLElement) before.focus();
    };
  }, []);

  const { column, row } = cellOf('chess', endsOf(gesture)[1], orientation);
  return (
    <div
      ref={picker}
      class="promotion"
      role="dialog"
      aria-label={t('board.promotion')}
      onPointerDown={(event) => {
        if (event.target === picker.current) onPick();
      }}
      onKeyDown={({ key }) => {
        if (key === 'Escape') onPick();
        else if (ROLES.some((role) => role === key)) onPick(gesture + key);
      }}
    >
      {ROLES.map((role, index) => (
        <button
          key={role}
          style={{ '--column': column, '--row': row === 0 ? index : row - index }}
          aria-label={pieceName('chess', { side, role })}
          onClick={() => onPick(gesture + role)}
        >
          <PieceIcon piece={{ side, role }} />
        </button>
      ))}
    </div>
  );
}
