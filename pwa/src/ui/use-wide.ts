import { useSyncExternalStore } from 'react';

const wide = matchMedia('(min-width: 768px)');

function subscribe(onChange: () => void) {
  wide.addEventListener('change', onChange);
  return () => wide.removeEventListener('change', onChange);
}

/** Whether the screen has room for the sidebar. */
export function useWide(): boolean {
  return useSyncExternalStore(subscribe, () => wide.matches);
}
