import type { RefObject, TargetedPointerEvent, VNode } from 'preact';
import type { GameName, Side } from '../../api/generated';
import { type Ground, groundPiece } from '../../board/ground';
import { PieceIcon } from '../../board/pieces';
import { GAMES, type Piece } from '../../game/games';
import { pieceName, sideName } from '../../i18n/words';

/** What a click on a square does. */
export type Tool = 'move' | 'erase' | Piece;

export function isPiece(tool: Tool | undefined, { side, role }: Piece): boolean {
  return typeof tool === 'object' && tool.side === side && tool.role === role;
}

interface Props {
  game: GameName;
  side: Side;
  ground: RefObject<Ground | null>;
  tool: Tool;
  onTool: (tool: Tool) => void;
}

/** One side's spare pieces, to drag onto the board or to pick and then place. */
export function Palette({ game, side, ground, tool, onTool }: Props): VNode {
  const pick = (piece: Piece): void => onTool(isPiece(tool, piece) ? 'move' : piece);

  function drag(start: TargetedPointerEvent<HTMLElement>, piece: Piece): void {
    const widget = ground.current;
    const button = start.currentTarget;
    if (!widget || start.button !== 0) return;
    widget.state.dom.bounds.clear();
    widget.set({ movable: { color: 'both' } });
    widget.dragNewPiece(groundPiece(piece), false, start);
    const drop = ({ clientX, clientY }: PointerEvent): void => {
      const key = widget.getKeyAtDomPos([clientX, clientY]);
      if (key) {
        // The widget drops a piece only on an empty square.
        widget.state.boardState.pieces.delete(key);
        onTool('move');
      } else if (button.contains(document.elementFromPoint(clientX, clientY))) pick(piece);
      else onTool('move');
    };
    document.addEventListener('pointerup', drop, { once: true });
  }

  return (
    <div class={`palette ${game}`} role="group" aria-label={sideName(game, side)}>
      {GAMES[game].roles.map((role) => (
        <button
          key={role}
          aria-label={pieceName(game, { side, role })}
          title={pieceName(game, { side, role })}
          aria-pressed={isPiece(tool, { side, role })}
          onPointerDown={(event) => drag(event, { side, role })}
          onClick={({ detail }) => {
            // A click that no pointer made comes from the keyboard.
            if (detail === 0) pick({ side, role });
          }}
        >
          <PieceIcon piece={{ side, role }} />
        </button>
      ))}
    </div>
  );
}
