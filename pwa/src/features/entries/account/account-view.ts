import { create } from 'zustand';
import { useWide } from '../../../ui/use-wide';

export const VIEWS = ['bubbles', 'table'] as const;
type AccountView = (typeof VIEWS)[number];

const KEY = 'accountView';

const useChoice = create(() => ({ view: VIEWS.find((view) => view === localStorage.getItem(KEY)) }));

/** What was last chosen on this device. Until then, the table where there is room. */
export function useAccountView(): AccountView {
  const wide = useWide();
  return useChoice().view ?? (wide ? 'table' : 'bubbles');
}

export function chooseView(view: AccountView) {
  useChoice.setState({ view });
  localStorage.setItem(KEY, view);
}
