import { useLayoutEffect, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { create } from 'zustand';

interface BarOptions {
  title?: string;
  /** Shows a back arrow, and is where it leads when the app was opened on this page. */
  back?: string;
  hideBottomBar?: boolean;
}

/** What the open page asks of the frame, and the place in the top bar for its buttons. */
export const usePageBar = create<{ page: BarOptions & { hasActions?: boolean }; actionSlot: HTMLElement | null }>(
  () => ({
    page: {},
    actionSlot: null,
  }),
);

/** Sets the top bar for as long as it is mounted. Its children are the page's buttons. */
export function PageBar({ title, back, hideBottomBar, children }: BarOptions & { children?: ReactNode }) {
  const actionSlot = usePageBar((bar) => bar.actionSlot);
  const hasActions = Boolean(children);

  useLayoutEffect(() => {
    usePageBar.setState({ page: { title, back, hideBottomBar, hasActions } });
    return () => usePageBar.setState({ page: {} });
  }, [title, back, hideBottomBar, hasActions]);

  return actionSlot && createPortal(children, actionSlot);
}
