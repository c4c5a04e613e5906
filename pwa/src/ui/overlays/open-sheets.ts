import { create } from 'zustand';

/*
 * Back closes the top sheet. While any is open, one extra history entry (the "cushion") lies over the page's own and
 * takes the press. A sheet closed any other way leaves the cushion where it is, because `history.back()` finishes later
 * and would undo a navigation begun meanwhile. The next sheet reuses it, the next navigation removes it first, and the
 * next Back passes straight through it.
 */

interface OpenSheet {
  id: string;
  close: () => void;
}

export const useOpenSheets = create<{ sheets: OpenSheet[] }>(() => ({ sheets: [] }));

const entry = () => (history.state ?? {}) as { key?: string; cushion?: boolean };

let lastEntry = entry();
let leaving: Promise<void> | undefined;
let onLeft: (() => void) | undefined;

/** Lays the cushion if a sheet is open. Called on each new page too, for sheets that outlive a navigation. */
export function layCushion() {
  if (leaving) return;
  if (useOpenSheets.getState().sheets.length > 0 && !entry().cushion)
    history.pushState({ ...entry(), cushion: true }, '');
  lastEntry = entry();
}

/** Steps back to the page's own entry. Returns nothing when already there, so that the caller need not wait. */
export function removeCushion(): Promise<void> | undefined {
  if (leaving || !entry().cushion) return leaving;
  leaving = new Promise((resolve) => (onLeft = resolve));
  history.back();
  return leaving;
}

/** Returns the function that takes the sheet off the stack again. */
export function stackSheet(sheet: OpenSheet): () => void {
  useOpenSheets.setState(({ sheets }) => ({ sheets: [...sheets, sheet] }));
  layCushion();
  return () => useOpenSheets.setState(({ sheets }) => ({ sheets: sheets.filter((other) => other !== sheet) }));
}

// Added on import, so it runs before the router's listener and can keep the cushion from it.
addEventListener('popstate', (event) => {
  const leftCushion = lastEntry.cushion && !entry().cushion && lastEntry.key === entry().key;
  lastEntry = entry();
  if (leftCushion) event.stopImmediatePropagation();

  if (leaving) {
    leaving = undefined;
    onLeft?.();
  } else if (leftCushion) {
    const top = useOpenSheets.getState().sheets.at(-1);
    if (!top) return history.back();
    top.close();
    // A sheet that is still there closes by navigating, which must not find a cushion in its way.
    if (!useOpenSheets.getState().sheets.includes(top)) layCushion();
  }
});
