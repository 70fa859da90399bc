import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { connection } from '../api/socket';

export interface Loaded<T> {
  /** The latest answer, which stays while the next is on its way. */
  value?: T;
  error?: unknown;
  /** The value or the error answers the present inputs. */
  current: boolean;
}

/** Runs `load` whenever the inputs change, and again after a failure once a lost connection is back. */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown[]): Loaded<T> {
  const [answer, setAnswer] = useState<{ value?: T; error?: unknown; inputs?: unknown[] }>({});
  const retry = useRef(0);
  const wasLost = useRef(false);
  const lost = connection.value === 'lost';
  if (wasLost.current && !lost && answer.error) retry.current++;
  wasLost.current = lost;

  useLayoutEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setAnswer({ value, inputs }),
      (error: unknown) => wanted && setAnswer({ error, inputs }),
    );
    return () => void (wanted = false);
  }, [...inputs, retry.current]);
  const current = answer.inputs?.every((input, index) => input === inputs[index]) ?? false;
  return { value: answer.value, error: answer.error, current };
}

/** While `due`, runs `action` once, `delay` milliseconds after the inputs last changed. */
export function useTimeout(due: boolean, delay: number, action: () => void, inputs: unknown[]): void {
  // An ordinary effect is cleaned up only after the next paint, so its timer could fire for a page that has gone.
  useLayoutEffect(() => {
    if (!due) return;
    const timer = setTimeout(action, delay);
    return () => clearTimeout(timer);
  }, [due, delay, ...inputs]);
}

/** `value`, once it has stopped changing for `delay` milliseconds. */
export function useSettled<T>(value: T, delay: number): T {
  const [settled, setSettled] = useState(value);
  useTimeout(value !== settled, delay, () => setSettled(value), [value]);
  return settled;
}

/** Gives a ref, whose element is scrolled into view whenever there is a new `message` for it to show. */
export function useInView<Shown extends Element>(message: unknown): RefObject<Shown | null> {
  const element = useRef<Shown>(null);
  useEffect(() => {
    if (message) element.current?.scrollIntoView({ block: 'nearest' });
  }, [message]);
  return element;
}

export function useDocumentEvent<Name extends keyof DocumentEventMap>(
  name: Name,
  listener: (event: DocumentEventMap[Name]) => void,
): void {
  useLayoutEffect(() => {
    document.addEventListener(name, listener);
    return () => document.removeEventListener(name, listener);
  });
}

/** Whether an event belongs to a control or a dialog, and not to the page as a whole. */
export function isForControl({ target }: Event): boolean {
  return target instanceof Element && target.closest('input, textarea, select, dialog, [role=dialog]') !== null;
}

/** Keys that work anywhere on the page, by `KeyboardEvent.key`. */
export function useShortcuts(shortcuts: Partial<Record<string, () => void>>): void {
  useDocumentEvent('keydown', (event) => {
    const shortcut = shortcuts[event.key];
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (!shortcut || modified || event.defaultPrevented || isForControl(event)) return;
    event.preventDefault();
    shortcut();
  });
}
