import '../styles/coach.css';

import type { ComponentChildren, VNode } from 'preact';
import { Badge, type Grade } from './grades';

interface Props {
  grade?: Grade | null;
  title: ComponentChildren;
  /** A figure or a control at the end of the title's row. */
  corner?: ComponentChildren;
  text?: ComponentChildren;
  children?: ComponentChildren;
}

/** What the coach says. A screen reader reads out the title and the text when they change. */
export function Note({ grade, title, corner, text, children }: Props): VNode {
  return (
    <div class={`coach-note ${grade ?? ''}`}>
      <div class="note-words" role="status">
        <p class="note-title">
          {grade && <Badge grade={grade} />}
          <b>{title}</b> {corner}
        </p>{' '}
        {typeof text === 'string' ? <p>{text}</p> : text}
      </div>
      {children}
    </div>
  );
}
