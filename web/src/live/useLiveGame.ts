import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Action, Failure, GameState, Unread } from '../api/generated';
import { api, ApiError, isPassing, PASSING_PAUSE } from '../api/http';
import { connection, send, useMessages } from '../api/socket';
import { notationOf } from '../app/settings';
import { playSound } from '../app/sounds';
import { isComputer } from '../game/players';
import { lineFrom, type Tree, type TreeNode, treeOfPosition } from '../game/tree';
import { useTimeout } from '../ui/hooks';

export interface LiveGame {
  state: GameState;
  /** When `state` arrived, by `performance.now()`. Its times count from then. */
  receivedAt: number;
  tree: Tree;
  /** The faults of the record that the game was opened from, which may be another than its own. */
  unread?: Unread[];
  /** The position on the board: the latest, unless the visitor is looking back. */
  node: TreeNode;
  atLatest: boolean;
  view: (node: TreeNode) => void;
  /** Rejects if the server refuses. */
  act: (action: Action) => Promise<void>;
  /** Why the game cannot go on, until `retry` is called. */
  failure: Failure | null;
  retry: () => void;
}

/** Follows a game on the server, which is the only judge of its state. */
export function useLiveGame(initial: GameState): LiveGame {
  const [{ state, receivedAt }, setSnapshot] = useState({ state: initial, receivedAt: performance.now() });
  const [lookingAt, setLookingAt] = useState<number | null>(null);
  const [failure, setFailure] = useState<Failure | null>(null);
  const latest = useRef(state);
  const { id, position } = state;
  const notation = notationOf(position.game);

  function accept(next: GameState): void {
    // An action's answer and the socket's message may overtake each other.
    if (next.id !== id || next.revision < latest.current.revision) return;
    if (next.position.outcome && !latest.current.position.outcome) playSound('end');
    if (next.revision > latest.current.revision) setFailure(null);
    latest.current = next;
    setSnapshot({ state: next, receivedAt: performance.now() });
  }

  useMessages((message) => {
    if (message.type === 'game') accept(message);
    else if (message.type === 'error') setFailure(message);
  });

  useLayoutEffect(() => {
    send({ type: 'follow', id, notation });
    return () => send({ type: 'follow', id: null });
  }, [notation, connection.value]);

  useTimeout(isPassing(failure), PASSING_PAUSE, () => setFailure(null), [failure]);

  async function act(action: Action): Promise<void> {
    setLookingAt(null);
    // A move answers the position that its player saw. Other actions stand, even if the engine has just replied.
    const { revision } = action.type === 'move' ? state : latest.current;
    try {
      accept(await api.act(id, { revision, action }, notation));
    } catch (error) {
      if (error instanceof ApiError && error.failure?.code === 'stale') send({ type: 'follow', id, notation });
      throw error;
    }
  }

  const tree = useMemo(() => treeOfPosition(position), [position]);
  const line = useMemo(() => lineFrom(tree.root), [tree]);
  const node = line[lookingAt ?? -1] ?? line.at(-1) ?? tree.root;
  return {
    state,
    receivedAt,
    tree,
    unread: initial.unread,
    node,
    atLatest: node.children.length === 0,
    view: (target) => setLookingAt(target.children.length === 0 ? null : line.indexOf(target)),
    act,
    failure,
    retry: () => setFailure(null),
  };
}

export function engineToMove({ position, ...seats }: GameState): boolean {
  return !position.outcome && isComputer(seats[position.turn].player);
}

/** While `allowed`, tells an engine whose turn it is to move, after `pause` milliseconds. */
export function useEngineTurns({ state, failure }: LiveGame, allowed: boolean, pause: number): void {
  const due = allowed && engineToMove(state) && !failure && connection.value === 'open';
  const { revision, position } = state;
  // Following anew in another notation ends the search, which must then be asked for again.
  useTimeout(due, pause, () => send({ type: 'go', revision }), [revision, notationOf(position.game)]);
}
