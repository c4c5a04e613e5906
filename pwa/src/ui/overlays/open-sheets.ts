import { create } from 'zustand';

/*
 * Back closes the top sheet. While any is open, one extra history entry (the "sentinel") lies over the page's own and
 * takes the press. A sheet closed any other way leaves the sentinel where it is, because `history.back()` finishes later
 * and would undo a navigation begun meanwhile. The next sheet reuses it, the next navigation removes it first, and the
 * next Back passes straight through it.
 */

interface OpenSheet {
  id: string;
  close: () => void;
}

export const useOpenSheets = create<{ sheets: OpenSheet[] }>(() => ({ sheets: [] }));

const entry = () => (history.state ?? {}) as { key?: string; sentinel?: boolean };

let lastEntry = entry();
let popping: Promise<void> | undefined;
let onPopped: (() => void) | undefined;

/** Pushes the sentinel if a sheet is open. Called on each new page too, for sheets that outlive a navigation. */
export function pushSentinel() {
  if (popping) return;
  if (useOpenSheets.getState().sheets.length > 0 && !entry().sentinel)
    history.pushState({ ...entry(), sentinel: true }, '');
  lastEntry = entry();
}

/** Steps back to the page's own entry. Returns nothing when already there, so that the caller need not wait. */
export function popSentinel(): Promise<void> | undefined {
  if (popping || !entry().sentinel) return popping;
  popping = new Promise((resolve) => (onPopped = resolve));
  history.back();
  return popping;
}

/** Returns the function that takes the sheet off the stack again. */
export function stackSheet(sheet: OpenSheet): () => void {
  useOpenSheets.setState(({ sheets }) => ({ sheets: [...sheets, sheet] }));
  pushSentinel();
  return () => useOpenSheets.setState(({ sheets }) => ({ sheets: sheets.filter((other) => other !== sheet) }));
}

// Added on import, so it runs before the router's listener and can keep the sentinel from it.
addEventListener('popstate', (event) => {
  const leftSentinel = lastEntry.sentinel && !entry().sentinel && lastEntry.key === entry().key;
  lastEntry = entry();
  if (leftSentinel) event.stopImmediatePropagation();

  if (popping) {
    popping = undefined;
    onPopped?.();
  } else if (leftSentinel) {
    const top = useOpenSheets.getState().sheets.at(-1);
    if (!top) return history.back();
    top.close();
    // A sheet that is still there closes by navigating, which must not find a sentinel in its way.
    if (!useOpenSheets.getState().sheets.includes(top)) pushSentinel();
  }
});
