import { ChevronDown, FoldVertical, Info, UnfoldVertical } from 'lucide-preact';
import type { ComponentChildren, TargetedKeyboardEvent, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { GameName, SearchTree } from '../../../api/generated';
import { t } from '../../../i18n';
import { sideName } from '../../../i18n/words';
import { IconButton } from '../../../ui/Button';
import { text } from '../texts';
import { Drawing } from './Drawing';
import { spineLayout, spineThrough, spreadLayout } from './layout';
import { Narration, Tally } from './Narration';
import { Overview } from './Overview';
import { type Branch, lineTo, type Replay, stateAt, type Step, subjectOf, subtreeOf } from './replay';
import { descriptionOf, nameOf, valueAfter } from './sentences';
import type { Playback } from './usePlayback';

/** With more nodes than this, a tree is shown one line at a time. */
const MOST_UNFOLDED = 1000;

function deepestOf(nodes: { ply: number }[]): number {
  return nodes.reduce((deepest, { ply }) => Math.max(deepest, ply), 0);
}

interface Props {
  game: GameName;
  replay: Replay;
  step: Step;
  playback: Playback;
  /** The visitor's choice. Without one, the pane follows the search. */
  selected?: Branch;
  onSelect: (branch: Branch) => void;
  /** The choice of algorithm. */
  children: ComponentChildren;
}

/** One search of a real position: its tree, which folds, and what is going on in it. */
export function SearchPane({ game, replay, step, playback, selected, onSelect, children }: Props): VNode {
  const [wantsWhole, setWantsWhole] = useState(false);
  const [folded, setFolded] = useState<Branch[]>([]);
  const items = useRef<HTMLDivElement>(null);
  const focus = selected ?? subjectOf(step);
  const line = lineTo(focus);
  const [root = focus] = line;
  const small = useMemo(() => subtreeOf(root).length <= MOST_UNFOLDED, [root]);
  const whole = wantsWhole && small;

  const opens = (branch: Branch): boolean =>
    branch.children.length > 0 && stateAt(branch, step.index).step !== undefined;
  const hides = (branch: Branch): boolean => folded.includes(branch) && (branch === focus || !line.includes(branch));
  const childrenOf = (branch: Branch): Branch[] => (opens(branch) && !hides(branch) ? branch.children : []);
  const layout = whole ? spreadLayout(root, childrenOf) : spineLayout(spineThrough(focus, step.index, childrenOf));
  const isUnfolded = ({ children: [first] }: Branch): boolean => first !== undefined && layout.has(first);
  // Room is kept for the first plies of quiescence, so that the drawing seldom changes its height.
  const usualPlies = useMemo(() => Math.min(deepestOf(replay.tree.nodes), replay.tree.run.depth + 2), [replay]);
  const plies = Math.max(1, usualPlies, deepestOf([...layout.keys()]));

  function toggle(branch: Branch): void {
    const others = folded.filter((other) => other !== branch);
    setFolded(isUnfolded(branch) ? [...others, branch] : others);
    onSelect(branch);
  }

  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const siblings = focus.parent?.children ?? [];
    const targets: Record<string, Branch | null | undefined> = {
      ArrowLeft: siblings[siblings.indexOf(focus) - 1],
      ArrowRight: siblings[siblings.indexOf(focus) + 1],
      ArrowUp: focus.parent,
      ArrowDown: stateAt(focus, step.index).best ?? childrenOf(focus)[0],
      Home: siblings[0],
      End: siblings.at(-1),
    };
    if (event.key === 'Enter' || event.key === ' ' || (event.key === 'ArrowDown' && hides(focus))) toggle(focus);
    else if (event.key in targets) onSelect(targets[event.key] ?? focus);
    else return;
    event.preventDefault();
  }

  // The keyboard's focus goes with the selection, once it is in the tree.
  const focused = items.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (focused) items.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
  }, [focus]);

  const algorithm = t(`algorithm.${replay.tree.run.algorithm}`);
  return (
    <div class="search-pane">
      <div class="pane-head">
        {children}
        <Tally replay={replay} step={step} />
        <IconButton
          icon={whole ? FoldVertical : UnfoldVertical}
          label={text(whole ? 'tree.foldAll' : 'tree.unfoldAll')}
          disabled={!small}
          onClick={() => {
            setFolded([]);
            setWantsWhole(!whole);
          }}
        />
      </div>
      <Limits tree={replay.tree} />
      <Drawing
        replay={replay}
        step={step}
        layout={layout}
        rows={plies + 1}
        shape="wide"
        focus={focus}
        sideName={(side) => sideName(game, side)}
      >
        {(lookOf) => (
          <div ref={items} role="tree" aria-orientation="horizontal" aria-label={algorithm} onKeyDown={onKeyDown}>
            {[...layout.keys()].map((branch) => {
              const state = stateAt(branch, step.index);
              const siblings = branch.parent?.children ?? [branch];
              return (
                <div
                  key={branch.key}
                  {...lookOf(branch, state)}
                  role="treeitem"
                  tabIndex={branch === focus ? 0 : -1}
                  aria-label={descriptionOf(branch, state)}
                  aria-level={branch.ply + 1}
                  aria-posinset={siblings.indexOf(branch) + 1}
                  aria-setsize={siblings.length}
                  aria-selected={branch === selected}
                  aria-expanded={opens(branch) ? isUnfolded(branch) : undefined}
                  onClick={() => (branch === selected || !isUnfolded(branch) ? toggle(branch) : onSelect(branch))}
                >
                  <span>{nameOf(branch)}</span>
                  <b>{valueAfter(state.step)}</b>
                  {opens(branch) && !isUnfolded(branch) && <ChevronDown aria-hidden="true" />}
                </div>
              );
            })}
          </div>
        )}
      </Drawing>
      <Narration replay={replay} step={step} playing={playback.playing} />
      <Overview replay={replay} step={step} onSeek={playback.seek} />
    </div>
  );
}

/** Says what the tree leaves out. */
function Limits({ tree: { finished, shown_plies, max_nodes, run } }: { tree: SearchTree }): VNode {
  const notes = [
    !finished && text('tree.stopped'),
    shown_plies !== null && text('tree.tooLarge', { nodes: run.nodes, limit: max_nodes, depth: shown_plies }),
  ].filter(Boolean);
  return (
    <div>
      {notes.length > 0 && (
        <p class="note" role="note">
          <Info aria-hidden="true" />
          {notes.join(' ')}
        </p>
      )}
    </div>
  );
}
