import { Pause, Play } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { moveNumber, type TreeNode } from '../game/tree';
import { t } from '../i18n';
import { IconButton } from '../ui/Button';
import { useTimeout } from '../ui/hooks';
import { tc } from './texts';

interface Props {
  kind: 'refutation' | 'better' | 'solution';
  nodes: readonly TreeNode[];
  current: TreeNode;
  onSelect: (node: TreeNode) => void;
}

/** Milliseconds for which each move of a line stays on the board. */
const PACE = 900;

/** A line of the engine's, which plays itself on the board or is clicked through. */
export function Line({ kind, nodes, current, onSelect }: Props): VNode | null {
  const [playing, setPlaying] = useState(false);
  const next = nodes.includes(current) ? nodes[nodes.indexOf(current) + 1] : undefined;
  useTimeout(playing, next ? PACE : 0, () => (next ? onSelect(next) : setPlaying(false)), [next]);

  const [first] = nodes;
  if (!first) return null;
  const show = (node: TreeNode, goOn: boolean): void => {
    onSelect(node);
    setPlaying(goOn);
  };
  return (
    <div class={`coach-line ${kind}`} role="group" aria-label={tc(`line.${kind}`)}>
      <IconButton
        icon={playing ? Pause : Play}
        label={playing ? t('watch.pause') : tc('line.play')}
        onClick={() => (playing ? setPlaying(false) : show(next ?? first, true))}
      />
      <p>
        <span class="line-name">{tc(`line.${kind}`)}</span>
        {nodes.map((node) => (
          <button
            key={node.ply}
            class="move"
            tabIndex={node === first ? 0 : -1}
            aria-current={node === current || undefined}
            onClick={() => show(node, false)}
          >
            {(node === first || node.ply % 2 === 1) && <span class="move-number">{moveNumber(node.ply)}</span>}
            {node.text}
          </button>
        ))}
      </p>
    </div>
  );
}
