import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { Position } from '../../api/generated';
import { api } from '../../api/http';
import { shownGame } from '../../app/router';
import { notationOf } from '../../app/settings';
import { addLine, copyTexts, specOf, type Tree, type TreeNode } from '../../game/tree';
import { positionAfter } from '../../moves/typed';
import { useLoaded } from '../../ui/hooks';
import { report } from '../../ui/notices';
import { inNotation, type Study } from './study';
import { useKeeping } from './useKeeping';

export interface OpenStudy {
  tree: Tree;
  /** Changes whenever `tree` does in place. */
  edits: string;
  node: TreeNode;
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
  /** The library now has the study. */
  markSaved: () => void;
}

export function useStudy(initial: Study): OpenStudy {
  const [study, setStudy] = useState(initial);
  const { tree, notation, start: node } = study;
  const [edits, setEdits] = useState(0);
  const select = (start: TreeNode): void => setStudy((old) => (old.tree === tree ? { ...old, start } : old));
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

  function edit(change: () => void): void {
    change();
    setEdits((count) => count + 1);
  }

  async function play(moves: string[]): Promise<void> {
    const spec = specOf(tree, node);
    const after = await positionAfter(spec, moves, notation);
    edit(() => select(addLine(node, after.moves.slice(spec.moves.length))));
  }

  const recentPosition = value?.game === tree.game ? value : undefined;
  return {
    tree,
    edits: `${edits} ${notation}`,
    node,
    position: current ? value : undefined,
    recentPosition,
    select,
    play,
    edit,
    replace: (next) => {
      leave();
      setStudy(next);
    },
    markSaved,
  };
}
