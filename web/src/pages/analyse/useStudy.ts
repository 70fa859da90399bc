import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Position } from '../../api/generated';
import { api } from '../../api/http';
import { shownGame } from '../../app/router';
import { notationOf } from '../../app/settings';
import { addLine, copyTexts, follow, specOf, type Tree, type TreeNode } from '../../game/tree';
import { positionAfter } from '../../moves/typed';
import { useLoaded } from '../../ui/hooks';
import { report } from '../../ui/notices';
import { inNotation, type Stored, type Study } from './study';
import { useKeeping } from './useKeeping';

export interface OpenStudy {
  tree: Tree;
  /** Changes whenever `tree` does in place. */
  edits: string;
  node: TreeNode;
  stored?: Stored;
  /** It has been edited since it was opened or saved. */
  changed: boolean;
  /** What the rules say about `node`, once the server has answered. */
  position?: Position;
  /** The same, or else the answer for the node before, for what should not flicker. */
  recentPosition?: Position;
  select: (node: TreeNode) => void;
  /** Plays moves in any notation from `node`. Rejects if one is refused. */
  play: (moves: string[]) => Promise<void>;
  edit: (change: () => void) => void;
  /** Shows another study. Back returns to this one. */
  replace: (study: Study) => void;
  /** The library now has the study, as it was when this function was handed out. */
  markSaved: (stored: Stored) => void;
}

export function useStudy(initial: Study): OpenStudy {
  const [study, setStudy] = useState({ ...initial, edits: 0 });
  const { tree, notation, start: node, edits, stored, changed = false } = study;
  /** Does nothing once another study has taken this one's place. */
  const update = (change: (old: typeof study) => Partial<typeof study>): void =>
    setStudy((old) => (old.tree === tree ? { ...old, ...change(old) } : old));
  const select = (start: TreeNode): void => update(() => ({ start }));
  const wanted = notationOf(tree.game);

  const { value, current, error } = useLoaded(() => api.position(specOf(tree, node), wanted), [node, wanted]);
  useEffect(() => {
    if (error) report(error);
  }, [error]);

  useLayoutEffect(() => void (shownGame.value = tree.game), [tree]);

  useEffect(() => {
    if (notation === wanted) return;
    let stale = false;
    inNotation(tree, wanted).then(({ root }) => {
      if (stale) return;
      copyTexts(root, tree.root);
      setStudy((old) => ({ ...old, notation: wanted }));
    }, report);
    return () => void (stale = true);
  }, [tree, wanted, edits]);

  const { markSaved, leave } = useKeeping(study, edits);
  // The next study takes a while to arrive, and meanwhile this one may be edited, or the page left.
  const leaveNow = useRef<typeof leave | null>(null);
  useLayoutEffect(() => {
    leaveNow.current = leave;
    return () => void (leaveNow.current = null);
  });

  function edit(change: () => void): void {
    change();
    update((old) => ({ edits: old.edits + 1, changed: true }));
  }

  async function play(moves: string[]): Promise<void> {
    const spec = specOf(tree, node);
    const after = await positionAfter(spec, moves, notation);
    const plies = after.moves.slice(spec.moves.length);
    const known = follow(
      node,
      plies.map(({ move }) => move),
    );
    if (known.ply === node.ply + plies.length) select(known);
    else edit(() => select(addLine(node, plies)));
  }

  const recentPosition = value?.game === tree.game ? value : undefined;
  return {
    tree,
    edits: `${edits} ${notation}`,
    node,
    stored,
    changed,
    position: current ? value : undefined,
    recentPosition,
    select,
    play,
    edit,
    replace: (next) => {
      leaveNow.current?.();
      setStudy({ ...next, edits: 0 });
    },
    markSaved: (saved) => {
      markSaved();
      update((old) => ({ stored: saved, changed: old.edits !== edits }));
    },
  };
}
