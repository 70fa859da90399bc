import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Position } from '../../api/generated';
import { api } from '../../api/http';
import { showInAddress, shownGame } from '../../app/router';
import { notationOf } from '../../app/settings';
import { addLine, movesTo, recordOfTree, specOf, type Tree, type TreeNode } from '../../game/tree';
import { useLoaded } from '../../ui/hooks';
import { report } from '../../ui/notices';
import { addressOf, inNotation, type SavedStudy, type Study, studyOfRecord } from './study';

export interface OpenStudy {
  tree: Tree;
  /** Counts the changes made to `tree` in place. */
  edits: number;
  node: TreeNode;
  /** What the rules say about `node`, once the server has answered. */
  position?: Position;
  /** The same, or else the answer for the node before, for what should not flicker. */
  recentPosition?: Position;
  select: (node: TreeNode) => void;
  /** Plays moves in any notation from `node`. Rejects if one is refused. */
  play: (moves: string[]) => Promise<void>;
  edit: (change: () => void) => void;
  replace: (study: Study) => void;
}

/** Browsers ration changes to the address, and a held arrow key would use up the ration. */
const ADDRESS_DELAY = 120;

export function useStudy(initial: Study): OpenStudy {
  const [{ tree, notation, start: node }, setStudy] = useState(initial);
  const [edits, setEdits] = useState(0);
  const select = (start: TreeNode): void => setStudy((study) => (study.tree === tree ? { ...study, start } : study));
  const wanted = notationOf(tree.game);

  const { value, current, error } = useLoaded(() => api.position(specOf(tree, node), wanted), [node, wanted]);
  useEffect(() => {
    if (error) report(error);
  }, [error]);

  useLayoutEffect(() => void (shownGame.value = tree.game), [tree]);

  useEffect(() => {
    if (notation === wanted) return;
    let stale = false;
    inNotation(tree, wanted).then((record) => {
      if (!stale) setStudy(({ start }) => studyOfRecord(record, wanted, movesTo(start)));
    }, report);
    return () => void (stale = true);
  }, [tree, wanted, edits]);

  const record = useMemo(() => recordOfTree(tree), [tree, edits]);
  useLayoutEffect(() => {
    const saved: SavedStudy = { version: 1, record, notation, path: movesTo(node) };
    const timer = setTimeout(() => showInAddress('/analyse', addressOf(tree, node), saved), ADDRESS_DELAY);
    return () => clearTimeout(timer);
  }, [record, node]);

  function edit(change: () => void): void {
    change();
    setEdits((count) => count + 1);
  }

  async function play(moves: string[]): Promise<void> {
    const spec = specOf(tree, node);
    const after = await api.position({ ...spec, moves: [...spec.moves, ...moves] }, notation);
    edit(() => select(addLine(node, after.moves.slice(spec.moves.length))));
  }

  const recentPosition = value?.game === tree.game ? value : undefined;
  return {
    tree,
    edits,
    node,
    position: current ? value : undefined,
    recentPosition,
    select,
    play,
    edit,
    replace: setStudy,
  };
}
