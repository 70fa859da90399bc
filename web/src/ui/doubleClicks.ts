/**
 * Makes a double click, or a double tap, act once. Its second half would repeat the action, or land on whatever the
 * first has brought to that spot, so the page's handlers never hear of it. A third press counts again.
 */

/** Spread on a control that people rightly press in quick succession. It alone hears each press that stays on it. */
export const REPEATABLE = { 'data-repeatable': true };

/** From the end of one press to the start of the next, in milliseconds. */
const LONGEST_GAP = 500;
/** In pixels. A finger is far less exact than a mouse. */
const [MOUSE_SLIP, FINGER_SLIP] = [5, 24];

interface Press {
  down: PointerEvent;
  /** Absent until the pointer is lifted, and for good if it went on to scroll. */
  endedAt?: number;
  /** It came so soon after the press before, and so near to it, that it may be the second half. */
  follows: boolean;
  /** It was taken for a second half, so the next press begins a new pair. */
  dropped?: boolean;
  followsDropped: boolean;
  onSameElement: boolean;
  onSameRepeatable: boolean;
}

function repeatableAt({ target }: Event): Element | null {
  return target instanceof Element ? target.closest('[data-repeatable]') : null;
}

export function ignoreSecondClicks(): void {
  let press: Press | undefined;
  let repeatable: Element | null = null;

  function begin(down: PointerEvent): void {
    const before = press?.down ?? down;
    const distance = Math.hypot(down.clientX - before.clientX, down.clientY - before.clientY);
    const isNear = distance <= (down.pointerType === 'mouse' ? MOUSE_SLIP : FINGER_SLIP);
    const isSoon = down.timeStamp - (press?.endedAt ?? -Infinity) < LONGEST_GAP;
    // Noted now, since the element pressed may be gone by the next press.
    const lastRepeatable = repeatable;
    repeatable = repeatableAt(down);
    const followsDropped = press?.dropped ?? false;
    press = {
      down,
      follows: isNear && isSoon && !followsDropped,
      followsDropped,
      onSameElement: down.target === before.target,
      onSameRepeatable: repeatable !== null && repeatable === lastRepeatable,
    };
    if (press.follows && !press.onSameRepeatable) down.stopPropagation();
  }

  function isSecondHalf(press: Press, event: UIEvent): boolean {
    // A click that no pointer made comes from the keyboard.
    if (press.followsDropped || press.onSameRepeatable || (event.type === 'click' && event.detail === 0)) return false;
    // The system counts a mouse's clicks at the speed that its user has set. Taps are not counted on every phone.
    return press.down.pointerType === 'mouse' ? event.detail > 1 : press.follows;
  }

  function swallow(event: UIEvent): void {
    if (!press || !isSecondHalf(press, event)) return;
    press.dropped = true;
    event.stopPropagation();
    // What the browser itself does at a press stays: a finger scrolls, a word is selected, a number is stepped.
    if (event.type === 'click' || (event.type === 'mousedown' && !press.onSameElement)) event.preventDefault();
  }

  function end({ timeStamp }: PointerEvent): void {
    if (press) press.endedAt = timeStamp;
  }

  addEventListener('pointerdown', begin, { capture: true });
  addEventListener('pointerup', end, { capture: true });
  for (const type of ['touchstart', 'mousedown', 'click'] as const) addEventListener(type, swallow, { capture: true });
}
