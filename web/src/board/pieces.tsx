import type { ComponentChildren, CSSProperties, VNode } from 'preact';
import type { GameName, Side } from '../api/generated';
import { readPlacement } from '../game/fen';
import type { Piece } from '../game/games';
import { cellOf } from '../game/squares';
import { Surface } from './Surface';

/** Its picture comes from the class of the game on an element around it. */
export function PieceIcon({ piece, style }: { piece: Piece; style?: CSSProperties }): VNode {
  return <span class={`piece ${piece.side} ${piece.role}-piece`} style={style} />;
}

/** The variables that put a child of `.field-of-play` on a square. */
export function onSquare(game: GameName, square: string, orientation: Side): CSSProperties {
  const { column, row } = cellOf(game, square, orientation);
  return { '--column': column, '--row': row };
}

/** A still picture of a position. Its children lie under the pieces. */
export function MiniBoard({
  game,
  fen,
  children,
}: {
  game: GameName;
  fen: string;
  children?: ComponentChildren;
}): VNode {
  return (
    <div class={`board mini ${game}`} aria-hidden="true">
      <div class="field-of-play">
        <Surface game={game} orientation="white" />
        {children}
        {[...readPlacement(game, fen)].map(([square, piece]) => (
          <PieceIcon key={square} piece={piece} style={onSquare(game, square, 'white')} />
        ))}
      </div>
    </div>
  );
}
