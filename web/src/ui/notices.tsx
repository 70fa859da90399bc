/** Passing messages: toasts for everyone, and a log that only a screen reader reads out. */

import { signal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { shownGame } from '../app/router';
import { t } from '../i18n';
import { errorText } from '../i18n/words';
import { IconButton } from './Button';

interface Notice {
  id: number;
  text: string;
  failed?: boolean;
  action?: { label: string; run: () => void };
}

const toasts = signal<Notice[]>([]);
const offers = signal<Notice[]>([]);
const spoken = signal<Notice[]>([]);
let nextId = 0;

function dismiss(id: number): void {
  for (const list of [toasts, offers]) list.value = list.value.filter((notice) => notice.id !== id);
}

export function toast(text: string, { failed, undo }: { failed?: boolean; undo?: () => void } = {}): void {
  const id = nextId++;
  const others = toasts.peek().filter((notice) => notice.action ?? notice.text !== text);
  toasts.value = [...others.slice(-2), { id, text, failed, action: undo && { label: t('common.undo'), run: undo } }];
  setTimeout(() => dismiss(id), undo || failed ? 12_000 : 4000);
}

/** A toast that stays until it is answered or closed, and so lies over the header, where it hides no part of a game. */
export function offer(text: string, label: string, run: () => void): void {
  offers.value = [{ id: nextId++, text, action: { label, run } }];
}

export function report(error: unknown): void {
  toast(errorText(error, shownGame.peek()), { failed: true });
}

export function announce(text: string): void {
  spoken.value = [...spoken.peek().slice(-3), { id: nextId++, text }];
}

function drawToast({ id, text, failed, action }: Notice): VNode {
  return (
    <div key={id} class={failed ? 'toast failed' : 'toast'} role={failed ? 'alert' : undefined}>
      <span>{text}</span>
      {action && (
        <button
          class="toast-action"
          onClick={() => {
            dismiss(id);
            action.run();
          }}
        >
          {action.label}
        </button>
      )}
      <IconButton icon={X} label={t('common.close')} onClick={() => dismiss(id)} />
    </div>
  );
}

export function Notices(): VNode {
  return (
    <>
      <div class="toasts" aria-live="polite">
        {toasts.value.map(drawToast)}
      </div>
      <div class="offers" aria-live="polite">
        {offers.value.map(drawToast)}
      </div>
      <div class="unseen" role="log" aria-live="polite" aria-relevant="additions">
        {spoken.value.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </>
  );
}
