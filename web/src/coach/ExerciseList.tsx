import type { VNode } from 'preact';
import { Badge, type Grade } from './grades';
import { tc } from './texts';

interface Row {
  grade: Grade;
  name: string;
  detail: string;
  current: boolean;
  open: () => void;
}

export function ExerciseList({ label, rows }: { label: string; rows: Row[] }): VNode {
  return (
    <ol class="exercise-list" aria-label={label}>
      {rows.map(({ grade, name, detail, current, open }, index) => (
        <li key={index}>
          <button aria-current={current || undefined} onClick={open}>
            <Badge grade={grade} />
            <b>{name}</b> <span>{detail}</span>
            {grade === 'right' && <span class="unseen"> {tc('exercise.solved')}</span>}
          </button>
        </li>
      ))}
    </ol>
  );
}
