import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { GameName, Notation, Side } from '../api/generated';
import { readPlacement } from '../game/fen';
import { t } from '../i18n';
import { pieceName } from '../i18n/words';
import { REPEATABLE } from '../ui/doubleClicks';
import { announce } from '../ui/notices';
import { createGround, type Ground, keyOf, squareOf } from './ground';
import { SquareGrid } from './SquareGrid';
import { Surface } from './Surface';

interface Props {
  /** Fixed for the life of the board. */
  game: GameName;
  fen: string;
  orientation: Side;
  /** The board is labelled to suit it. */
  notation: Notation;
  /** Receives the widget, on which the owner sets the pieces and says what may move. */
  ground: RefObject<Ground | null>;
  faulty?: readonly string[];
  /** A click changes the square by itself, so a double click must not count as two. */
  painting?: boolean;
  children?: ComponentChildren;
}

/** Stacks the painted board, the widget that moves pieces, and the grid for the keyboard. */
export function Board({ game, fen, orientation, notation, ground, faulty, painting, children }: Props): VNode {
  const field = useRef<HTMLDivElement>(null);
  const widget = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    if (!widget.current || !field.current) return;
    const created = createGround(widget.current, field.current, game);
    ground.current = created;
    return () => created.destroy();
  }, []);
  useLayoutEffect(() => ground.current?.set({ orientation }), [orientation]);

  function activate(square: string): void {
    if (!ground.current) return;
    const { state } = ground.current;
    const key = keyOf(game, square);
    ground.current.selectSquare(state.selectable.selected === key ? null : key);
    const piece = readPlacement(game, fen).get(square);
    if (!piece || state.selectable.selected !== key) return;
    announce(t('speech.selected', { piece: pieceName(game, piece), square }));
    if (state.movable.free || state.turnColor !== piece.side) return;
    const targets = state.movable.dests?.get(key)?.map((target) => squareOf(game, target));
    announce(targets ? t('speech.targets', { squares: targets.join(', ') }) : t('speech.noTargets'));
  }

  return (
    // The widget remembers where it is, and would not notice that a banner has pushed it down.
    <div class={`board ${game}`} onPointerDownCapture={() => ground.current?.state.dom.bounds.clear()}>
      <div class="field-of-play" ref={field}>
        <Surface game={game} orientation={orientation} notation={notation} />
        <div ref={widget} aria-hidden="true" {...(!painting && REPEATABLE)} />
        <SquareGrid
          game={game}
          fen={fen}
          orientation={orientation}
          faulty={faulty}
          onActivate={activate}
          onCancel={() => ground.current?.cancelMove()}
        />
        {children}
      </div>
    </div>
  );
}
