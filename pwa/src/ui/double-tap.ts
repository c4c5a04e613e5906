// A double tap has one tap's effect. Its second tap would land on whatever the first brought under the finger: Save
// where Edit was, or the next card's answer. Keys that are meant to be tapped again lie within `data-repeatable`.

/** Android's own limit, from lifting a finger to putting it down again. */
const DOUBLE_TAP_MS = 300;
const FINGER_PX = 24;

interface Tap {
  x: number;
  y: number;
  downAt: number;
  upAt: number;
  byTouch: boolean;
  /** The system's count of clicks in a row, which only a mouse gives reliably. */
  count: number;
  repeatable: boolean;
}

export function isSecondTap(last: Tap | undefined, tap: Tap): boolean {
  if (!last || (last.repeatable && tap.repeatable)) return false;
  if (!tap.byTouch) return tap.count > 1;
  return tap.downAt - last.upAt < DOUBLE_TAP_MS && Math.hypot(tap.x - last.x, tap.y - last.y) < FINGER_PX;
}

/** Guards the whole page, and returns the function that stops. */
export function guardDoubleTaps(): () => void {
  const stop = new AbortController();
  const first = { capture: true, signal: stop.signal };
  let down = { downAt: 0, byTouch: false };
  let last: (Tap & { target: Element }) | undefined;
  let ignoring = false;

  // A finger that scrolls sends no `mousedown`. One that taps sends it on lifting, just before the click.
  function judge(event: MouseEvent) {
    const target = event.target as Element;
    const repeatable = target.closest('[data-repeatable]') !== null;
    const tap = { ...down, x: event.clientX, y: event.clientY, upAt: event.timeStamp, count: event.detail, repeatable };
    ignoring = isSecondTap(last, tap);
    // It must not focus a field or open a list that has just appeared, but may still select a word.
    if (ignoring && target !== last?.target) event.preventDefault();
    last = { ...tap, target };
  }

  function swallow(event: MouseEvent) {
    // A click from the keyboard counts none.
    if (!ignoring || event.detail === 0) return;
    ignoring = false;
    event.preventDefault();
    event.stopPropagation();
  }

  // A held Enter is the keyboard's double tap.
  function ignoreHeld(event: KeyboardEvent) {
    if (event.repeat && event.key === 'Enter' && !(event.target instanceof HTMLTextAreaElement)) event.preventDefault();
  }

  addEventListener('keydown', ignoreHeld, first);
  addEventListener('pointerdown', (e) => (down = { downAt: e.timeStamp, byTouch: e.pointerType !== 'mouse' }), first);
  addEventListener('mousedown', judge, first);
  addEventListener('click', swallow, first);
  return () => stop.abort();
}
