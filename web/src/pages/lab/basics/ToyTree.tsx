import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { text } from '../texts';
import { Drawing } from '../tree/Drawing';
import { spreadLayout } from '../tree/layout';
import { lineTo, type Replay, stateAt, type Step } from '../tree/replay';
import { descriptionOf, nameOf, valueAfter } from '../tree/sentences';

interface Props {
  replay: Replay;
  step: Step;
  leaves: number[];
  onLeaf: (place: number, value: number) => void;
}

export function ToyTree({ replay, step, leaves, onLeaf }: Props): VNode {
  const layout = spreadLayout(replay.roots[0] ?? step.branch, (branch) => branch.children);
  const ends = [...layout.keys()].filter((branch) => branch.children.length === 0);
  const leftmost = ends.slice(0, 1).flatMap(lineTo);
  return (
    <Drawing
      replay={replay}
      step={step}
      layout={layout}
      rows={replay.tree.run.depth + 1}
      shape="small"
      focus={step.branch}
    >
      {(lookOf) =>
        [...layout.keys()].map((branch) => {
          const state = stateAt(branch, step.index);
          const place = ends.indexOf(branch);
          const shared = { ...lookOf(branch, state), 'data-leftmost': leftmost.includes(branch) || undefined };
          return place < 0 ? (
            <div
              key={branch.key}
              {...shared}
              data-ply={branch.ply}
              role="img"
              aria-label={descriptionOf(branch, state)}
            >
              <span>{nameOf(branch)}</span>
              <b>{valueAfter(state.step)}</b>
            </div>
          ) : (
            <label key={branch.key} {...shared} data-ply="last">
              <span>{branch.label}</span>
              <LeafInput
                label={`${text('term.leaf')} ${branch.label}, ${text(`status.${state.status}`)}`}
                value={leaves[place] ?? 0}
                onChange={(value) => onLeaf(place, value)}
              />
            </label>
          );
        })
      }
    </Drawing>
  );
}

const LARGEST_LEAF = 99;

/** What is not yet a value, such as a lone minus, is kept as typed until the box is left. */
function LeafInput({
  label,
  value,
  onChange,
}: {
  label: string;
  value: number;
  onChange: (value: number) => void;
}): VNode {
  const [draft, setDraft] = useState<string | null>(null);
  return (
    <input
      type="number"
      min={-LARGEST_LEAF}
      max={LARGEST_LEAF}
      required
      aria-label={label}
      title={text('basics.range', { limit: LARGEST_LEAF })}
      value={draft ?? value}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onBlur={() => setDraft(null)}
      onInput={({ currentTarget }) => {
        setDraft(currentTarget.value);
        if (currentTarget.validity.valid) onChange(currentTarget.valueAsNumber);
      }}
    />
  );
}
