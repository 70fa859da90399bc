import { premove } from 'chessgroundx/premove';
import type { Dests, Key, MoveMetadata } from 'chessgroundx/types';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { GameName, LegalMove, Side } from '../api/generated';
import { notationOf } from '../app/settings';
import { playSound } from '../app/sounds';
import { turnOf } from '../game/fen';
import { GAMES } from '../game/games';
import { endsOf, NULL_MOVE } from '../game/squares';
import type { Tree, TreeNode } from '../game/tree';
import { spokenMove } from '../i18n/words';
import { announce } from '../ui/notices';
import { Board } from './Board';
import { gesturesOf } from './gestures';
import { type Ground, keyOf, squareOf } from './ground';
import { PromotionPicker } from './PromotionPicker';

const ARROW_LOOKS = {
  best: { brush: 'blue', modifiers: { lineWidth: 12 } },
  alternative: { brush: 'paleBlue', modifiers: { lineWidth: 8 } },
  hint: { brush: 'green' },
  losing: { brush: 'red' },
};

export interface Arrow {
  /** A square alone gets a ring. */
  move: string;
  kind: keyof typeof ARROW_LOOKS;
}

interface Props {
  tree: Tree;
  /** The position to show. */
  node: TreeNode;
  check: boolean;
  orientation: Side;
  /** Whose pieces may be picked up. Out of turn, that makes a premove. */
  mover?: Side;
  legal?: readonly LegalMove[];
  arrows?: readonly Arrow[];
  /** Once this settles, the board shows `node` again: a move that was refused slides back. */
  onMove?: (move: string) => Promise<void>;
  /** Drawn over the squares. */
  children?: ComponentChildren;
}

function keysOf(game: GameName, move: string): [Key, Key] {
  const [from, to] = endsOf(move);
  return [keyOf(game, from), keyOf(game, to)];
}

function destsOf(game: GameName, gestures: Iterable<string>): Dests {
  const dests: Dests = new Map();
  for (const gesture of gestures) {
    const [from, to] = keysOf(game, gesture);
    dests.set(from, [...(dests.get(from) ?? []), to]);
  }
  return dests;
}

/** Sounds a move that follows from the position shown before, and reads out every change. */
function useMoveFeedback(game: GameName, node: TreeNode): void {
  const shown = useRef(node.fen);
  useLayoutEffect(() => {
    if (shown.current === node.fen) return;
    if (node.parent?.fen === shown.current) playSound(node.check ? 'check' : node.captured ? 'capture' : 'move');
    announce(spokenMove(game, node));
    shown.current = node.fen;
  }, [node.fen]);
}

/** A board on which legal moves are made. It is told which they are. */
export function GameBoard(props: Props): VNode {
  const { tree, node, check, orientation, mover, legal = [], arrows = [], onMove, children } = props;
  const { game, chess960 } = tree;
  const { fen } = node;
  const ground = useRef<Ground>(null);
  const [promoting, setPromoting] = useState<string | null>(null);
  const [attempts, setAttempts] = useState(0);
  const gestures = useMemo(() => gesturesOf(legal), [fen, legal.map(({ move }) => move).join()]);
  useMoveFeedback(game, node);

  async function attempt(move?: string): Promise<void> {
    setPromoting(null);
    if (move) await onMove?.(move);
    setAttempts((count) => count + 1);
  }

  function onGesture(from: Key, to: Key, { premove }: MoveMetadata): void {
    const gesture = squareOf(game, from) + squareOf(game, to);
    const moves = gestures.get(gesture) ?? [];
    if (moves.length <= 1) void attempt(moves[0]);
    else if (premove) void attempt(`${gesture}q`);
    else setPromoting(gesture);
  }

  useLayoutEffect(() => {
    if (ground.current) ground.current.state.movable.events.after = onGesture;
  });

  // A premove waits for the game to go on. After a take-back it would be played in place of the move undone.
  const shownPly = useRef(node.ply);
  useLayoutEffect(() => {
    if (node.ply <= shownPly.current) ground.current?.cancelMove();
    shownPly.current = node.ply;
  }, [fen]);

  useLayoutEffect(() => {
    setPromoting(null);
    ground.current?.set({ fen });
  }, [fen, attempts]);

  useLayoutEffect(() => {
    const widget = ground.current;
    if (!widget) return;
    const turnColor = turnOf(fen);
    widget.set({
      turnColor,
      check,
      lastMove: node.parent && node.move !== NULL_MOVE ? keysOf(game, node.move) : undefined,
      autoCastle: GAMES[game].hasCastling,
      movable: { free: false, color: mover, dests: destsOf(game, gestures.keys()) },
      premovable: { premoveFunc: premove(game, chess960, widget.state.dimensions) },
    });
    if (!mover) widget.cancelMove();
    else if (mover === turnColor) widget.playPremove();
  }, [gestures, node.move, check, mover, attempts]);

  useEffect(() => {
    const shapes = arrows.map(({ move, kind }) => {
      const [from, to] = endsOf(move);
      return { orig: keyOf(game, from), dest: to ? keyOf(game, to) : undefined, ...ARROW_LOOKS[kind] };
    });
    ground.current?.setAutoShapes(shapes);
  }, [JSON.stringify(arrows)]);

  return (
    <Board game={game} fen={fen} orientation={orientation} notation={notationOf(game)} ground={ground}>
      {children}
      {promoting && (
        <PromotionPicker
          gesture={promoting}
          side={turnOf(fen)}
          orientation={orientation}
          onPick={(move) => void attempt(move)}
        />
      )}
    </Board>
  );
}
